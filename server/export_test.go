package server

import (
	"context"
	"net/http"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/go-redis/redis_rate/v10"
)

// DecodeJSON and MaxSlowRequests are for the tests of input and overload.
var DecodeJSON = decodeJSON

const MaxSlowRequests = maxSlowRequestsInFlight

// Access lists who may use each route, by method and path.
func (s *Server) Access() map[string]string {
	routes := map[string]string{}
	for _, f := range s.features {
		for _, r := range f.routes {
			routes[r.method+" "+r.path] = string(r.access)
		}
	}
	return routes
}

// FillWithRequests leaves the node no room for another request, until it is called with false.
func (s *Server) FillWithRequests(full bool) {
	s.requests.inFlight.Add(map[bool]int64{true: maxRequestsInFlight, false: -maxRequestsInFlight}[full])
}

// EaseProofsOfWork is for a test that solves hundreds. Call it before the first challenge.
func (s *Server) EaseProofsOfWork() { s.captchas.MaxNumber = 100 }

// ShrinkAddressLimit is for a test that does not run in parallel.
func ShrinkAddressLimit(t *testing.T, limit redis_rate.Limit) {
	usual := addressLimit
	t.Cleanup(func() { addressLimit = usual })
	addressLimit = limit
}

// Guess is one guess at one secret from one address, whose check has the given result.
func (s *Server) Guess(ctx context.Context, verdict error) error {
	c := &call{server: s, ctx: ctx, gin: &gin.Context{Request: &http.Request{RemoteAddr: "127.0.0.1:1"}}}
	return c.guessFor("password", "owner", func() error { return verdict })
}
