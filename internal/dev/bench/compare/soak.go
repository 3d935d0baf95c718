//go:build linux

package main

import (
	"cmp"
	"context"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
)

// soak repeats all three jobs on one node, with new connections each time, and notes its memory.
func (l *lab) soak(ctx context.Context, duration time.Duration) error {
	const periods = 5
	return l.withHubbub(ctx, production, func(n node) error {
		start := time.Now()
		for period := range periods {
			for time.Since(start) < duration/periods*time.Duration(period+1) {
				if err := allThreeJobs(ctx, n); err != nil {
					return err
				}
				l.record(sized(memoryByPeriod, period+1), float64(usageOf(n.process).resident)/1e6)
			}
		}
		l.record("Redis at the end of the soak: MB resident", float64(usageOf(n.redis.Process).resident)/1e6)
		return nil
	})
}

func allThreeJobs(ctx context.Context, n node) error {
	for _, transport := range client.Transports {
		channel, err := n.Channel(ctx, transport)
		if err != nil {
			return err
		}
		result, err := bench.FanOut{Subscribers: 2000, Rate: 50, Duration: 5 * time.Second}.Run(ctx, n.Progress, channel)
		if err = cmp.Or(err, result.Err()); err != nil {
			return err
		}
	}
	people, err := n.Guests(ctx, 10_000)
	if err != nil {
		return err
	}
	if _, err := vote(ctx, n, candidates, candidates, people); err != nil {
		return err
	}
	_, err = bench.Opening{People: 2000, Plates: 1000, Connections: connections}.Run(ctx, n.Site)
	return err
}
