package ledger

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// A partitionWorker is one node's work on one partition. It goes in cycles: each locks the watermark, commits
// what the journal holds or rebuilds the partition, and then answers everyone who joined it.
type partitionWorker struct {
	*Ledger
	partition Partition
	domain    Domain
	keys      Keyspace
	breaker   *circuitBreaker
	scripts   *pipeline[*call]
	reads     *pipeline[[]redis.Cmder]
	cycles    coalescedTask
	sweeps    coalescedTask
	// verified is false until a cycle has succeeded, and again after one has failed.
	verified atomic.Bool
	// rebuildStreak counts rebuilds with no progress in between.
	rebuildStreak atomic.Int64
	// lastChange is when this node last saw the watermark move, in Unix nanoseconds.
	lastChange atomic.Int64

	joining sync.Mutex
	next    *commitCycle
	// latest is the newest cycle to have read the journal.
	latest atomic.Pointer[commitCycle]

	// Only cycles touch these.
	lastMark  watermark
	lastGroup []Entry
	lastDue   int64
	failing   bool
}

// A commitRequest is what one caller needs from a cycle.
type commitRequest struct {
	seq     int64 // report the id that SQL holds here
	reload  bool  // bring a retired partition back
	rebuild bool  // rebuild, even if nothing seems wrong
	retire  bool  // take it out of Redis if it is finished
}

type commitCycle struct {
	seqs                    []int64
	reload, rebuild, retire bool
	group                   []Entry // what it read from the journal

	done      chan struct{} // the rest is set before it is closed
	committed bool
	err       error
	mark      watermark
	more      bool // the journal held more than one group
	ids       map[int64]string
}

func newWorker(l *Ledger, p Partition, domain Domain) *partitionWorker {
	w := &partitionWorker{Ledger: l, partition: p, domain: domain, keys: l.Keyspace(p)}
	w.breaker = newCircuitBreaker(l, func(ctx context.Context) error { return askMeta(ctx, l.store.Redis, w.keys).Err() })
	w.scripts, w.reads = newPipeline(l, w.breaker, w.decide), newPipeline(l, w.breaker, w.read)
	w.cycles = coalescedTask{owner: l.tasks, work: w.runCycle}
	w.sweeps = coalescedTask{owner: l.tasks, work: w.sweep}
	w.lastChange.Store(time.Now().UnixNano())
	return w
}

// joinCycle returns a cycle that has not yet read the journal, and so will see all that the caller has.
func (w *partitionWorker) joinCycle(request commitRequest) *commitCycle {
	w.joining.Lock()
	if w.next == nil {
		w.next = &commitCycle{done: make(chan struct{})}
		defer w.cycles.trigger()
	}
	defer w.joining.Unlock()
	r := w.next
	if request.seq > 0 {
		r.seqs = append(r.seqs, request.seq)
	}
	r.reload, r.rebuild, r.retire = r.reload || request.reload, r.rebuild || request.rebuild, r.retire || request.retire
	return r
}

// closeCycle closes the next cycle to newcomers.
func (w *partitionWorker) closeCycle() *commitCycle {
	w.joining.Lock()
	defer w.joining.Unlock()
	r := w.next
	w.next = nil
	return r
}

func (w *partitionWorker) awaitCycle(ctx context.Context, request commitRequest) (*commitCycle, error) {
	r := w.joinCycle(request)
	return r, r.wait(ctx)
}

func (r *commitCycle) wait(ctx context.Context) error {
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// verify keeps callers off a partition that this node has not seen agree with SQL. That way a stale
// Redis answers nothing after a restart, and a journal does not grow while SQL is down.
func (w *partitionWorker) verify(ctx context.Context) error {
	switch {
	case isClosed(w.breaker.signal()):
		return errRedisSilent
	case w.verified.Load():
		return nil
	}
	_, err := w.awaitCycle(ctx, commitRequest{})
	return err
}

// recoverAndRetry waits for a cycle, and tells the caller to start over.
func (w *partitionWorker) recoverAndRetry(ctx context.Context, request commitRequest) error {
	_, err := w.awaitCycle(ctx, request)
	return cmp.Or(err, errTryAgain)
}

// awaitStored is the rule for acknowledging: a write counts only when SQL holds its own entry's id.
// Reaching its seq is not enough, since a Redis that lost the entry gives that seq to another.
func (w *partitionWorker) awaitStored(ctx context.Context, epoch int64, at realtime.Position) (*commitCycle, error) {
	for {
		r, err := w.awaitCycle(ctx, commitRequest{seq: at.Seq})
		switch {
		case err != nil:
			return nil, err
		case r.ids[at.Seq] == at.ID:
			return r, nil
		case !r.more || r.mark.Seq >= at.Seq || r.mark.epoch != epoch:
			return nil, errTryAgain
		}
	}
}

// awaitOwnStored spares a new entry the next cycle, if the one under way has it already.
func (w *partitionWorker) awaitOwnStored(ctx context.Context, epoch int64, at realtime.Position) error {
	if r := w.latest.Load(); r != nil && idAt(r.group, at.Seq) == at.ID {
		if err := r.wait(ctx); err != nil || r.committed {
			return err
		}
	}
	_, err := w.awaitStored(ctx, epoch, at)
	return err
}

// awaitAgreement confirms an answer that made no entry. A Redis restarted from an older file has
// only committed entries too, so it must also have passed a cycle without being rebuilt.
func (w *partitionWorker) awaitAgreement(ctx context.Context, epoch int64, head realtime.Position) error {
	r, err := w.awaitStored(ctx, epoch, head)
	if err == nil && r.mark.epoch != epoch {
		return errTryAgain
	}
	return err
}

func (w *partitionWorker) runCycle(ctx context.Context) {
	// Callers may join while the cycle waits for its lock.
	closeCycle := sync.OnceValue(w.closeCycle)
	done, err := w.commit(ctx, closeCycle)
	r := closeCycle()
	r.mark, r.more, r.committed = done.mark, done.more, len(done.entries) > 0
	if cause, diverged := errors.AsType[divergence](err); diverged {
		r.mark, err = w.rebuild(ctx, cause, done.found, r.reload)
	}
	r.err = err
	if err == nil {
		r.ids, r.err = w.committedIDs(ctx, r, done.entries)
		w.noteProgress(r.mark, done.entries)
	}
	w.noteHealth(ctx, r.err)
	close(r.done)

	if err == nil {
		w.publishAndTrim(ctx, done)
	}
	if r.more {
		w.joinCycle(commitRequest{})
	}
	if done.found.due != w.lastDue {
		w.lastDue = done.found.due
		w.sweeps.trigger()
	}
}

// committedIDs finds the committed id at each seq that was asked about. SQL is read only for those
// that another node committed.
func (w *partitionWorker) committedIDs(ctx context.Context, r *commitCycle, group []Entry) (map[int64]string, error) {
	ids := make(map[int64]string, len(r.seqs)+1)
	ids[r.mark.Seq] = r.mark.ID
	var elsewhere []int64
	for _, seq := range r.seqs {
		if id := cmp.Or(ids[seq], idAt(group, seq), idAt(w.lastGroup, seq)); id != "" {
			ids[seq] = id
		} else if seq < r.mark.Seq {
			elsewhere = append(elsewhere, seq)
		}
	}
	if len(elsewhere) == 0 {
		return ids, nil
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	stored, err := store.Map[int64, string](ctx, w.store.DB, `SELECT seq, id FROM entries WHERE part = $1 AND seq = ANY($2)`, string(w.partition), elsewhere)
	maps.Copy(ids, stored)
	return ids, err
}

func idAt(group []Entry, seq int64) string {
	if len(group) == 0 || seq < group[0].Seq || seq > group[len(group)-1].Seq {
		return ""
	}
	return group[seq-group[0].Seq].ID
}

func (w *partitionWorker) noteProgress(mark watermark, group []Entry) {
	if mark != w.lastMark {
		w.lastChange.Store(time.Now().UnixNano())
	}
	if len(group) > 0 {
		w.rebuildStreak.Store(0)
	}
	w.lastMark, w.lastGroup = mark, group
}

// noteHealth logs when cycles start to fail and when they recover, not each failure.
func (w *partitionWorker) noteHealth(ctx context.Context, err error) {
	w.verified.Store(err == nil)
	if errors.Is(err, ErrNoPartition) {
		w.forget(w.partition)
		return
	}
	switch failed := err != nil && !errors.Is(err, errTryAgain) && ctx.Err() == nil; {
	case failed && !w.failing:
		w.options.Logger.Error("cannot commit", "partition", w.partition, "error", err)
		w.failing = true
	case err == nil && w.failing:
		w.options.Logger.Info("committing again", "partition", w.partition)
		w.failing = false
	}
}
