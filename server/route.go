package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const apiPrefix = "/api/v1"

var errNoRoute = fault.NotFound("not_found", "The API has nothing at this address. See /api/v1/openapi.json.")

// A route is one operation of the API.
type route struct {
	method string
	// path follows /api/v1, with parameters in braces as OpenAPI writes them.
	path   string
	access access
	handle func(c *call) error
	// slow gives an import, upload or export more time, and lets fewer run at once.
	slow bool
}

func get(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodGet, path: path, access: a, handle: handle}
}

func post(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPost, path: path, access: a, handle: handle}
}

func put(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPut, path: path, access: a, handle: handle}
}

func patch(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPatch, path: path, access: a, handle: handle}
}

func remove(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodDelete, path: path, access: a, handle: handle}
}

func slow(r route) route {
	r.slow = true
	return r
}

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func (s *Server) router() http.Handler {
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.HandleMethodNotAllowed, engine.RedirectTrailingSlash = true, false
	engine.NoRoute(s.handler(route{access: anyone, handle: func(*call) error { return errNoRoute }}))
	engine.NoMethod(s.handler(route{access: anyone, handle: s.origins.preflightOrRefuse}))
	engine.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	engine.Match([]string{http.MethodGet, http.MethodHead}, "/readyz", s.handler(get("", anyone, s.ready)))
	for _, f := range s.features {
		for _, r := range f.routes {
			engine.Handle(r.method, apiPrefix+pathParameter.ReplaceAllString(r.path, ":$1"), s.handler(r))
		}
	}
	return engine
}

// requests numbers a node's requests, and bounds how many it serves at once.
type requests struct {
	node                  string
	count, inFlight, slow *atomic.Int64
}

func newRequests() requests {
	return requests{node: rand.Text()[:8], count: new(atomic.Int64), inFlight: new(atomic.Int64), slow: new(atomic.Int64)}
}

// handler wraps a route in all that every request gets.
func (s *Server) handler(r route) gin.HandlerFunc {
	timeout := requestTimeout
	if r.slow {
		timeout = slowRequestTimeout
	}
	return func(g *gin.Context) {
		ctx, cancel := context.WithTimeout(g.Request.Context(), timeout)
		defer cancel()
		c := &call{server: s, gin: g, ctx: ctx, route: r, started: time.Now()}
		c.id = s.requests.node + "-" + strconv.FormatInt(s.requests.count.Add(1), 36)
		header := g.Writer.Header()
		header["X-Request-Id"], header["Cache-Control"], header["X-Content-Type-Options"] = []string{c.id}, noStore, noSniff
		c.finish(recovered(c.serve))
	}
}

// serve counts a request before admitting it, which waits for Redis. The few places for slow
// requests go only to those who were admitted.
func (c *call) serve() error {
	requests := c.server.requests
	defer requests.inFlight.Add(-1)
	if requests.inFlight.Add(1) > maxRequestsInFlight {
		return ledger.ErrOverloaded
	}
	if err := c.admit(); err != nil {
		return err
	}
	if c.route.slow {
		defer requests.slow.Add(-1)
		if requests.slow.Add(1) > maxSlowRequestsInFlight {
			return ledger.ErrOverloaded
		}
		controller, deadline := http.NewResponseController(c.gin.Writer), c.started.Add(slowRequestTimeout)
		_, _ = controller.SetReadDeadline(deadline), controller.SetWriteDeadline(deadline)
	}
	return c.route.handle(c)
}

var noStore, noSniff = []string{"no-store"}, []string{"nosniff"}

func recovered(serve func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
	}()
	return serve()
}
