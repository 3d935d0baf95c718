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

// A silence falls when an exchange is overdue and a ping then goes unanswered too, since the delay
// may have been this node's own. Until Redis answers again, calls are refused at once.
type silence struct {
	*Ledger
	ping   func(ctx context.Context) error
	checks chore

	mu     sync.Mutex
	fallen chan struct{}
}

func newSilence(l *Ledger, ping func(context.Context) error) *silence {
	s := &silence{Ledger: l, ping: ping, fallen: make(chan struct{})}
	s.checks = chore{owner: l.chores, work: s.check}
	return s
}

// signal is closed when silence falls, or already has.
func (s *silence) signal() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fallen
}

// An exchange never needs as long as a commit or a rebuild.
func (s *silence) patience() time.Duration { return s.options.Patience / 8 }

// watch times one exchange, until the returned function is called.
func (s *silence) watch() (answered func() bool) {
	return time.AfterFunc(s.patience(), s.checks.ask).Stop
}

func (s *silence) check(ctx context.Context) {
	// The in-process Redis cannot die apart from us, so it can only be busy.
	if s.store.RedisInProcess() || s.answers(ctx) {
		return
	}
	s.options.Logger.Warn("Redis has gone silent")
	close(s.fallen)
	for silent := true; silent; {
		silent = !s.answers(ctx)
	}
	s.options.Logger.Info("Redis is no longer silent")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallen = make(chan struct{})
}

// answers counts any error but a timeout, since callers find those out quickly by themselves.
func (s *silence) answers(ctx context.Context) bool {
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
