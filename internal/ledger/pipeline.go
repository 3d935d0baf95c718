package ledger

import (
	"context"
	"slices"
	"sync"
)

const (
	// Past this many requests waiting for one partition, more are refused as overload.
	maxQueuedFlights = 16_384
	// Small exchanges let SQL commit the first while Redis decides the next, and keep batches short.
	maxFlightsAtOnce = 64
)

// A pipeline takes what concurrent requests ask of Redis there together, in order of arrival.
type pipeline[T any] struct {
	// send gives each flight its answer or error.
	send    func(ctx context.Context, flights []*flight[T])
	silence *silence
	chore   chore

	mu     sync.Mutex
	queued []*flight[T]
}

// A flight is one sending of a request.
type flight[T any] struct {
	cargo  T
	answer any
	err    error

	cancelled, silence <-chan struct{}
	landed             chan struct{}
}

func newPipeline[T any](l *Ledger, silence *silence, send func(context.Context, []*flight[T])) *pipeline[T] {
	p := &pipeline[T]{send: send, silence: silence}
	p.chore = chore{owner: l.chores, work: p.flush}
	return p
}

func (p *pipeline[T]) run(ctx context.Context, cargo T) (answer any, err error) {
	f := &flight[T]{cargo: cargo, cancelled: ctx.Done(), silence: p.silence.signal(), landed: make(chan struct{})}
	if !p.enqueue(f) {
		return nil, ErrOverloaded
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

func (p *pipeline[T]) enqueue(f *flight[T]) (fits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if fits = len(p.queued) < maxQueuedFlights; fits {
		p.queued = append(p.queued, f)
	}
	return fits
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
	answered := p.silence.watch()
	p.send(ctx, flights)
	answered()
	for _, f := range flights {
		close(f.landed)
	}
}
