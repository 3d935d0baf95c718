package store

import (
	"context"
	"sync"
	"time"
)

// inBackground runs work under a context that stop ends. Stop then waits for it.
func inBackground(work func(running context.Context)) (stop func()) {
	running, cancel := context.WithCancel(context.Background())
	var working sync.WaitGroup
	working.Go(func() { work(running) })
	return func() {
		cancel()
		working.Wait()
	}
}

// Sleep reports whether the time passed before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
