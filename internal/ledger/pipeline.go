package ledger

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// Past this many requests waiting for one partition, more are refused as overload.
	maxQueuedFlights = 16_384
	maxFlightsAtOnce = 512
)

// errRedisSilent is an outage like any other, but one that no refused connection announces.
var errRedisSilent = fmt.Errorf("no answer from Redis: %w", context.DeadlineExceeded)

// A pipeline takes what concurrent requests ask of Redis there together, in order of arrival.
type pipeline[T any] struct {
	// send gives each flight its answer or error.
	send func(ctx context.Context, flights []*flight[T])
	// patience bounds one exchange, which never needs as long as a commit or a rebuild.
	patience time.Duration
	chore    chore

	mu     sync.Mutex
	queued []*flight[T]
	// silence is closed while an exchange is overdue, so that nobody else has to wait to find out.
	silence chan struct{}
}

// A flight is one sending of a request.
type flight[T any] struct {
	cargo  T
	answer any
	err    error

	cancelled, silence <-chan struct{}
	landed             chan struct{}
}

func newPipeline[T any](l *Ledger, send func(context.Context, []*flight[T])) *pipeline[T] {
	p := &pipeline[T]{send: send, patience: l.options.Patience / 4, silence: make(chan struct{})}
	p.chore = chore{owner: l.chores, work: p.flush}
	return p
}

func (p *pipeline[T]) run(ctx context.Context, cargo T) (answer any, err error) {
	f := &flight[T]{cargo: cargo, cancelled: ctx.Done(), landed: make(chan struct{})}
	if err := p.enqueue(f); err != nil {
		return nil, err
	}
	p.chore.ask()
	select {
	case <-f.landed:
		return f.answer, f.err
	case <-f.silence:
		return nil, errRedisSilent
	case <-f.cancelled:
		return nil, ctx.Err()
	}
}

func (p *pipeline[T]) enqueue(f *flight[T]) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case isClosed(p.silence):
		return errRedisSilent
	case len(p.queued) >= maxQueuedFlights:
		return ErrOverloaded
	}
	f.silence, p.queued = p.silence, append(p.queued, f)
	return nil
}

func (p *pipeline[T]) flush(ctx context.Context) {
	p.mu.Lock()
	queued := p.queued
	p.queued = nil
	p.mu.Unlock()
	for flights := range slices.Chunk(queued, maxFlightsAtOnce) {
		flights = slices.DeleteFunc(flights, func(f *flight[T]) bool { return isClosed(f.cancelled) || isClosed(f.silence) })
		if len(flights) > 0 {
			p.exchange(ctx, flights)
		}
	}
}

func (p *pipeline[T]) exchange(ctx context.Context, flights []*flight[T]) {
	// go-redis sends again after a timeout. A node that was frozen must not, once our keys have expired.
	ctx, cancel := context.WithTimeout(ctx, ownKeyLife/2)
	defer cancel()
	silence := p.silence
	overdue := time.AfterFunc(p.patience, func() { close(silence) })
	p.send(ctx, flights)
	for _, f := range flights {
		close(f.landed)
	}
	if !overdue.Stop() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.silence = make(chan struct{})
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
