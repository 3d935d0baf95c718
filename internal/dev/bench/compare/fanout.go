//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/dev/testkit/daemon"
)

var (
	manySlow = bench.FanOut{Subscribers: 10_000, Rate: 5, Duration: 8 * time.Second}
	fewFast  = bench.FanOut{Subscribers: 1000, Rate: 1000, Duration: 5 * time.Second}
	manyFast = bench.FanOut{Subscribers: 10_000, Rate: 100, Duration: 5 * time.Second}
)

// figure names one figure of a server under a fan-out.
func figure(server string, f bench.FanOut, what string) string {
	return fmt.Sprintf("%s, %s subscribers, %s messages/s: %s", server, round(float64(f.Subscribers)), round(f.Rate), what)
}

const (
	memoryFigure    = "kB per idle connection"
	cpuFigure       = "µs of CPU per delivery"
	deliveredFigure = "% delivered"
	p99Figure       = "p99 in ms"
)

func (l *lab) fanOut(ctx context.Context) error {
	for _, f := range []bench.FanOut{manySlow, fewFast, manyFast} {
		if err := l.fanOutOfHubbub(ctx, "Hubbub", client.WebSocket, f); err != nil {
			return err
		}
		err := l.withCentrifugo(func(process *daemon.Process, channel bench.Channel) error {
			return l.measureFanOut(ctx, "Centrifugo", process, usageOf(process), channel, f)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lab) fanOutOfHubbub(ctx context.Context, name string, transport client.Transport, f bench.FanOut) error {
	return l.withHubbub(ctx, production, func(n node) error {
		empty := usageOf(n.process) // before the author's password leaves garbage that connections could reuse
		channel, err := n.Channel(ctx, transport)
		if err != nil {
			return err
		}
		return l.measureFanOut(ctx, name, n.process, empty, channel, f)
	})
}

func (l *lab) measureFanOut(ctx context.Context, server string, process *daemon.Process, empty usage, channel bench.Channel, f bench.FanOut) error {
	idle := f.Rate == manySlow.Rate
	var connected, delivered usage
	f.Connected = func() {
		if idle {
			time.Sleep(2 * time.Second)
		}
		connected = usageOf(process)
	}
	f.Delivered = func() { delivered = usageOf(process) }
	result, err := f.Run(ctx, l.bar.Show, channel)
	if err != nil || result.Repeated > 0 {
		return cmp.Or(err, result.Err())
	}
	if idle {
		l.record(figure(server, f, memoryFigure), float64(connected.resident-empty.resident)/float64(f.Subscribers)/1000)
	}
	l.record(figure(server, f, cpuFigure), float64((delivered.cpu-connected.cpu).Microseconds())/float64(result.Delivered))
	l.record(figure(server, f, deliveredFigure), 100*float64(result.Delivered)/float64(result.Expected))
	l.record(figure(server, f, p99Figure), result.Latency.P99)
	if f.Stalled > 0 {
		l.record(figure(server, f, "stalled readers cut"), float64(result.Cut))
	}
	return nil
}
