package realtime

import (
	"cmp"
	"log/slog"
	"net/http"
	"time"
)

// Options are a hub's limits and timings. Each zero value selects the default.
type Options struct {
	// Admit decides whether a request may connect, and returns nil if not. The default admits all.
	// Until release is called, it may cut that connection with evict, to make room for another.
	Admit func(r *http.Request, evict func()) (release func())
	// MaxTopics bounds the subscriptions of one connection. The default is 32.
	MaxTopics int
	// MaxFrameBytes closes a connection that sends a longer frame. The default is 4 KiB.
	MaxFrameBytes int
	// MaxQueuedBytes cuts a reader that is further behind. Its largest frame is not counted,
	// so a snapshot of any size can get through. The default is 1 MiB.
	MaxQueuedBytes int
	// Heartbeat is the time between heartbeats. The default is 15 s.
	Heartbeat time.Duration
	// Patience cuts a reader that takes no bytes, or answers no ping, for so long.
	// The default is three heartbeats, and at least 45 s.
	Patience time.Duration
	// PollEvery is how often the Log is asked for what the Bus lost. The default is 1 s.
	PollEvery time.Duration
	// DrainFor is the longest time over which a stopping hub spreads its goodbyes.
	// The default is 5 s.
	DrainFor time.Duration
	// Logger defaults to slog's.
	Logger *slog.Logger
	// OnDelivery, if set, is told how long each batch took from Publish to its last subscriber.
	// It must not block, and may be called concurrently.
	OnDelivery func(lag time.Duration)
}

func (o Options) withDefaults() Options {
	if o.Admit == nil {
		o.Admit = func(*http.Request, func()) func() { return func() {} }
	}
	o.MaxTopics = cmp.Or(o.MaxTopics, 32)
	o.MaxFrameBytes = cmp.Or(o.MaxFrameBytes, 4<<10)
	o.MaxQueuedBytes = cmp.Or(o.MaxQueuedBytes, 1<<20)
	o.Heartbeat = cmp.Or(o.Heartbeat, 15*time.Second)
	o.Patience = cmp.Or(o.Patience, max(3*o.Heartbeat, 45*time.Second))
	o.PollEvery = cmp.Or(o.PollEvery, time.Second)
	o.DrainFor = cmp.Or(o.DrainFor, 5*time.Second)
	o.Logger = cmp.Or(o.Logger, slog.Default())
	if o.OnDelivery == nil {
		o.OnDelivery = func(time.Duration) {}
	}
	return o
}
