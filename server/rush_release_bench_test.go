package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
)

// BenchmarkTimedRelease releases 5,000 plates to as many waiters on the built-in stores, while people claim
// them and vote in a contest. It reports how much slower the votes are meanwhile, and fails if a claim gets no decision.
func BenchmarkTimedRelease(b *testing.B) {
	const plates, claimants = 5000, 8
	for range b.N {
		ctx, site := b.Context(), sitetest.Start(b, testkit.BuiltIn(b), sitetest.NoRateLimits)
		admin := site.Admin.Client
		post := func(path string, body any) error {
			return testkit.Must(site.Nobody.Client.NewGuest(ctx)).Call(ctx, http.MethodPost, path, body, nil)
		}
		testkit.Must(admin.Launch(ctx, "contests", sitetest.Object{"title": "Votes", "captcha": "none", "voters": "guests"}, []byte("name\nAnn\n")))
		testkit.Must(admin.Launch(ctx, "rushes", sitetest.Object{"title": "Plates", "captcha": "none", "entry": "guests"}, []byte("plate\nFIRST\n")))
		var drawn atomic.Int64
		testkit.Check(b, errors.Join(testkit.AtOnce(64, func(int) (err error) {
			for err == nil && drawn.Add(1) <= plates+1 {
				err = post("/rushes/1/draws", nil)
			}
			return err
		})...))
		votesP95 := func(goOn func() bool) time.Duration {
			var took []time.Duration
			for goOn() {
				voter, started := testkit.Must(site.Nobody.Client.NewGuest(ctx)), time.Now()
				testkit.Check(b, voter.Call(ctx, http.MethodPost, "/contests/1/votes", sitetest.Object{"candidate_id": 1}, nil))
				took = append(took, time.Since(started))
			}
			return slices.Sorted(slices.Values(took))[len(took)*95/100]
		}

		sheet, releaseAt := []byte("plate\n"), time.Now().Add(5*time.Second)
		for n := range plates {
			sheet = fmt.Appendf(sheet, "P%d\n", n)
		}
		testkit.Check(b, admin.Call(ctx, http.MethodPost, "/rushes/1/plates/import?release_at="+releaseAt.UTC().Format(time.RFC3339Nano), sheet, nil))
		before := votesP95(func() bool { return time.Now().Before(releaseAt) })

		var released atomic.Bool
		var crowd sync.WaitGroup
		for n := range claimants {
			crowd.Go(func() {
				err := post("/rushes/1/claims", sitetest.Object{"plate": fmt.Sprint("P", plates-1-n)})
				if refusal, _ := errors.AsType[*client.Error](err); refusal == nil || refusal.Code != rush.ErrPlateTaken.Code {
					b.Errorf("a claim of a waiter's plate got %v", err)
				}
				released.Store(true)
			})
		}
		during := votesP95(func() bool { return !released.Load() })
		crowd.Wait()
		b.ReportMetric(time.Since(releaseAt).Seconds(), "s/release")
		b.ReportMetric(float64(during.Microseconds()), "vote-p95-µs")
		b.ReportMetric(float64(during)/float64(before), "p95-ratio")
	}
}
