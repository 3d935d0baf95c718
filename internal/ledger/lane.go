package ledger

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// A lane is one node's work on one partition. It goes in rounds: each locks the watermark, commits
// what the journal holds or rebuilds the partition, and then answers everyone who joined it.
type lane struct {
	*Ledger
	partition Partition
	domain    Domain
	keys      Keyspace
	silence   *silence
	scripts   *pipeline[*call]
	reads     *pipeline[[]redis.Cmder]
	rounds    chore
	sweeps    chore
	// verified is false until a round has succeeded, and again after one has failed.
	verified atomic.Bool
	// rebuildStreak counts rebuilds with no progress in between.
	rebuildStreak atomic.Int64
	// lastChange is when this node last saw the watermark move, in Unix nanoseconds.
	lastChange atomic.Int64

	joining sync.Mutex
	next    *round
	// latest is the newest round to have read the journal.
	latest atomic.Pointer[round]

	// Only rounds touch these.
	lastMark  watermark
	lastGroup []Entry
	lastDue   int64
	failing   bool
}

// A question is what one caller needs from a round.
type question struct {
	seq     int64 // report the id that SQL holds here
	reload  bool  // bring a retired partition back
	rebuild bool  // rebuild, even if nothing seems wrong
	retire  bool  // take it out of Redis if it is finished
}

type round struct {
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

func newLane(l *Ledger, p Partition, domain Domain) *lane {
	ln := &lane{Ledger: l, partition: p, domain: domain, keys: l.Keyspace(p)}
	ln.silence = newSilence(l, func(ctx context.Context) error { return askMeta(ctx, l.store.Redis, ln.keys).Err() })
	ln.scripts, ln.reads = newPipeline(l, ln.silence, ln.decide), newPipeline(l, ln.silence, ln.read)
	ln.rounds = chore{owner: l.chores, work: ln.runRound}
	ln.sweeps = chore{owner: l.chores, work: ln.sweep}
	ln.lastChange.Store(time.Now().UnixNano())
	return ln
}

// join returns a round that has not yet read the journal, and so will see all that the caller has.
func (ln *lane) join(q question) *round {
	ln.joining.Lock()
	if ln.next == nil {
		ln.next = &round{done: make(chan struct{})}
		defer ln.rounds.ask()
	}
	defer ln.joining.Unlock()
	r := ln.next
	if q.seq > 0 {
		r.seqs = append(r.seqs, q.seq)
	}
	r.reload, r.rebuild, r.retire = r.reload || q.reload, r.rebuild || q.rebuild, r.retire || q.retire
	return r
}

// depart closes the next round to newcomers.
func (ln *lane) depart() *round {
	ln.joining.Lock()
	defer ln.joining.Unlock()
	r := ln.next
	ln.next = nil
	return r
}

func (ln *lane) ask(ctx context.Context, q question) (*round, error) {
	r := ln.join(q)
	return r, r.wait(ctx)
}

func (r *round) wait(ctx context.Context) error {
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// verify keeps callers off a partition that this node has not seen agree with SQL. That way a stale
// Redis answers nothing after a restart, and a journal does not grow while SQL is down.
func (ln *lane) verify(ctx context.Context) error {
	switch {
	case isClosed(ln.silence.signal()):
		return errRedisSilent
	case ln.verified.Load():
		return nil
	}
	_, err := ln.ask(ctx, question{})
	return err
}

// mend waits for a round, and tells the caller to start over.
func (ln *lane) mend(ctx context.Context, q question) error {
	_, err := ln.ask(ctx, q)
	return cmp.Or(err, errTryAgain)
}

// awaitReceipt is the receipt rule: a write counts only when SQL holds its own entry's id.
// Reaching its seq is not enough, since a Redis that lost the entry gives that seq to another.
func (ln *lane) awaitReceipt(ctx context.Context, epoch int64, at realtime.Position) (*round, error) {
	for {
		r, err := ln.ask(ctx, question{seq: at.Seq})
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

// awaitOwnReceipt spares a new entry the next round, if the one under way has it already.
func (ln *lane) awaitOwnReceipt(ctx context.Context, epoch int64, at realtime.Position) error {
	if r := ln.latest.Load(); r != nil && idAt(r.group, at.Seq) == at.ID {
		if err := r.wait(ctx); err != nil || r.committed {
			return err
		}
	}
	_, err := ln.awaitReceipt(ctx, epoch, at)
	return err
}

// awaitAgreement confirms an answer that made no entry. A Redis restarted from an older file has
// only committed entries too, so it must also have passed a round without being rebuilt.
func (ln *lane) awaitAgreement(ctx context.Context, epoch int64, head realtime.Position) error {
	r, err := ln.awaitReceipt(ctx, epoch, head)
	if err == nil && r.mark.epoch != epoch {
		return errTryAgain
	}
	return err
}

func (ln *lane) runRound(ctx context.Context) {
	// Callers may join while the round waits for its lock.
	depart := sync.OnceValue(ln.depart)
	done, err := ln.commit(ctx, depart)
	r := depart()
	r.mark, r.more, r.committed = done.mark, done.more, len(done.entries) > 0
	if cause, diverged := errors.AsType[divergence](err); diverged {
		r.mark, err = ln.rebuild(ctx, cause, done.found, r.reload)
	}
	r.err = err
	if err == nil {
		r.ids, r.err = ln.receipts(ctx, r, done.entries)
		ln.noteProgress(r.mark, done.entries)
	}
	ln.noteHealth(ctx, r.err)
	close(r.done)

	if err == nil {
		ln.announce(ctx, done)
	}
	if r.more {
		ln.join(question{})
	}
	if done.found.due != ln.lastDue {
		ln.lastDue = done.found.due
		ln.sweeps.ask()
	}
}

// receipts finds the committed id at each seq that was asked about. SQL is read only for those
// that another node committed.
func (ln *lane) receipts(ctx context.Context, r *round, group []Entry) (map[int64]string, error) {
	ids := make(map[int64]string, len(r.seqs)+1)
	ids[r.mark.Seq] = r.mark.ID
	var elsewhere []int64
	for _, seq := range r.seqs {
		if id := cmp.Or(ids[seq], idAt(group, seq), idAt(ln.lastGroup, seq)); id != "" {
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
	return ids, ln.store.DB.Each(ctx, func(row store.Row) error {
		var at realtime.Position
		err := row.Scan(&at.Seq, &at.ID)
		ids[at.Seq] = at.ID
		return err
	}, `SELECT seq, id FROM entries WHERE part = $1 AND seq = ANY($2)`, string(ln.partition), elsewhere)
}

func idAt(group []Entry, seq int64) string {
	if len(group) == 0 || seq < group[0].Seq || seq > group[len(group)-1].Seq {
		return ""
	}
	return group[seq-group[0].Seq].ID
}

func (ln *lane) noteProgress(mark watermark, group []Entry) {
	if mark != ln.lastMark {
		ln.lastChange.Store(time.Now().UnixNano())
	}
	if len(group) > 0 {
		ln.rebuildStreak.Store(0)
	}
	ln.lastMark, ln.lastGroup = mark, group
}

// noteHealth logs when rounds start to fail and when they recover, not each failure.
func (ln *lane) noteHealth(ctx context.Context, err error) {
	ln.verified.Store(err == nil)
	switch failed := err != nil && !errors.Is(err, errTryAgain) && ctx.Err() == nil; {
	case failed && !ln.failing:
		ln.options.Logger.Error("cannot commit", "partition", ln.partition, "error", err)
		ln.failing = true
	case err == nil && ln.failing:
		ln.options.Logger.Info("committing again", "partition", ln.partition)
		ln.failing = false
	}
}
