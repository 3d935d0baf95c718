// Package httpx is a request's plumbing: routing, identity and access, limits, origins, decoding and replies.
// The packages beside it hold the handlers, and offer them as a Feature.
package httpx

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"log"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"hubbub/internal/account"
	"hubbub/internal/captcha"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const apiPrefix = "/api/v1"

var (
	errNoRoute    = fault.NotFound("not_found", "The API has nothing at this address. See /api/v1/openapi.json.")
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
)

// Options are the settings of a node that concern a request.
type Options struct {
	// AdminToken, if set, is a bearer token with the admin role.
	AdminToken string
	// NoRateLimits is for load tests.
	NoRateLimits bool
	// PublicURL is the address that people use, where a request's Host does not tell it.
	PublicURL string
	// TrustedProxies are the addresses or ranges whose forwarding headers are believed.
	TrustedProxies []string
	// AllowedOrigins are other sites whose pages may call the API.
	AllowedOrigins []string
	// Captcha is the site's hosted captcha, if it has one.
	Captcha captcha.HostedConfig
	Logger  *slog.Logger

	// The zero value of each of these selects the default.
	HashCost       account.HashCost
	MaxConnections int
}

// An API routes a node's requests, and holds what its features share.
type API struct {
	// Node names this run of the node, in request ids and reports.
	Node     string
	Logger   *slog.Logger
	Ledger   *ledger.Ledger
	Accounts *account.Service
	Captchas *captcha.Service
	Limiter  *Limiter
	Capacity *Capacity
	Logins   Logins
	Features []Feature
	Rules    Rules
	// AllowedOrigins are as they were configured.
	AllowedOrigins []string
	// OnRefusal is told the code of each error that is answered.
	OnRefusal func(code string)

	adminTokenSum []byte          // nil without such a token
	hostedCaptcha *captcha.Hosted // nil without a provider
	origins       *origins
	requestCount  atomic.Int64
	router        *gin.Engine
}

// New makes an API that has no features yet.
func New(l *ledger.Ledger, options Options) (*API, error) {
	origins, err := newOrigins(options)
	if err != nil {
		return nil, err
	}
	gin.SetMode(gin.ReleaseMode)
	stores := l.Store()
	a := &API{
		Node: rand.Text()[:8], Logger: options.Logger, Ledger: l, Accounts: account.New(l, options.HashCost),
		Captchas: captcha.New(stores.Secret("captcha"), stores.Redis, stores.Prefix+"captcha:"),
		Limiter:  newLimiter(l, options.NoRateLimits), Capacity: newCapacity(options.MaxConnections),
		origins: origins, router: gin.New(), AllowedOrigins: options.AllowedOrigins,
	}
	if sum := sha256.Sum256([]byte(options.AdminToken)); options.AdminToken != "" {
		a.adminTokenSum = sum[:]
	}
	a.hostedCaptcha = a.Captchas.Hosted(options.Captcha, options.Logger)
	a.router.HandleMethodNotAllowed, a.router.RedirectTrailingSlash = true, false
	a.router.UseRawPath = true // a roster's id may have an escaped slash
	a.router.NoRoute(a.handler(Route{Access: Anyone, handle: func(*Call) error { return errNoRoute }}))
	a.router.NoMethod(a.handler(Route{Access: Anyone, handle: origins.preflightOrRefuse}))
	return a, nil
}

// Add serves the features' routes and topics. Call it before the first request.
func (a *API) Add(features ...Feature) {
	a.Features = append(a.Features, features...)
	for _, f := range features {
		for _, r := range f.Routes {
			a.router.Handle(r.Method, apiPrefix+pathParameter.ReplaceAllString(r.Path, ":$1"), a.handler(r))
		}
	}
}

// AddHealthChecks serves /healthz, and /readyz by the handler.
func (a *API) AddHealthChecks(ready Handler) {
	methods := []string{http.MethodGet, http.MethodHead}
	a.router.Match(methods, "/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	a.router.Match(methods, "/readyz", a.handler(Get("", Anyone, ready)))
}

// WithPages serves the API and the health checks, and leaves every other path to the pages.
func (a *API) WithPages(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// HTTP/1 waits even for a body that nobody reads; reading it gives it more time.
		// HTTP/2 does not wait, and cannot take back a deadline that has passed.
		if r.ContentLength != 0 && r.ProtoMajor == 1 {
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(lingerTimeout))
		}
		if headerLines(r) > maxHeaderLines {
			http.Error(w, "431 Request Header Fields Too Large", http.StatusRequestHeaderFieldsTooLarge) // as net/http says it
			return
		}
		if path := r.URL.Path; strings.HasPrefix(path, "/api/") || path == "/healthz" || path == "/readyz" {
			a.router.ServeHTTP(w, r)
			return
		}
		pages.ServeHTTP(w, r)
	})
}

// HTTPServer makes a server with the limits on headers, time and idle connections.
func (a *API) HTTPServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: 2 * requestTimeout, ConnState: a.Capacity.noteConnection, ErrorLog: log.New(serverLog{a.Logger}, "", 0),
		// A stream's own deadline cannot end it while its whole connection takes no bytes.
		HTTP2: &http.HTTP2Config{WriteByteTimeout: 2 * requestTimeout},
	}
}

// serverLog keeps the failed handshakes of scanners and sleeping phones out of the ordinary log.
type serverLog struct{ *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	text, level := strings.TrimSpace(string(line)), slog.LevelWarn
	if strings.HasPrefix(text, "http: TLS handshake error") || strings.HasPrefix(text, "http2:") && !strings.Contains(text, "panic") {
		level = slog.LevelDebug
	}
	l.Log(context.Background(), level, text)
	return len(line), nil
}
