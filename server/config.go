package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
)

// Limits on a request. Live connections have their own, in package realtime.
const (
	maxHeaderBytes = 32 << 10
	maxHeaderLines = 200 // each takes far more memory than its bytes
	maxJSONBytes   = 256 << 10
	maxKeyBytes    = 255
	// Past this many requests at once, a node sheds the rest with a 503.
	maxRequestsInFlight = 16_384
	// Imports, uploads and exports hold much memory or a connection to SQL.
	maxSlowRequestsInFlight = 8
	// Past either of these, the longest wait of the address with the most is cut short.
	maxArrivingBodyBytes = 128 << 20
	maxSilentConnections = 16_384
	// Image captchas that wait for a core.
	maxQueuedDrawings = 2048

	headerTimeout      = 10 * time.Second
	requestTimeout     = 30 * time.Second
	slowRequestTimeout = 10 * time.Minute
	idleTimeout        = 2 * time.Minute
	// A client has this long to finish a body that nobody reads, or to take the answer to an evicted request.
	partingTimeout = time.Second
)

// Config is a node's settings, apart from where its stores are.
type Config struct {
	// AdminToken, if set, is a bearer token with the admin role.
	AdminToken string
	// NoRateLimits is for load tests.
	NoRateLimits bool
	// PushLimit is the number of followers above which an author's posts are pulled; 0 pulls all.
	PushLimit int
	// PublicURL is the address that people use, where a request's Host does not tell it.
	PublicURL string
	// TrustedProxies are the addresses or ranges whose forwarding headers are believed.
	TrustedProxies []string
	// AllowedOrigins are other sites whose pages may call the API.
	AllowedOrigins []string
	// Demo tells the pages that the crowd is simulated.
	Demo bool
	// Version names the build.
	Version string

	// The zero value of each of these selects the default of the ledger or the hub.
	MaxConnections int
	Patience       time.Duration
	Heartbeat      time.Duration
	DrainFor       time.Duration
	Logger         *slog.Logger
}

func (c Config) checked() (Config, error) {
	c.Logger, c.Version = cmp.Or(c.Logger, slog.Default()), cmp.Or(c.Version, "development")
	if c.PushLimit < 0 {
		return c, errors.New("--push-limit must be 0 or more")
	}
	if c.MaxConnections < 0 {
		return c, errors.New("--max-connections must be 1 or more")
	}
	if strings.ContainsFunc(c.AdminToken, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return c, errors.New("--admin-token must be printable ASCII without spaces, to fit in a header")
	}
	if c.PublicURL != "" {
		origin, ok := parseOrigin(c.PublicURL)
		if !ok {
			return c, fmt.Errorf("--public-url must look like https://vote.example.org, with no path, not %q", c.PublicURL)
		}
		c.PublicURL = origin
	}
	return c, nil
}
