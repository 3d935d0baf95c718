package ledger

import (
	"context"
	"sync"
)

// chores owns the ledger's goroutines, which exist only while there is work.
type chores struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
}

func newChores() *chores {
	ctx, cancel := context.WithCancel(context.Background())
	return &chores{ctx: ctx, cancel: cancel}
}

func (c *chores) start(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		c.running.Go(work)
	}
}

func (c *chores) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.running.Wait()
}

// A chore runs on one goroutine at most, and once more if it is asked for meanwhile.
type chore struct {
	owner *chores
	work  func(ctx context.Context)

	mu             sync.Mutex
	asked, running bool
}

func (c *chore) ask() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.asked = true
	if !c.running {
		c.running = true
		c.owner.start(func() {
			for c.takeRequest() {
				c.work(c.owner.ctx)
			}
		})
	}
}

func (c *chore) takeRequest() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running, c.asked = c.asked, false
	return c.running
}
