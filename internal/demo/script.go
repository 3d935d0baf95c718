package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"time"
)

const (
	// scriptAddress is reserved for examples. Nothing is sent to or from it.
	scriptAddress  = "203.0.113.66:40000"
	scriptedChoice = 17
	// The script starts with a burst that is past both limits.
	scriptBurst = 60
)

// RunScript cheats until the context ends: as ever new guests at one address, it votes for one candidate
// and takes plates. It calls the site's handler directly, since the only real address here is the venue.
func (s *Stage) RunScript(ctx context.Context, site http.Handler) error {
	c := s.newCrowd(directTransport{site})
	turns := scriptBurst
	return repeat(ctx, 2*time.Second, func(ctx context.Context) error {
		for ; turns > 1; turns-- {
			if err := c.cheat(ctx); err != nil {
				return err
			}
		}
		return c.cheat(ctx)
	})
}

func (c *crowd) cheat(ctx context.Context) error {
	if err := c.voteFor(ctx, c.Contest, scriptedChoice); err != nil {
		return err
	}
	person, err := c.admin.NewGuest(ctx)
	if err != nil {
		return err
	}
	// A refusal is what the demo is there to show, and ends nothing.
	_, err = person.Send(ctx, http.MethodPost, fmt.Sprint("/rushes/", c.Rush, "/claims"), object{"plate": plate(plateCount - rand.IntN(plateCount/5))})
	return err
}

type directTransport struct{ site http.Handler }

func (t directTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	if r.RemoteAddr = scriptAddress; r.Body == nil {
		r.Body = http.NoBody
	}
	answer := httptest.NewRecorder()
	t.site.ServeHTTP(answer, r)
	return answer.Result(), nil
}
