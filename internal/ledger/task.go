package ledger

import (
	"context"
	"sync"
)

// A taskGroup owns the ledger's goroutines, which exist only while there is work.
type taskGroup struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
}

func newTaskGroup() *taskGroup {
	ctx, cancel := context.WithCancel(context.Background())
	return &taskGroup{ctx: ctx, cancel: cancel}
}

func (c *taskGroup) start(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		c.running.Go(work)
	}
}

func (c *taskGroup) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.running.Wait()
}

// A coalescedTask runs on one goroutine at most, and once more if it is asked for meanwhile.
type coalescedTask struct {
	owner *taskGroup
	work  func(ctx context.Context)

	mu             sync.Mutex
	asked, running bool
}

func (c *coalescedTask) trigger() {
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

func (c *coalescedTask) takeRequest() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running, c.asked = c.asked, false
	return c.running
}
