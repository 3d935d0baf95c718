package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"hubbub/internal/client"
)

// A Load is a number of requests, and how fast they are sent.
type Load struct {
	Count       int
	Connections int
	// Rate is in requests a second. Each request's latency counts from the moment that the schedule
	// gives it, so a slow server cannot hide by slowing the sender. Zero sends as fast as answers come.
	Rate float64
	// Keyed gives each request an idempotency key, as the pages do.
	Keyed bool
	// Saying is text that a wanted answer has, where its status alone is not enough.
	Saying string
}

// Throughput is how a Load was answered.
type Throughput struct {
	PerSecond float64 `json:"per_second"`
	Latency   Latency `json:"latency"`
	// Statuses counts the answers by their HTTP status.
	Statuses map[int]int `json:"statuses"`

	unexpected error
}

// due is when the schedule sends a request.
func (l Load) due(start time.Time, i int) time.Time {
	return start.Add(time.Duration(float64(i) / l.Rate * float64(time.Second)))
}

// Send runs a load on any HTTP server. An answer with another status than want is counted, and is
// reported by Err.
func (l Load) Send(ctx context.Context, progress Progress, step, site string, want int, request func(i int) Request) (Throughput, error) {
	wires := newWires(site, l.Connections, l.Keyed)
	defer wires.close()
	if err := progress.each(ctx, "connecting", len(wires), 64, func(_, i int) error { return wires[i].connect() }); err != nil {
		return Throughput{}, err
	}
	return l.sendOn(ctx, progress, step, wires, time.Now(), want, request)
}

func (l Load) sendOn(ctx context.Context, progress Progress, step string, wires wires, start time.Time, want int, request func(i int) Request) (Throughput, error) {
	var latencies histogram
	var mu sync.Mutex
	saying := []byte(l.Saying)
	result := Throughput{Statuses: map[int]int{}}
	err := progress.each(ctx, step, l.Count, len(wires), func(worker, i int) error {
		due := time.Now()
		if l.Rate > 0 {
			due = l.due(start, i)
			select {
			case <-time.After(time.Until(due)):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		answer, err := wires[worker].send(request(i))
		if err != nil {
			return err
		}
		latencies.add(time.Since(due))
		mu.Lock()
		defer mu.Unlock()
		if result.Statuses[answer.Status]++; result.unexpected == nil && (answer.Status != want || !bytes.Contains(answer.Body, saying)) {
			result.unexpected = describe(answer)
		}
		return nil
	})
	result.PerSecond, result.Latency = float64(result.Statuses[want])/time.Since(start).Seconds(), latencies.latency()
	return result, err
}

// Err is the first answer that was not the wanted one, if any.
func (t Throughput) Err() error { return t.unexpected }

func describe(answer client.Response) error {
	refusal, ok := errors.AsType[*client.Error](answer.Err())
	if !ok {
		return fmt.Errorf("an unexpected %d saying %.200q", answer.Status, answer.Body)
	}
	if refusal.Code == "rate_limited" {
		return fmt.Errorf("%w (rehearse with --rate-limits off)", refusal)
	}
	return refusal
}
