//go:build linux

package main

import (
	"cmp"
	"context"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
)

// crowds measures what has no peer to compare with.
func (l *lab) crowds(ctx context.Context) error {
	stalled := fewFast
	// A socket and then the hub take megabytes before a reader counts as behind.
	stalled.Stalled, stalled.Duration = 5, 30*time.Second
	return inOrder(
		func() error { return l.withHubbub(ctx, production, func(n node) error { return l.opening(ctx, n) }) },
		func() error { return l.withHubbub(ctx, production, func(n node) error { return l.reconnect(ctx, n) }) },
		func() error { return l.measureFanOut(ctx, l.hubbubOver("Hubbub over SSE", client.SSE), manySlow) },
		func() error {
			return l.measureFanOut(ctx, l.hubbubOver("Hubbub with 5 stalled readers", client.WebSocket), stalled)
		},
	)
}

func (l *lab) opening(ctx context.Context, n node) error {
	result, err := bench.Opening{People: 10_000, Plates: 5000, Connections: connections}.Run(ctx, n.Site)
	if err != nil {
		return err
	}
	const rush = "10,000 people for 5,000 plates: "
	l.record(rush+"seconds to sell out", result.SoldOutSeconds)
	l.record(rush+"claims", float64(result.Claims))
	l.record(rush+"claim p50 in ms", result.Latency.P50)
	l.record(rush+"claim p99 in ms", result.Latency.P99)
	l.record(rush+"kB of frames per viewer", float64(result.BytesPerViewer)/1000)
	l.record(rush+"holders", float64(result.Holders))
	l.record(rush+"right final boards", float64(result.RightBoards))
	return nil
}

func (l *lab) reconnect(ctx context.Context, n node) error {
	channel, err := n.Channel(ctx, client.WebSocket)
	if err != nil {
		return err
	}
	result, err := bench.Reconnect(ctx, l.bar.Show, channel, 10_000)
	return l.recordUnless(cmp.Or(err, result.Err()), "10,000 reconnecting at once: seconds until all have caught up", result.Latency.Max/1000)
}
