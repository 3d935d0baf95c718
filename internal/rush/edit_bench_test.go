package rush_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// BenchmarkEdit reports how much longer each edit takes at 20,000 sold plates than at 2,000, by the medians.
// Both rushes have 20 running holds, which is what an extension changes.
func BenchmarkEdit(b *testing.B) {
	for name, stores := range map[string]func(testing.TB) store.Config{"built-in": testkit.BuiltIn, "real": testkit.Real} {
		b.Run(name, func(b *testing.B) {
			small, large := soldRush(b, stores(b), 2_000), soldRush(b, stores(b), 20_000)
			for name, edit := range benchedEdits {
				b.Run(name, func(b *testing.B) {
					took := map[*fixture][]time.Duration{}
					for n := 0; b.Loop(); n++ {
						for _, o := range []*fixture{small, large} {
							started := time.Now()
							edit(o, fmt.Sprint(name, n))
							took[o] = append(took[o], time.Since(started))
						}
					}
					b.ReportMetric(float64(median(took[large]).Microseconds()), "µs/edit")
					b.ReportMetric(float64(median(took[large]))/float64(median(took[small])), "ratio")
				})
			}
		})
	}
}

var benchedEdits = map[string]func(o *fixture, unique string){
	"title":  func(o *fixture, title string) { o.change(func(s *rush.Settings) { s.Title = title }) },
	"plate":  func(o *fixture, plate string) { o.add(plate) },
	"person": func(o *fixture, id string) { o.enrol(id + ",Name,code") },
	"code":   func(o *fixture, code string) { o.enrol("A-1,Name," + code) },
	"batch": func(o *fixture, plate string) {
		at := time.Now().Add(time.Hour)
		o.addAt(at, plate)
		testkit.Check(o.t, o.WithdrawBatch(o.ctx, anonymous, o.id, int64(event.At(at))))
	},
	"extension": func(o *fixture, _ string) {
		testkit.Must(o.Extend(o.ctx, anonymous, o.id, rush.Extension{Seconds: 1, Revive: true}))
	},
	"webhook": func(o *fixture, _ string) {
		testkit.Must(o.webhooks().Set(o.ctx, anonymous, rush.Partition(o.id), "http://127.0.0.1/never-sent", false))
		testkit.Check(o.t, o.webhooks().Remove(o.ctx, anonymous, rush.Partition(o.id)))
	},
}

func soldRush(b *testing.B, stores store.Config, sold int) *fixture {
	const running = 20
	o := openRush(b, testkit.Open(b, stores), sold+running)
	crowdOf(b, sold+running, o.claimNth)
	testkit.Check(b, o.Store.DB.Write(o.ctx, func(tx *store.Tx) error {
		testkit.Must(tx.Exec(o.ctx, `UPDATE rush_holds SET state = 'sold' WHERE id <= $1`, sold))
		return tx.ExecOne(o.ctx, `UPDATE rushes SET held = held - $1, sold = $1`, sold)
	}))
	testkit.Check(b, o.Ledger.Rebuild(o.ctx, rush.Partition(o.id)))
	return o
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
