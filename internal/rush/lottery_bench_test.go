package rush_test

import (
	"errors"
	"flag"
	"fmt"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/lottery"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

var smallLottery = flag.Int("tickets", 10_000, "the tickets of BenchmarkLottery's smaller draw; the larger has ten times as many")

// It reports the time from the opening to the last turn at two sizes, and their ratio, which should stay
// below 15. Meanwhile another rush takes claims, and the slowest of those is reported too.
func BenchmarkLottery(b *testing.B) {
	for name, config := range map[string]func(testing.TB) store.Config{"built-in": testkit.BuiltIn, "real": testkit.Real} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				small, _ := timeDeal(b, config(b), *smallLottery)
				large, slowest := timeDeal(b, config(b), *smallLottery*10)
				b.ReportMetric(small.Seconds(), "s/small")
				b.ReportMetric(large.Seconds(), "s/large")
				b.ReportMetric(float64(large)/float64(small), "ratio")
				b.ReportMetric(slowest.Seconds(), "s/slowest-other-claim")
			}
		})
	}
}

func timeDeal(b *testing.B, config store.Config, tickets int) (deal, slowestClaim time.Duration) {
	node, plates := testkit.Open(b, config), tickets/2
	defer node.Ledger.Close()
	node.StartReconciler() // it starts the next sweep when a long deal outlasts one
	o := openRush(b, node, plates, asLottery, func(s *rush.Settings) { s.HoldSeconds = 24 * 3600 })
	crowdOf(b, tickets, func(n int) error {
		_, err := o.takeAs(user(fmt.Sprint(n)), fmt.Sprint("P", 1+n%10), fmt.Sprint("P", 11+n*7919%(plates-10)))
		return err
	})
	other, settings := *o, rush.Defaults()
	settings.Title = "Another rush"
	other.id = testkit.Must(o.Create(o.ctx, anonymous, settings)).ID
	other.add("Q1")
	other.transition(event.ActionOpen)

	started := time.Now()
	o.reachOpening()
	for testkit.Must(o.Get(o.ctx, o.id, event.Operators)).Lottery.Phase != lottery.Done {
		asked := time.Now()
		hold, err := other.claim("ann", "Q1")
		slowestClaim = max(slowestClaim, time.Since(asked))
		testkit.Check(b, errors.Join(err, o.Release(o.ctx, anonymous, other.id, hold.ID, user("ann"), false)))
		time.Sleep(20 * time.Millisecond)
	}
	deal = time.Since(started)
	testkit.Equal(b, "tickets that were checked", len(o.verified()), tickets)
	return deal, slowestClaim
}
