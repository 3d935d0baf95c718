package contest_test

import (
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
	"hubbub/internal/testkit"
)

func benchEachStore(b *testing.B, bench func(b *testing.B, open func(testing.TB) *testkit.Node)) {
	for i, configure := range []func(testing.TB) store.Config{testkit.BuiltIn, testkit.Real} {
		b.Run([]string{"built-in", "real"}[i], func(b *testing.B) {
			bench(b, func(t testing.TB) *testkit.Node { return testkit.Open(t, configure(t)) })
		})
	}
}

// BenchmarkVote has 512 voters at a time, each of them new.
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
						if err := p.vote(fmt.Sprintf("guest:%x", uint64(voter)*0x9e3779b97f4a7c15), voter%candidates); err != nil {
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
				measure("export", func() { testkit.Check(b, p.ExportBallots(p.ctx, p.id, sheet.NewWriter(io.Discard, sheet.CSV))) })
			})
		}
	})
}
