package contest_test

import (
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

func benchEachStore(b *testing.B, bench func(b *testing.B, open func(testing.TB) *testkit.Node)) {
	for i, configure := range []func(testing.TB) store.Config{testkit.BuiltIn, testkit.Real} {
		b.Run([]string{"built-in", "real"}[i], func(b *testing.B) {
			bench(b, func(t testing.TB) *testkit.Node { return testkit.Open(t, configure(t)) })
		})
	}
}

// BenchmarkVote has 512 voters at a time, each of them new and at a new address.
func BenchmarkVote(b *testing.B) {
	benchEachStore(b, func(b *testing.B, open func(testing.TB) *testkit.Node) {
		for _, candidates := range []int{1200, 12_000} {
			b.Run(fmt.Sprint("candidates=", candidates), func(b *testing.B) {
				p := newPoll(b, open(b), candidates, `{}`)
				var voters atomic.Int64
				b.SetParallelism(max(512/runtime.GOMAXPROCS(0), 1))
				b.ResetTimer()
				b.RunParallel(func(pb *testing.PB) {
					for pb.Next() {
						voter := int(voters.Add(1))
						random := fmt.Sprintf("%016x", uint64(voter)*0x9e3779b97f4a7c15)
						if err := p.voteFrom(random, "guest:"+random, voter%candidates); err != nil {
							b.Error(err)
						}
					}
				})
			})
		}
	})
}

// BenchmarkHistory measures all that must read every ballot.
func BenchmarkHistory(b *testing.B) {
	benchEachStore(b, func(b *testing.B, open func(testing.TB) *testkit.Node) {
		for _, ballots := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint("ballots=", ballots), func(b *testing.B) {
				p := newPoll(b, open(b), 1200, `{}`)
				p.backfill(ballots, func(i int) pastBallot {
					return pastBallot{morning.Add(time.Duration(i) * time.Second), i % 1200, fmt.Sprint(i % 50_000)}
				})
				measure := func(name string, work func()) {
					b.Run(name, func(b *testing.B) {
						for b.Loop() {
							work()
						}
					})
				}
				measure("rebuild", func() { testkit.Check(b, p.Ledger.Rebuild(p.ctx, p.partition())) })
				measure("recount", func() { testkit.Must(p.Recount(p.ctx, p.id)) })
				measure("timeline", func() { testkit.Must(p.Timeline(p.ctx, p.id, contest.Selection{}, nil)) })
				measure("bursts", func() { testkit.Must(p.Bursts(p.ctx, p.id, contest.Selection{})) })
				measure("export", func() { testkit.Check(b, p.ExportBallots(p.ctx, p.get(), sheet.NewWriter(io.Discard, sheet.CSV))) })
			})
		}
	})
}

// BenchmarkEdit makes the same edit in two contests by turns, one with ten times the other's ballots,
// and reports the ratio of the median times. Each void matches 50 ballots, and is then undone.
func BenchmarkEdit(b *testing.B) {
	void := func(selection func(p *poll) contest.Selection) func(*poll, int) {
		return func(p *poll, _ int) {
			void := testkit.Must(p.Void(p.ctx, noKey, p.id, selection(p), "Suspect"))
			testkit.Equal(b, "matched", void.Matched, 50)
			testkit.Must(p.UndoVoid(p.ctx, noKey, p.id, void.ID))
		}
	}
	var first50 []int64
	for id := range int64(50) {
		first50 = append(first50, id+1)
	}
	edits := map[string]func(p *poll, turn int){
		"rename":   func(p *poll, turn int) { p.edit(1, contest.CandidateEdit{Name: new(fmt.Sprint("Stall ", turn))}) },
		"settings": func(p *poll, turn int) { testkit.Check(b, p.change(fmt.Sprintf(`{"title":"Round %d"}`, turn))) },
		"add": func(p *poll, _ int) {
			testkit.Must(p.AddCandidate(p.ctx, noKey, p.id, contest.CandidateEdit{Name: new("Late")}))
		},
		"codes": func(p *poll, _ int) { testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 10)) },

		"void-ids":       void(func(*poll) contest.Selection { return contest.Selection{IDs: first50} }),
		"void-address":   void(func(*poll) contest.Selection { return contest.Selection{Address: "00000000"} }),
		"void-candidate": void(func(p *poll) contest.Selection { return contest.Selection{CandidateID: p.ids[0]} }),
		"void-time":      void(func(*poll) contest.Selection { return contest.Selection{From: minute(50), To: minute(100)} }),
	}
	benchEachStore(b, func(b *testing.B, open func(testing.TB) *testkit.Node) {
		var polls [2]*poll
		for i, ballots := range []int{5000, 50_000} {
			p := newPoll(b, open(b), 200, `{}`)
			p.backfill(ballots, func(i int) pastBallot {
				return pastBallot{morning.Add(time.Duration(i) * time.Minute), min(i/50, 1+i%199), fmt.Sprintf("%08xffff", i/50)}
			})
			if !p.Store.DB.IsSQLite() { // as autovacuum soon would
				testkit.Check(b, p.Store.DB.Write(p.ctx, func(tx *store.Tx) error { return errorOf(tx.Exec(p.ctx, `ANALYZE`)) }))
			}
			polls[i] = p
		}
		for _, name := range slices.Sorted(maps.Keys(edits)) {
			b.Run(name, func(b *testing.B) {
				var took [2][]time.Duration
				for b.Loop() {
					for i, p := range polls {
						started := time.Now()
						edits[name](p, len(took[i]))
						took[i] = append(took[i], time.Since(started))
					}
				}
				median := func(i int) float64 { return slices.Sorted(slices.Values(took[i]))[len(took[i])/2].Seconds() }
				b.ReportMetric(1000*median(0), "ms-at-5000")
				b.ReportMetric(1000*median(1), "ms-at-50000")
				b.ReportMetric(median(1)/median(0), "ratio")
			})
		}
	})
}
