package server

import (
	"context"
	"testing"

	"github.com/go-redis/redis_rate/v10"

	"hubbub/internal/fair"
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

// ShrinkCapacity leaves the node room for this many requests, and as many silent connections.
// Call it before the node serves.
func (s *Server) ShrinkCapacity(places int64) {
	s.capacity.requests, s.capacity.silentConnections = fair.NewBudget(places), fair.NewBudget(places)
}

// Load counts the bytes that arriving bodies hold of their budget, and the image captchas that wait.
func (s *Server) Load() (bodyBytes int64, drawings int) {
	return maxArrivingBodyBytes - s.capacity.bodies.Free(), s.capacity.drawings.Waiting()
}

// Draw takes a turn of those who draw image captchas.
func (s *Server) Draw(ctx context.Context, draw func()) { s.capacity.drawings.Run(ctx, draw) }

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
	c := &call{server: s, ctx: ctx}
	return c.guessFor("password", "owner", func() error { return verdict })
}
