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
	located   bool      // whether position is known
	position  Position  // how far the live cohorts have been served
	awaited   *Position // a polled head that the next sweep should pass through
	doubt     bool      // whether to ask the Log what follows position
	history   int       // counts the times that position turned out to lead nowhere
	tail      []Batch   // the batches up to position that a view being read may lack
	restUntil time.Time // no sweep starts earlier

	doors  map[identity]*door
	reads  map[*read]struct{}
	ahead  []*cohort // answered from a view that is newer than position
	live   map[identity]*cohort
	routes index[*cohort]
	guards index[*sentry]

	// Separate lanes keep a crowd's private topics from delaying the public ones.
	sharedLane, privateLane, guardLane lane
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
		doors:    map[identity]*door{},
		reads:    map[*read]struct{}{},
		live:     map[identity]*cohort{},
		routes:   index[*cohort]{},
		guards:   index[*sentry]{},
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
		if !p.located {
			continue
		}
		if p.hasNews() && !time.Now().Before(p.restUntil) {
			p.advance()
		}
		if p.hasNews() {
			rested.Reset(time.Until(p.restUntil))
		}
		p.sharedLane.fill()
		p.privateLane.fill()
		p.guardLane.fill()
	}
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

// hear keeps a message from the Bus for the next sweep. It never blocks.
func (p *partition) hear(message string) {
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

func (p *partition) hasNews() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.doubt || p.awaited != nil || len(p.unread) > 0
}

// flush waits until all that is committed has been swept, or ctx ends.
func (p *partition) flush(ctx context.Context) {
	swept := make(chan struct{})
	p.post(func() {
		if p.located {
			p.doubt = true
			p.advance()
		}
		close(swept)
	})
	select {
	case <-swept:
	case <-ctx.Done():
	case <-p.ctx.Done():
	}
}
