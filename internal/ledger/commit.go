package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
	"hubbub/realtime"
)

const (
	maxGroup      = 2000
	commitTimeout = 30 * time.Second
)

var trimScript = ownScript("trim.lua")

// errNothingToCommit rolls back a transaction that only looked, which spares a sync to disk.
var errNothingToCommit = errors.New("nothing to commit")

// A commit is what one round found and stored.
type commit struct {
	found   meta
	from    realtime.Position
	mark    watermark
	entries []Entry
	more    bool
}

// commit moves one group from the journal to SQL, or returns a divergence. The journal is read
// under the watermark's lock, so another node's commit can never make Redis look behind.
func (ln *lane) commit(ctx context.Context, depart func() *round) (commit, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var c commit
	var group []Entry
	retired := false
	err := ln.store.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if c.mark, err = lockWatermark(ctx, tx, ln.partition); err != nil {
			return err
		}
		c.from = c.mark.Position
		r := depart()
		if c.found, group, err = ln.readJournal(ctx, c.mark); err != nil {
			return err
		}
		r.group = group
		ln.latest.Store(r)
		switch {
		case r.rebuild:
			return divergence("requested")
		case r.reload && !c.mark.resident:
			return divergence("reloaded")
		case len(group) > 0:
			return ln.apply(ctx, tx, &c.mark, group)
		case r.retire && c.mark.resident:
			retired = true
			return ln.retire(ctx, tx, c.mark)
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

// readJournal returns the entries after the watermark, having checked that they extend it.
func (ln *lane) readJournal(ctx context.Context, mark watermark) (meta, []Entry, error) {
	var messages *redis.XMessageSliceCmd
	answered := ln.silence.watch()
	found, err := ln.readWithMeta(ctx, func(pipe redis.Pipeliner) {
		messages = pipe.XRangeN(ctx, ln.keys.Key(journalKey), streamID(mark.Seq+1), "+", maxGroup)
	})
	answered()
	if err != nil {
		return meta{}, nil, fmt.Errorf("read the journal of %s: %w", ln.partition, err)
	}
	if cause := found.divergence(mark); cause != "" {
		return found, nil, cause
	}
	if err := messages.Err(); store.Unavailable(err) {
		return found, nil, fmt.Errorf("read the journal of %s: %w", ln.partition, err)
	}
	if int64(len(messages.Val())) != min(found.head.Seq-mark.Seq, maxGroup) {
		return found, nil, divergence("gap")
	}
	entries, head := make([]Entry, len(messages.Val())), mark.Position
	for i, message := range messages.Val() {
		entries[i] = parseEntry(message)
		if entries[i].Seq != head.Seq+1 || entries[i].previousID != head.ID {
			return found, nil, divergence("forked")
		}
		head = entries[i].position()
	}
	return found, entries, nil
}

func streamID(seq int64) string { return strconv.FormatInt(seq, 10) + "-0" }

// parseEntry reads what prelude.lua appended. A damaged entry extends no chain.
func parseEntry(message redis.XMessage) Entry {
	field := strings.Split(text(message.Values["entry"]), "\x00")
	if len(field) != 10 {
		return Entry{}
	}
	return Entry{
		Seq: number(strings.TrimSuffix(message.ID, "-0")), ID: field[0], previousID: field[1],
		Kind: field[2], At: time.UnixMilli(number(field[3])).UTC(), Data: json.RawMessage(field[4]),
		request: field[5], fingerprint: field[6], Actor: field[7], ticket: field[8], Secret: field[9],
	}
}

func (ln *lane) apply(ctx context.Context, tx *store.Tx, mark *watermark, group []Entry) error {
	if err := refuseRepeats(ctx, tx, ln.partition, group); err != nil {
		return err
	}
	err := appendEntries(ctx, tx, mark, group...)
	changes := slices.DeleteFunc(slices.Clone(group), func(e Entry) bool { return e.Kind == KindUnchanged })
	if err == nil && len(changes) > 0 {
		err = ln.domain.Apply(ctx, tx, ln.partition, changes)
	}
	if err == nil || store.Unavailable(err) || ctx.Err() != nil {
		return err
	}
	ln.options.Logger.Warn("SQL refused a journalled write", "partition", ln.partition, "error", err)
	return divergence("refused")
}

// retire fences a finished partition. The rebuild that follows leaves only its tombstone in Redis.
func (ln *lane) retire(ctx context.Context, tx *store.Tx, mark watermark) error {
	ln.lastChange.Store(time.Now().UnixNano())
	finished, err := ln.domain.(Retirer).Finished(ctx, tx, ln.partition)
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

// announce publishes a commit and trims the journal behind it. Neither has to succeed:
// hubs repair gaps from SQL, and a later round trims.
func (ln *lane) announce(ctx context.Context, c commit) {
	if len(c.entries) > 0 {
		ln.publish(ctx, ln.partition, ln.project(ln.partition, c.from, c.entries))
		if ln.options.OnCommit != nil {
			ln.options.OnCommit(ln.partition, len(c.entries), time.Since(c.entries[0].At))
		}
	}
	if c.found.committed < c.mark.Seq {
		_ = trimScript.Run(ctx, ln.store.Redis, []string{ln.keys.Key(metaKey), ln.keys.Key(journalKey)},
			c.mark.epoch, c.mark.Seq, streamID(c.mark.Seq+1)).Err()
	}
}
