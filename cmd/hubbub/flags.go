package main

import (
	"io"
	"log/slog"
	"time"

	"hubbub/internal/captcha"
	"hubbub/internal/sso"
	"hubbub/internal/store"
	"hubbub/server"
	"hubbub/server/httpx"
)

// storeFlags say where a site's data is.
type storeFlags struct {
	Data        string `group:"Stores" default:"./hubbub-data" placeholder:"FOLDER" help:"The folder for the SQLite file and certificates (default: ${default})."`
	DatabaseURL string `group:"Stores" name:"database-url" placeholder:"URL" help:"Use PostgreSQL in place of SQLite: postgres://user:password@host/hubbub."`
	RedisURL    string `group:"Stores" name:"redis-url" placeholder:"URL" help:"Use a Redis server in place of the one in process: redis://:password@host:6379, or rediss:// for TLS. Add ?master_name= for Sentinel, or ?addr= for more of a Cluster."`
}

func (f storeFlags) config() store.Config {
	return store.Config{DataDir: f.Data, DatabaseURL: f.DatabaseURL, RedisURL: f.RedisURL}
}

// nodeFlags are the settings of a running server.
type nodeFlags struct {
	Listen         string   `group:"Network" placeholder:"HOST:PORT" help:"Where to serve (default: 127.0.0.1:8080, or :443 for HTTPS). Use :8080 to let other devices in."`
	PublicURL      string   `group:"Network" name:"public-url" placeholder:"URL" help:"The address that people use, for links, QR codes and secure cookies."`
	TrustedProxies []string `group:"Network" placeholder:"RANGE" help:"Proxies whose forwarded addresses are believed, such as 127.0.0.1 or 10.0.0.0/8."`
	AllowedOrigins []string `group:"Network" placeholder:"ORIGIN" help:"Other sites whose pages may write to the API, open live connections and frame an event."`

	AdminToken     string        `group:"Behaviour" placeholder:"TOKEN" help:"A bearer token with the admin role, for scripts. Make it long and random."`
	RateLimits     string        `group:"Behaviour" enum:"on,off" default:"on" placeholder:"on|off" help:"Limits on writes and sign-ups; turn them off only for load tests (default: ${default})."`
	PushLimit      int           `group:"Behaviour" default:"200" placeholder:"N" help:"Posts are copied to the timelines of up to this many followers; past it, readers fetch them (default: ${default})."`
	MaxConnections int           `group:"Behaviour" default:"50000" placeholder:"N" help:"The most live connections that this node takes (default: ${default})."`
	Drain          time.Duration `group:"Behaviour" default:"5s" placeholder:"TIME" help:"The longest time over which a stopping node lets its live clients go (default: ${default})."`

	SSO sso.Settings `embed:""`

	SMTPURL  string `group:"Mail" name:"smtp-url" placeholder:"URL" help:"The mail server, for login codes and a rush's notices: smtp://user:password@host:587, or smtps:// for port 465."`
	MailFrom string `group:"Mail" placeholder:"ADDRESS" help:"The address that mail comes from, such as vote@example.org."`

	Captcha captcha.HostedConfig `embed:""`

	MetricsListen string     `group:"Monitoring" placeholder:"HOST:PORT" help:"A private address for Prometheus metrics and pprof."`
	LogLevel      slog.Level `group:"Monitoring" default:"${log_level=info}" placeholder:"LEVEL" help:"debug, info, warn or error; debug logs every request (default: ${default})."`
	LogFormat     string     `group:"Monitoring" enum:"text,json" default:"text" placeholder:"text|json" help:"The form of log lines (default: ${default})."`
}

func (f nodeFlags) config(logs io.Writer) server.Config {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	var handler slog.Handler = slog.NewTextHandler(logs, options)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(logs, options)
	}
	return server.Config{
		Options: httpx.Options{
			AdminToken: f.AdminToken, NoRateLimits: f.RateLimits == "off", MaxConnections: f.MaxConnections, Logger: slog.New(handler),
			PublicURL: f.PublicURL, TrustedProxies: f.TrustedProxies, AllowedOrigins: f.AllowedOrigins, Captcha: f.Captcha,
		},
		SSO: f.SSO, SMTPURL: f.SMTPURL, MailFrom: f.MailFrom, PushLimit: f.PushLimit, DrainFor: f.Drain, Version: version(),
	}
}
