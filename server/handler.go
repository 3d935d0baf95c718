package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"hubbub/internal/ledger"
)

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
		return c.orRepeat(err)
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
