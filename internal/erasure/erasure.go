// Package erasure deletes events and forgets people, whichever domains have their rows.
//
// Each request is one small write, after which nothing can be reached, and which leaves a mark in SQL.
// Any node then does the rest in steps, and starts again after a crash. The steps use SQL alone, so
// they also run on a database that a restore has set aside.
package erasure

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	// Work that a request did not finish, or that has come due, is looked for this often.
	workEvery  = 15 * time.Second
	pruneEvery = 10 * time.Minute
	// A request waits this long for its work, and is then answered while the work goes on.
	patience = 20 * time.Second
	// A closed event may be reopened, so it counts as finished only after this long without a write.
	finishedAfter = 7 * 24 * time.Hour
)

// A Service is one node's erasures. It is safe for concurrent use.
type Service struct {
	ledger *ledger.Ledger
	db     *store.DB
	logger *slog.Logger
	site   Site
	// A large event must not keep a person waiting, so each has a worker of its own.
	eventsAsked, usersAsked chan struct{}
}

// A Site is the domains whose rows are erased.
type Site struct {
	Accounts Accounts
	Kinds    []Kind
	Members  []MemberData
	// FollowSuspensions keeps an erased user from being dealt a plate.
	FollowSuspensions func(ctx context.Context) error
}

// New starts nothing.
func New(l *ledger.Ledger, site Site, logger *slog.Logger) *Service {
	return &Service{
		ledger: l, db: l.Store().DB, logger: logger, site: site,
		eventsAsked: make(chan struct{}, 1), usersAsked: make(chan struct{}, 1),
	}
}

// Run finishes deletions and erasures, and prunes the journal, until the context ends. Every node runs it.
func (s *Service) Run(ctx context.Context) error {
	var workers sync.WaitGroup
	workers.Go(func() { s.repeat(ctx, "finish deleting or erasing an event", s.eventsAsked, workEvery, s.finishEvents) })
	workers.Go(func() { s.repeat(ctx, "finish erasing a user", s.usersAsked, workEvery, s.finishUsers) })
	workers.Go(func() { s.repeat(ctx, "repeat an erasure after a restore", nil, workEvery, s.repeatErasures) })
	workers.Go(func() { s.repeat(ctx, "prune the journal", nil, pruneEvery, s.Tidy) })
	workers.Wait()
	return nil
}

// Tidy removes what nothing needs any more at some moment: old entries, and erased people's keyed hashes.
func (s *Service) Tidy(ctx context.Context, now time.Time) error {
	return errors.Join(s.releaseUsers(ctx, now), s.dropRosterHashes(ctx, now), s.ledger.Prune(ctx, now))
}

func (s *Service) repeat(ctx context.Context, what string, asked <-chan struct{}, every time.Duration, work func(context.Context, time.Time) error) {
	for pause := min(every/15, time.Minute); ; pause = every {
		select {
		case <-ctx.Done():
			return
		case <-asked:
		case <-time.After(pause):
		}
		if err := work(ctx, time.Now()); err != nil && ctx.Err() == nil && !errors.Is(err, ledger.ErrUnavailable) {
			s.logger.Warn("cannot "+what+"; this is tried again", "error", err)
		}
	}
}

// await wakes a worker, and waits until a query finds no row, or for as long as a request may.
func (s *Service) await(ctx context.Context, worker chan<- struct{}, pending string, args ...any) {
	select {
	case worker <- struct{}{}:
	default:
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for pause := 5 * time.Millisecond; store.Sleep(ctx, pause); pause = min(2*pause, 200*time.Millisecond) {
		if waits, err := store.Value[bool](s.db.Row(ctx, `SELECT EXISTS (`+pending+`)`, args...)); err == nil && !waits {
			return
		}
	}
}

// finishedParts selects the partitions that have left Redis, and have had no entry since the time in $1.
const finishedParts = `SELECT name FROM partitions JOIN entries ON part = name AND entries.seq = partitions.seq WHERE NOT resident AND at < $1`
