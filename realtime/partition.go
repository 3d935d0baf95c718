package realtime

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
)

// Announcements past this many unread bytes are dropped, and read from the Log instead.
const maxUnreadBytes = 16 << 20

// A partition follows one log for this node's subscribers.
type partition struct {
	hub     *Hub
	name    string
	ctx     context.Context
	stop    context.CancelFunc
	replays singleflight.Group

	// Guarded by hub.mu.
	listeners int
	watching  map[string]int

	// The mailbox.
	wake        signal
	mu          sync.Mutex
	tasks       []func()
	unread      []string
	unreadBytes int

	// The rest belongs to run's goroutine.
	hasPosition bool      // whether position is known
	position    Position  // how far the live groups have been served
	awaited     *Position // a polled head that the next fan-out should pass through
	needsRepair bool      // whether to ask the Log what follows position
	history     int       // counts the times that position turned out to lead nowhere
	tail        []Batch   // the batches up to position that a view being read may lack
	restUntil   time.Time // no fan-out starts earlier

	queues map[groupKey]*snapshotQueue
	reads  map[*read]struct{}
	ahead  []*subscriberGroup // answered from a view that is newer than position
	live   map[groupKey]*subscriberGroup
	routes index[*subscriberGroup]
	guards index[*accessWatcher]

	// Separate limiters keep a crowd's private topics from delaying the public ones.
	sharedReads, privateReads, accessChecks readLimiter
}

func newPartition(h *Hub, name string) *partition {
	ctx, stop := context.WithCancel(h.ctx)
	return &partition{
		hub:      h,
		name:     name,
		ctx:      ctx,
		stop:     stop,
		watching: map[string]int{},
		wake:     newSignal(),
		queues:   map[groupKey]*snapshotQueue{},
		reads:    map[*read]struct{}{},
		live:     map[groupKey]*subscriberGroup{},
		routes:   index[*subscriberGroup]{},
		guards:   index[*accessWatcher]{},
	}
}

func (p *partition) run() {
	defer p.runTasks() // The last listener's leaving still has timers to stop.
	rested := time.NewTimer(0)
	defer rested.Stop()
	for {
		select {
		case <-p.ctx.Done():
			return
		case <-p.wake:
		case <-rested.C:
		}
		p.runTasks()
		if !p.hasPosition {
			continue
		}
		p.startReads()
		if p.hasUpdates() && !time.Now().Before(p.restUntil) {
			p.advance()
			p.startReads()
		}
		if p.hasUpdates() {
			rested.Reset(time.Until(p.restUntil))
		}
	}
}

func (p *partition) startReads() {
	p.sharedReads.fill()
	p.privateReads.fill()
	p.accessChecks.fill()
}

// post has the partition's goroutine run a task. It never blocks.
func (p *partition) post(task func()) {
	p.mu.Lock()
	p.tasks = append(p.tasks, task)
	p.mu.Unlock()
	p.wake.raise()
}

func (p *partition) postAfter(d time.Duration, task func()) *time.Timer {
	return time.AfterFunc(d, func() { p.post(task) })
}

func (p *partition) runTasks() {
	p.mu.Lock()
	tasks := p.tasks
	p.tasks = nil
	p.mu.Unlock()
	for _, task := range tasks {
		task()
	}
}

// addUnread keeps a message from the Bus for the next fan-out. It never blocks.
func (p *partition) addUnread(message string) {
	p.mu.Lock()
	if p.unreadBytes < maxUnreadBytes {
		p.unread = append(p.unread, message)
		p.unreadBytes += len(message)
	}
	p.mu.Unlock()
	p.wake.raise()
}

func (p *partition) takeUnread() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	unread := p.unread
	p.unread, p.unreadBytes = nil, 0
	return unread
}

func (p *partition) hasUpdates() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.needsRepair || p.awaited != nil || len(p.unread) > 0
}

// flush waits until all that is committed has been sent, or ctx ends.
func (p *partition) flush(ctx context.Context) {
	sent := make(chan struct{})
	p.post(func() {
		if p.hasPosition {
			p.needsRepair = true
			p.advance()
		}
		close(sent)
	})
	select {
	case <-sent:
	case <-ctx.Done():
	case <-p.ctx.Done():
	}
}
