package realtime

import (
	"context"
	"maps"
	"net/http"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// callTimeout bounds each call to the Log, a Resolver, a Topic or a Guard.
	callTimeout = 10 * time.Second
	// retryAfter is the pause before a call that failed is made again.
	retryAfter = 500 * time.Millisecond
	// closeGrace is how long each step of a drain waits for a slow store or reader.
	closeGrace = 2 * time.Second
)

// A Hub serves the live connections of one node. Its methods are safe for concurrent use.
type Hub struct {
	bus     Bus
	log     Log
	options Options
	counts  counters
	idle    poller
	// indirect is set on a node whose frames each cost a goroutine, as with TLS.
	indirect atomic.Bool

	// ctx outlives the one given to Run, because a draining hub still delivers.
	ctx      context.Context
	stop     context.CancelFunc
	workers  sync.WaitGroup
	admitted sync.WaitGroup
	relink   signal
	pollNow  signal

	mu          sync.Mutex
	draining    bool
	connections map[*connection]struct{}
	partitions  map[string]*partition
}

// NewHub returns a hub that delivers once Run is called.
func NewHub(bus Bus, log Log, options Options) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	return &Hub{
		bus:         bus,
		log:         log,
		options:     options.withDefaults(),
		ctx:         ctx,
		stop:        stop,
		relink:      newSignal(),
		pollNow:     newSignal(),
		connections: map[*connection]struct{}{},
		partitions:  map[string]*partition{},
	}
}

// Run delivers until ctx ends. It then refuses new connections, delivers what is committed, closes
// the open connections, and returns when all of the hub's goroutines have. A hub runs once.
// An outage of Redis or of the Log does not end it.
func (h *Hub) Run(ctx context.Context) error {
	h.workers.Go(h.keepLinked)
	h.workers.Go(h.keepPolling)
	h.workers.Go(h.sendHeartbeats)
	h.workers.Go(h.watchIdle)
	<-ctx.Done()
	h.drain()
	h.stop()
	h.workers.Wait()
	return nil
}

func (h *Hub) watchIdle() {
	if err := h.idle.run(h.ctx); err != nil && h.ctx.Err() == nil {
		h.options.Logger.Warn("idle connections will take more memory", "error", err)
	}
}

func (h *Hub) drain() {
	h.mu.Lock()
	h.draining = true
	h.mu.Unlock()

	ctx, cancel := context.WithTimeout(h.ctx, closeGrace)
	defer cancel()
	var flushes sync.WaitGroup
	for _, p := range h.activePartitions() {
		flushes.Go(func() { p.flush(ctx) })
	}
	flushes.Wait()

	h.eachConnection(h.options.DrainFor, (*connection).sayGoodbye)
	stragglers := time.AfterFunc(closeGrace, func() {
		h.eachConnection(0, func(c *connection) { c.out.abandon() })
		h.stop() // A connection may be waiting for its Resolver.
	})
	defer stragglers.Stop()
	h.admitted.Wait()
}

func (h *Hub) sendHeartbeats() {
	ticker := time.NewTicker(h.options.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-h.ctx.Done():
			return
		case <-ticker.C:
			h.eachConnection(h.options.Heartbeat/10, (*connection).sendHeartbeat)
		}
	}
}

// eachConnection visits the open connections at an even pace, within the given time.
func (h *Hub) eachConnection(within time.Duration, visit func(*connection)) {
	const longestGap = 5 * time.Millisecond // A few connections need not take the whole time.

	h.mu.Lock()
	open := slices.Collect(maps.Keys(h.connections))
	h.mu.Unlock()

	start := time.Now()
	for i, c := range open {
		due := time.Duration(i) * min(within/time.Duration(len(open)), longestGap)
		if early := due - time.Since(start); early >= longestGap {
			sleep(h.ctx, early)
		}
		visit(c)
	}
}

// admit reserves room for a connection. The caller must unregister it.
func (h *Hub) admit(r *http.Request, c *connection) error {
	h.mu.Lock()
	draining := h.draining
	if !draining {
		h.admitted.Add(1)
	}
	h.mu.Unlock()
	if draining {
		return errDraining
	}
	if c.release = h.options.Admit(r, func() { h.evict(c) }); c.release == nil {
		h.admitted.Done()
		return errTooManyConnections
	}
	return nil
}

// evict cuts a connection now, or once its handshake is written.
func (h *Hub) evict(c *connection) {
	h.mu.Lock()
	c.evicted = true
	_, registered := h.connections[c]
	h.mu.Unlock()
	if registered {
		c.out.abandon()
	}
}

// register makes an admitted connection known, once its handshake is written.
func (h *Hub) register(c *connection) {
	h.mu.Lock()
	h.connections[c] = struct{}{}
	evicted, missedGoodbye := c.evicted, h.draining
	h.mu.Unlock()
	if evicted {
		c.out.abandon()
	} else if missedGoodbye {
		c.sayGoodbye()
	}
}

// unregister undoes admit.
func (h *Hub) unregister(c *connection) {
	h.mu.Lock()
	delete(h.connections, c)
	h.mu.Unlock()
	c.release()
	h.admitted.Done()
}

// call runs a domain's code with a deadline.
func (h *Hub) call(ctx context.Context, code func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return h.recoverPanic(func() error { return code(ctx) })
}

// recoverPanic runs a domain's code, so that a panic ends its subscriptions and not the process.
func (h *Hub) recoverPanic(code func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			h.options.Logger.Error("a live topic panicked", "cause", cause, "stack", string(debug.Stack()))
			err = errInternal
		}
	}()
	return code()
}

// warn logs a failure that will be retried, at most once a second: in an outage every
// subscriber's calls fail together.
func (h *Hub) warn(ctx context.Context, doing string, err error) {
	now := time.Now().Unix()
	if ctx.Err() == nil && h.counts.warnedAt.Swap(now) != now {
		h.options.Logger.WarnContext(ctx, "live delivery will retry", "doing", doing, "error", err)
	}
}
