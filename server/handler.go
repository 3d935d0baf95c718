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

	"hubbub/internal/fair"
	"hubbub/internal/ledger"
)

// requests numbers a node's requests.
type requests struct {
	node  string
	count *atomic.Int64
}

func newRequests() requests { return requests{node: rand.Text()[:8], count: new(atomic.Int64)} }

// handler wraps a route in all that every request gets.
func (s *Server) handler(r route) gin.HandlerFunc {
	timeout := requestTimeout
	if r.slow {
		timeout = slowRequestTimeout
	}
	return func(g *gin.Context) {
		client := household(s.origins.proxies.client(g.Request))
		ctx, cancel := context.WithTimeout(fair.WithClient(g.Request.Context(), client), timeout)
		defer cancel()
		c := &call{server: s, gin: g, ctx: ctx, route: r, started: time.Now(), client: client, cancel: cancel}
		c.id = s.requests.node + "-" + strconv.FormatInt(s.requests.count.Add(1), 36)
		header := g.Writer.Header()
		header["X-Request-Id"], header["Cache-Control"], header["X-Content-Type-Options"] = []string{c.id}, noStore, noSniff
		c.finish(recovered(c.serve))
	}
}

// serve counts a request before admitting it, which waits for Redis. The few places for slow
// requests go only to those who were admitted.
func (c *call) serve() (err error) {
	place := c.server.capacity.requests.Take(c.client, 1, c.evict)
	if place == nil {
		return ledger.ErrOverloaded
	}
	defer func() {
		place.Release()
		c.largeBody.Release()
		if err != nil && c.evicted.Load() {
			err = ledger.ErrOverloaded
		}
	}()
	if err := c.admit(); err != nil {
		return c.orRepeat(err)
	}
	if c.route.slow {
		_ = http.NewResponseController(c.gin.Writer).SetWriteDeadline(c.started.Add(slowRequestTimeout))
		// Operators often share an address, and scripts a token.
		place := c.server.capacity.slowRequests.Take(c.who.Person()+" "+c.client, 1, c.evict)
		if place == nil {
			return ledger.ErrOverloaded
		}
		defer place.Release()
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
