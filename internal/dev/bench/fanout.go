package bench

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/client"
)

// FanOut sends messages on a schedule to many subscribers of one topic.
type FanOut struct {
	Subscribers int
	// Stalled is how many more subscribe, and then never read.
	Stalled  int
	Rate     float64
	Duration time.Duration
	// Connected and Delivered, if set, are called just before the first message and after the last delivery.
	Connected, Delivered func()
}

// Run counts what arrives. Its error is for a run that could not be made, not for missing deliveries.
func (f FanOut) Run(ctx context.Context, progress Progress, channel Channel) (Deliveries, error) {
	load := Load{Count: int(f.Rate * f.Duration.Seconds()), Rate: f.Rate, Connections: 256, Saying: channel.Saying}
	counted := newTally(f.Subscribers, load.Count)
	var latencies histogram
	var start atomic.Pointer[time.Time]
	join := func(int) (client.Subscriber, error) { return channel.Subscribe(ctx, "") }
	crowd, err := gather(ctx, progress, f.Subscribers, 64, join, func(i int, frame []byte) {
		if began := start.Load(); began != nil {
			now := time.Now()
			counted.count(i, frame, func(number int) { latencies.add(now.Sub(load.due(*began, number))) })
		}
	})
	if err != nil {
		return Deliveries{}, err
	}
	defer crowd.leave()
	stalled := make([]client.Subscriber, f.Stalled)
	for i := range stalled {
		if stalled[i], err = join(i); err != nil {
			return Deliveries{}, err
		}
		defer stalled[i].Close()
	}

	wires := newWires(channel.URL, load.Connections, false)
	defer wires.close()
	notify(f.Connected)
	start.Store(new(time.Now()))
	// A server that has fallen far behind is not waited for.
	sending, cancel := context.WithTimeout(ctx, f.Duration+deliveryPatience)
	defer cancel()
	sent, err := load.sendOn(sending, progress, "publishing", wires, *start.Load(), channel.Published,
		func(i int) Request { return channel.Publish(mark(i)) })
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	await(ctx, deliveryPatience, counted.complete)
	notify(f.Delivered)
	result := counted.deliveries(&latencies)
	result.Cut = countCut(stalled)
	return result, cmp.Or(err, sent.Err())
}

// countCut reads what was left for each subscriber, to see whether its connection then ends.
func countCut(stalled []client.Subscriber) int {
	var cut atomic.Int64
	var reading sync.WaitGroup
	for _, s := range stalled {
		reading.Go(func() {
			stillOpen := time.AfterFunc(time.Second, s.Close)
			for s.Read(func([]byte) {}) == nil {
				stillOpen.Reset(time.Second)
			}
			if stillOpen.Stop() {
				cut.Add(1)
			}
		})
	}
	reading.Wait()
	return int(cut.Load())
}

func notify(listener func()) {
	if listener != nil {
		listener()
	}
}
