//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"sort"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/dev/testkit/daemon"
)

var (
	manySlow = bench.FanOut{Subscribers: 10_000, Rate: 5, Duration: 8 * time.Second}
	fewFast  = bench.FanOut{Subscribers: 1000, Rate: 1000, Duration: 5 * time.Second}

	// ladder has the rates, in messages a second, among which a server's highest is sought.
	ladder = []float64{50, 70, 100, 140, 200, 280, 400, 560, 800, 1100, 1600, 2200, 3200, 4500, 6400}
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
	highestFigure   = ": highest messages/s delivered in full to 1,000, with p99 under a second"
)

// A pushServer is running, and has no subscribers yet.
type pushServer struct {
	process *daemon.Process
	empty   usage
	channel bench.Channel
}

// A contender is started afresh for each measurement.
type contender struct {
	name string
	with func(context.Context, func(pushServer) error) error
}

func (l *lab) hubbubOver(name string, transport client.Transport) contender {
	return contender{name, func(ctx context.Context, use func(pushServer) error) error {
		return l.withHubbub(ctx, production, func(n node) (err error) {
			server := newPushServer(n.process, bench.Channel{}) // before the author's password leaves garbage that connections could reuse
			if server.channel, err = n.Channel(ctx, transport); err != nil {
				return err
			}
			return use(server)
		})
	}}
}

// eachContender measures Hubbub and its two peers, in this round's order.
func (l *lab) eachContender(measure func(contender) error) error {
	var steps []func() error
	for _, c := range []contender{l.hubbubOver("Hubbub", client.WebSocket), {"Relay", l.withRelay}, {"Centrifugo", l.withCentrifugo}} {
		steps = append(steps, func() error { return measure(c) })
	}
	return l.inTurn(steps...)
}

func (l *lab) fanOut(ctx context.Context) error {
	if err := l.eachContender(func(c contender) error { return l.measureFanOut(ctx, c, manySlow) }); err != nil {
		return err
	}
	return l.eachContender(func(c contender) error { return l.measureFanOut(ctx, c, fewFast) })
}

func (l *lab) measureFanOut(ctx context.Context, c contender, f bench.FanOut) error {
	return c.with(ctx, func(server pushServer) error {
		idle := f.Rate == manySlow.Rate
		var connected, delivered usage
		f.Connected = func() {
			if idle {
				time.Sleep(2 * time.Second)
			}
			connected = usageOf(server.process)
		}
		f.Delivered = func() { delivered = usageOf(server.process) }
		result, err := f.Run(ctx, l.bar.Show, server.channel)
		if err != nil || result.Repeated > 0 {
			return cmp.Or(err, result.Err())
		}
		if idle {
			l.record(figure(c.name, f, memoryFigure), float64(connected.resident-server.empty.resident)/float64(f.Subscribers)/1000)
		}
		l.record(figure(c.name, f, deliveredFigure), 100*float64(result.Delivered)/float64(result.Expected))
		// A server that drops messages has no cost per delivery or latency that is worth comparing.
		if result.Err() == nil {
			l.record(figure(c.name, f, cpuFigure), float64((delivered.cpu-connected.cpu).Microseconds())/float64(result.Delivered))
			l.record(figure(c.name, f, p99Figure), result.Latency.P99)
		}
		if f.Stalled > 0 {
			l.record(figure(c.name, f, "stalled readers cut"), float64(result.Cut))
		}
		return nil
	})
}

func (l *lab) highestRates(ctx context.Context) error {
	return l.eachContender(func(c contender) error {
		rate, err := highest(ladder, func(rate float64) (held bool, err error) {
			err = c.with(ctx, func(server pushServer) error {
				result, err := bench.FanOut{Subscribers: 1000, Rate: rate, Duration: 4 * time.Second}.Run(ctx, l.bar.Show, server.channel)
				held = result.Err() == nil && result.Latency.P99 < 1000
				return err
			})
			return held, err
		})
		return l.recordUnless(err, c.name+highestFigure, rate)
	})
}

// highest finds, by bisection, the last of some rising rates that a server holds. It is 0 if there is none.
func highest(rates []float64, holds func(rate float64) (bool, error)) (rate float64, err error) {
	sort.Search(len(rates), func(i int) bool {
		held := false
		if err == nil {
			held, err = holds(rates[i])
		}
		if held {
			rate = rates[i]
		}
		return !held
	})
	return rate, err
}
