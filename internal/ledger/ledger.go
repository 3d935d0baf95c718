// Package ledger is the write path: Redis decides, SQL remembers, pub/sub tells. It knows no domain.
//
// State is split into partitions. Do runs a script that changes one partition's keys and appends to
// its journal, and returns once SQL holds that entry. Edit changes SQL directly, for rare or bulk work.
// Whenever Redis and SQL disagree, the partition is rebuilt from SQL; there is no other recovery.
package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/fair"
	"hubbub/internal/fault"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// Refusals that any call may meet.
var (
	ErrNoPartition = fault.NotFound("not_found", "There is nothing at this address.")
	ErrKeyReused   = fault.Invalid("idempotency_key_reused", "This Idempotency-Key was used for a different request.")
	ErrUnavailable = fault.Unavailable("unavailable", "The site cannot reach its stores just now. Try again in a moment.")
	ErrOverloaded  = fault.Unavailable("overloaded", "The site is too busy just now. Try again in a moment.")
)

// A Domain gives meaning to the entries of one kind of partition.
// It may also be a Sweeper, a Retirer, a Deriver or a Namer.
type Domain interface {
	// Apply writes journalled entries to the domain's tables, using no clock, randomness or Redis.
	// An error, such as a constraint's, means that Redis decided wrongly: the partition is rebuilt
	// and the writes are decided again.
	Apply(ctx context.Context, tx *store.Tx, p Partition, entries []Entry) error
	// Restore loads the partition's keys from the domain's tables.
	Restore(ctx context.Context, tx *store.Tx, p Partition, load *Loader) error
	// Project returns what a script's or an edit's entry tells live topics. The ledger fills in each Seq.
	Project(entry Entry) ([]realtime.Event, error)
}

// A Sweeper has deadlines. Sweep is called, on any node, when the time that a script or Restore
// named as due has come. It journals a bounded amount of what came due, and names the next time.
type Sweeper interface {
	Sweep(ctx context.Context, p Partition) error
}

// A Retirer's partitions leave Redis when they are finished and idle, until a write reloads them.
type Retirer interface {
	Finished(ctx context.Context, tx *store.Tx, p Partition) (bool, error)
}

// A Namer's events show names that its entries do not store. Name returns copies that have them, for Project.
type Namer interface {
	Name(ctx context.Context, entries []Entry) ([]Entry, error)
}

// A Deriver has keys that are filled on demand rather than by Restore. Compare passes over them.
type Deriver interface {
	Derived(key string) bool
}

// Options tune a Ledger. The zero value is right for production.
type Options struct {
	Logger *slog.Logger
	// Patience is how long a call waits for a commit or a rebuild before it gives up.
	Patience time.Duration
	// CheckEvery is how often idle partitions are compared with SQL.
	CheckEvery time.Duration
	// RetireAfter is how long a finished partition stays in Redis after its last write.
	RetireAfter time.Duration
	// OnCommit is told of each group, with the time since its oldest entry was decided.
	OnCommit func(p Partition, entries int, lag time.Duration)
	// OnRebuild is told why a partition was rebuilt.
	OnRebuild func(p Partition, cause string)
}

// Rebuilds hold a SQL connection each, so a site with many partitions loads a few at a time.
const maxRebuildsAtOnce = 3

// A Ledger is one node's access to every partition. It is safe for concurrent use.
type Ledger struct {
	store       *store.Store
	options     Options
	domains     map[string]Domain
	rebuilds    chan struct{}
	tasks       *taskGroup
	unjournaled *pipeline[*redis.Cmd]
	costlyReads *fair.Queue

	mu      sync.RWMutex
	workers map[Partition]*partitionWorker
}

// New returns a ledger with no domains. Run keeps its timers; Close ends its work.
func New(s *store.Store, options Options) *Ledger {
	options.Logger = cmp.Or(options.Logger, slog.Default())
	options.Patience = cmp.Or(options.Patience, 8*time.Second)
	options.CheckEvery = cmp.Or(options.CheckEvery, time.Second)
	options.RetireAfter = cmp.Or(options.RetireAfter, 10*time.Minute)
	l := &Ledger{
		store:       s,
		options:     options,
		domains:     map[string]Domain{},
		rebuilds:    make(chan struct{}, maxRebuildsAtOnce),
		tasks:       newTaskGroup(),
		costlyReads: fair.NewQueue(max(1, fair.Cores/2), maxWaitingCostlyReads),
		workers:     map[Partition]*partitionWorker{},
	}
	l.unjournaled = newUnjournaledPipeline(l)
	return l
}

// Register gives the partitions of one kind to a domain. Call it before the ledger is used.
func (l *Ledger) Register(kind string, domain Domain) { l.domains[kind] = domain }

// Store returns the stores underneath, for a domain's own queries.
func (l *Ledger) Store() *store.Store { return l.store }

// Bus is where committed events are published.
func (l *Ledger) Bus() realtime.Bus {
	return realtime.Bus{Redis: l.store.Redis, Prefix: l.store.Prefix + "live:"}
}

// Close stops the ledger's background work and waits for it.
func (l *Ledger) Close() { l.tasks.close() }

// worker finds this node's worker for a partition that exists.
func (l *Ledger) worker(ctx context.Context, p Partition) (*partitionWorker, error) {
	l.mu.RLock()
	known := l.workers[p]
	l.mu.RUnlock()
	if known != nil {
		return known, nil
	}
	if _, err := readWatermark(ctx, l.store.DB, p); err != nil {
		return nil, err
	}
	domain := l.domains[p.Kind()]
	if domain == nil {
		return nil, fmt.Errorf("no domain is registered for %s", p)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.workers[p] == nil {
		l.workers[p] = newWorker(l, p, domain)
	}
	return l.workers[p], nil
}

// errTryAgain says that an attempt was caught by a rebuild, and that another is safe.
var errTryAgain = errors.New("the partition is being rebuilt")

// An unreachable store is given only this long, so that the caller's 503 is quick.
const outagePatience = 500 * time.Millisecond

// retry repeats an attempt on a partition through rebuilds and brief outages.
func retry[T any](ctx context.Context, l *Ledger, p Partition, attempt func(context.Context, *partitionWorker) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, l.options.Patience)
	defer cancel()
	started := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		var result T
		w, err := l.worker(ctx, p)
		if err == nil {
			err = w.verify(ctx)
		}
		if err == nil {
			result, err = attempt(ctx, w)
		}
		outage := store.Unavailable(err)
		if !outage && !errors.Is(err, errTryAgain) {
			return result, err
		}
		if outage && time.Since(started) > outagePatience || errors.Is(err, errRedisSilent) || !store.Sleep(ctx, pause) {
			return result, fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
	}
}
