//go:build linux

package main

import (
	"context"

	"hubbub/internal/dev/bench"
)

const limitedVotes = "Votes/s with rate limits and idempotency keys: "

// stores compares the set-ups, with the default rate limits.
func (l *lab) stores(ctx context.Context) error {
	return l.inTurn(
		func() error { return l.votesOn(ctx, setup{rateLimits: true}, "built-in Redis, SQLite") },
		func() error { return l.votesOn(ctx, setup{redis: true, rateLimits: true}, "Redis, SQLite") },
		func() error {
			return l.votesOn(ctx, setup{redis: true, postgres: true, rateLimits: true}, "Redis, PostgreSQL")
		},
	)
}

// votesOn has as many voters as may join from one address at once.
func (l *lab) votesOn(ctx context.Context, with setup, name string) error {
	return l.withHubbub(ctx, with, func(n node) error {
		people, err := n.Guests(ctx, 10_000)
		if err != nil {
			return err
		}
		contest, err := n.OpenContest(ctx, candidates)
		if err != nil {
			return err
		}
		result, err := contest.Vote(ctx, bench.Load{Count: len(people), Connections: connections, Keyed: true}, people)
		return l.recordUnless(err, limitedVotes+name, result.PerSecond)
	})
}
