package rush

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Background work looks for something to do this often.
const tick = 250 * time.Millisecond

// Run keeps the heartbeats, follows suspensions and renews the waits of connected people,
// until the context ends. Every node runs it.
func (s *Service) Run(ctx context.Context, watchers Watchers) error {
	var running sync.WaitGroup
	running.Go(func() { s.keepBeating(ctx) })
	running.Go(func() { s.keepFollowingSuspensions(ctx) })
	running.Go(func() { s.keepRenewing(ctx, watchers) })
	running.Wait()
	return nil
}

// every repeats some background work until the context ends. The ledger reports outages.
func every(ctx context.Context, period time.Duration, what string, work func() error) {
	for ticks := time.Tick(period); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			report(ctx, what, work())
		}
	}
}

func report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil && !store.Unavailable(err) && !errors.Is(err, ledger.ErrUnavailable) && !errors.Is(err, ledger.ErrNoPartition) {
		slog.WarnContext(ctx, "cannot "+what, "error", err)
	}
}
