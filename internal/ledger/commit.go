package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"hubbub/internal/store"
	"hubbub/realtime"
)

const commitTimeout = 30 * time.Second

var trimScript = ownScript("trim.lua")

// errNothingToCommit rolls back a transaction that only looked, which spares a sync to disk.
var errNothingToCommit = errors.New("nothing to commit")

// A commit is what one cycle found and stored.
type commit struct {
	found   meta
	from    realtime.Position
	mark    watermark
	entries []Entry
	more    bool
}

// commit moves one group from the journal to SQL, or returns a divergence. The journal is read
// under the watermark's lock, so another node's commit can never make Redis look behind.
func (w *partitionWorker) commit(ctx context.Context, closeCycle func() *commitCycle) (commit, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var c commit
	var group []Entry
	retired := false
	err := w.store.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if c.mark, err = lockWatermark(ctx, tx, w.partition); err != nil {
			return err
		}
		c.from = c.mark.Position
		r := closeCycle()
		if c.found, group, err = w.readJournal(ctx, c.mark, ""); err != nil {
			return err
		}
		r.group = group
		w.latest.Store(r)
		switch {
		case r.rebuild:
			return divergence("requested")
		case r.reload && !c.mark.resident:
			return divergence("reloaded")
		case len(group) > 0:
			return w.apply(ctx, tx, &c.mark, group)
		case r.retire && c.mark.resident:
			retired = true
			return w.retire(ctx, tx, c.mark)
		default:
			return errNothingToCommit
		}
	})
	switch {
	case errors.Is(err, errNothingToCommit):
		return c, nil
	case err != nil:
		return c, err
	case retired:
		return c, divergence("retired")
	}
	c.entries, c.more = group, c.mark.Seq < c.found.head.Seq
	return c, nil
}

func (w *partitionWorker) apply(ctx context.Context, tx *store.Tx, mark *watermark, group []Entry) error {
	if err := refuseRepeats(ctx, tx, w.partition, group); err != nil {
		return err
	}
	err := appendEntries(ctx, tx, mark, group...)
	changes := slices.DeleteFunc(slices.Clone(group), func(e Entry) bool { return e.Kind == KindUnchanged })
	if err == nil && len(changes) > 0 {
		err = w.domain.Apply(ctx, tx, w.partition, changes)
	}
	if err == nil || store.Unavailable(err) || ctx.Err() != nil {
		return err
	}
	w.options.Logger.Warn("SQL refused a journalled write", "partition", w.partition, "error", err)
	return divergence("refused")
}

// retire fences a finished partition. The rebuild that follows leaves only its tombstone in Redis.
func (w *partitionWorker) retire(ctx context.Context, tx *store.Tx, mark watermark) error {
	w.lastChange.Store(time.Now().UnixNano())
	finished, err := w.domain.(Retirer).Finished(ctx, tx, w.partition)
	if err != nil {
		return err
	}
	if !finished {
		return errNothingToCommit
	}
	mark.fence()
	mark.resident = false
	return mark.save(ctx, tx)
}

// publishAndTrim publishes a commit and trims the journal behind it. Neither has to succeed:
// hubs repair gaps from SQL, and a later cycle trims.
func (w *partitionWorker) publishAndTrim(ctx context.Context, c commit) {
	if len(c.entries) > 0 {
		w.publish(ctx, w.partition, w.project(ctx, w.partition, c.from, c.entries))
		if w.options.OnCommit != nil {
			w.options.OnCommit(w.partition, len(c.entries), time.Since(c.entries[0].At))
		}
	}
	if c.found.committed < c.mark.Seq {
		_ = trimScript.Run(ctx, w.store.Redis, []string{w.keys.Key(metaKey), w.keys.Key(journalKey)},
			c.mark.epoch, c.mark.Seq, streamID(c.mark.Seq+1)).Err()
	}
}
