package ledger

import (
	"context"
	"slices"
	"sync"
)

const (
	// Past this many requests waiting for one partition, more are refused as overload.
	maxQueuedCalls = 16_384
	// Small exchanges let SQL commit the first while Redis decides the next, and keep batches short.
	maxCallsAtOnce = 64
)

// A pipeline takes what concurrent requests ask of Redis there together, in order of arrival.
type pipeline[T any] struct {
	// send gives each call its answer or error.
	send    func(ctx context.Context, calls []*pendingCall[T])
	breaker *circuitBreaker
	task    coalescedTask

	mu     sync.Mutex
	queued []*pendingCall[T]
}

// A pendingCall is one sending of a request.
type pendingCall[T any] struct {
	payload T
	answer  any
	err     error

	cancelled, breaker <-chan struct{}
	done               chan struct{}
}

func newPipeline[T any](l *Ledger, breaker *circuitBreaker, send func(context.Context, []*pendingCall[T])) *pipeline[T] {
	p := &pipeline[T]{send: send, breaker: breaker}
	p.task = coalescedTask{owner: l.tasks, work: p.flush}
	return p
}

func (p *pipeline[T]) run(ctx context.Context, payload T) (answer any, err error) {
	f := &pendingCall[T]{payload: payload, cancelled: ctx.Done(), breaker: p.breaker.signal(), done: make(chan struct{})}
	if !p.enqueue(f) {
		return nil, ErrOverloaded
	}
	p.task.trigger()
	select {
	case <-f.done:
		return f.answer, f.err
	case <-f.breaker:
		return nil, errRedisSilent
	case <-f.cancelled:
		return nil, ctx.Err()
	}
}

func (p *pipeline[T]) enqueue(f *pendingCall[T]) (fits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if fits = len(p.queued) < maxQueuedCalls; fits {
		p.queued = append(p.queued, f)
	}
	return fits
}

func (p *pipeline[T]) flush(ctx context.Context) {
	p.mu.Lock()
	queued := p.queued
	p.queued = nil
	p.mu.Unlock()
	for calls := range slices.Chunk(queued, maxCallsAtOnce) {
		calls = slices.DeleteFunc(calls, func(f *pendingCall[T]) bool { return isClosed(f.cancelled) || isClosed(f.breaker) })
		if len(calls) > 0 {
			p.exchange(ctx, calls)
		}
	}
}

func (p *pipeline[T]) exchange(ctx context.Context, calls []*pendingCall[T]) {
	// go-redis sends again after a timeout. A node that was frozen must not, once our keys have expired.
	ctx, cancel := context.WithTimeout(ctx, ownKeyLife/2)
	defer cancel()
	answered := p.breaker.watch()
	p.send(ctx, calls)
	answered()
	for _, f := range calls {
		close(f.done)
	}
}
