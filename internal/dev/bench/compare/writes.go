//go:build linux

package main

import (
	"cmp"
	"context"
	"net/http"

	"hubbub/internal/dev/bench"
)

const (
	connections = 512
	candidates  = 1200

	spreadVotes = "votes/s over 1,200 candidates"
	hotVotes    = "votes/s for one candidate"
	refusals    = "refused claims/s"
)

func (l *lab) writes(ctx context.Context) error {
	return l.withHubbub(ctx, production, func(n node) error {
		people, err := n.Guests(ctx, 40_000)
		if err != nil {
			return err
		}
		return inOrder(
			func() error { return l.compareVotes(ctx, n, spreadVotes, candidates, people) },
			func() error { return l.compareVotes(ctx, n, hotVotes, 1, people) },
			func() error { return l.compareRefusals(ctx, n, people) },
		)
	})
}

// vote has each person vote once, as fast as answers come, in a new contest.
func vote(ctx context.Context, n node, entries, chosen int, people []string) (perSecond float64, err error) {
	contest, err := n.OpenContest(ctx, entries)
	if err != nil {
		return 0, err
	}
	defer contest.Close(ctx)
	contest.Candidates = contest.Candidates[:chosen]
	result, err := contest.Vote(ctx, bench.Load{Count: len(people), Connections: connections}, people)
	return result.PerSecond, err
}

func (l *lab) compareVotes(ctx context.Context, n node, name string, chosen int, people []string) error {
	ids := make([]int64, chosen)
	for i := range ids {
		ids[i] = int64(i + 1)
	}
	ours := func() error {
		if err := checkpoint(ctx, n); err != nil {
			return err
		}
		perSecond, err := vote(ctx, n, candidates, chosen, people)
		return cmp.Or(l.recordUnless(err, "Hubbub: "+name, perSecond), checkpoint(ctx, n))
	}
	return l.inTurn(ours, func() error {
		return l.measureBaseline(ctx, name, len(people)/4, http.StatusCreated, func(i int) bench.Request { return bench.Ballot("/votes", people, ids, i) })
	})
}

func (l *lab) compareRefusals(ctx context.Context, n node, people []string) error {
	const plates, claims = 1000, 100_000
	rush, err := n.OpenRush(ctx, plates)
	if err != nil {
		return err
	}
	if _, err := rush.ClaimEach(ctx, connections, people[:plates]); err != nil {
		return err
	}
	losers := people[plates:]
	ours := func() error {
		result, err := rush.ClaimTaken(ctx, bench.Load{Count: claims, Connections: connections}, losers)
		return l.recordUnless(err, "Hubbub: "+refusals, result.PerSecond)
	}
	return l.inTurn(ours, func() error {
		return l.measureBaseline(ctx, refusals, claims, http.StatusConflict, func(i int) bench.Request {
			claim := rush.Claim(losers[i%len(losers)], 1+i%plates)
			claim.Path = "/empty"
			return claim
		})
	})
}

// checkpoint spares the next measurement the writing out of the last.
func checkpoint(ctx context.Context, n node) error {
	return n.execute(ctx, `VACUUM ANALYZE`, `CHECKPOINT`)
}

// measureBaseline lets the baseline open its connections and prepare its statements first.
func (l *lab) measureBaseline(ctx context.Context, name string, count, want int, request func(int) bench.Request) error {
	return l.withBaseline(ctx, func(url string) error {
		send := func(first, count int) (bench.Throughput, error) {
			result, err := bench.Load{Count: count, Connections: connections}.Send(ctx, l.bar.Show, "baseline", url, want,
				func(i int) bench.Request { return request(first + i) })
			return result, cmp.Or(err, result.Err())
		}
		if _, err := send(count, connections); err != nil {
			return err
		}
		result, err := send(0, count)
		return l.recordUnless(err, "Baseline: "+name, result.PerSecond)
	})
}
