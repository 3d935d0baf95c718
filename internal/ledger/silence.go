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

// A silence lasts from when an exchange is overdue until Redis answers again.
// Meanwhile calls are refused at once, rather than each waiting to find out.
type silence struct {
	// after bounds one exchange, which never needs as long as a commit or a rebuild.
	after time.Duration
	ping  func(ctx context.Context) error
	waits chore

	mu     sync.Mutex
	fallen chan struct{}
}

func newSilence(l *Ledger, ping func(context.Context) error) *silence {
	s := &silence{after: l.options.Patience / 4, ping: ping, fallen: make(chan struct{})}
	s.waits = chore{owner: l.chores, work: s.waitOut}
	return s
}

// signal is closed when silence falls, or already has.
func (s *silence) signal() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fallen
}

// watch times one exchange, until the returned function is called.
func (s *silence) watch() (answered func() bool) { return time.AfterFunc(s.after, s.waits.ask).Stop }

func (s *silence) waitOut(ctx context.Context) {
	close(s.fallen)
	for unanswered := true; unanswered && ctx.Err() == nil; {
		asking, cancel := context.WithTimeout(ctx, s.after)
		err := s.ping(asking)
		unanswered = errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
		cancel()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallen = make(chan struct{})
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
