//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"hubbub/internal/bench"
	"hubbub/internal/client"
)

// soak repeats all three jobs on one node, with new connections each time, and notes its memory.
func (l *lab) soak(ctx context.Context, duration time.Duration) error {
	const periods = 5
	return l.withHubbub(ctx, production, func(n node) error {
		start := time.Now()
		for period := range periods {
			from, to := duration/periods*time.Duration(period), duration/periods*time.Duration(period+1)
			for time.Since(start) < to {
				if err := allThreeJobs(ctx, n); err != nil {
					return err
				}
				l.record(fmt.Sprintf("Soak, minutes %s to %s: MB resident", round(from.Minutes()), round(to.Minutes())), float64(usageOf(n.process).resident)/1e6)
			}
		}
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
