package ledger

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// errRedisSilent is an outage like any other, but one that no refused connection announces.
var errRedisSilent = fmt.Errorf("no answer from Redis: %w", context.DeadlineExceeded)

// A circuitBreaker opens when an exchange is overdue and a ping then goes unanswered too, since the delay
// may have been this node's own. Until Redis answers again, calls are refused at once.
type circuitBreaker struct {
	*Ledger
	ping   func(ctx context.Context) error
	checks coalescedTask

	mu   sync.Mutex
	open chan struct{}
}

func newCircuitBreaker(l *Ledger, ping func(context.Context) error) *circuitBreaker {
	s := &circuitBreaker{Ledger: l, ping: ping, open: make(chan struct{})}
	s.checks = coalescedTask{owner: l.tasks, work: s.check}
	return s
}

// signal is closed when the breaker opens, or already has.
func (s *circuitBreaker) signal() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open
}

// An exchange never needs as long as a commit or a rebuild.
func (s *circuitBreaker) patience() time.Duration { return s.options.Patience / 8 }

// watch times one exchange, until the returned function is called.
func (s *circuitBreaker) watch() (answered func() bool) {
	return time.AfterFunc(s.patience(), s.checks.trigger).Stop
}

func (s *circuitBreaker) check(ctx context.Context) {
	// The in-process Redis cannot die apart from us, so it can only be busy.
	if s.store.RedisInProcess() || s.answers(ctx) {
		return
	}
	s.options.Logger.Warn("Redis has gone silent")
	close(s.open)
	for silent := true; silent; {
		silent = !s.answers(ctx)
	}
	s.options.Logger.Info("Redis is no longer silent")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = make(chan struct{})
}

// answers counts any error but a timeout, since callers find those out quickly by themselves.
func (s *circuitBreaker) answers(ctx context.Context) bool {
	asking, cancel := context.WithTimeout(ctx, s.patience())
	defer cancel()
	err := s.ping(asking)
	return ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, os.ErrDeadlineExceeded)
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
