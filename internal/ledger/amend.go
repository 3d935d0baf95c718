package ledger

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"time"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// Amend makes a rare or bulk change in SQL, as the partition's only writer, and then rebuilds it.
// What change returns becomes the entry's data. Uncommitted writes that it overtakes are decided
// again, and subscribers get a new snapshot. Do slow work, such as parsing, before calling it.
func (l *Ledger) Amend(ctx context.Context, p Partition, kind string, change func(tx *store.Tx) (any, error)) (Entry, error) {
	var entry Entry
	var from realtime.Position
	err := l.store.DB.Write(ctx, func(tx *store.Tx) error {
		mark, err := lockWatermark(ctx, tx, p)
		if err != nil {
			return err
		}
		mark.fence()
		tx.NoteErasure() // most amendments replace something
		from, mark.resident = mark.Position, true
		entry, err = amend(ctx, tx, mark, kind, change)
		return err
	})
	if err != nil {
		return Entry{}, err
	}
	// It is committed, so it stands even if Redis cannot follow just now.
	ctx = context.WithoutCancel(ctx)
	l.catchUp(ctx, p)
	if !entry.Repeated {
		l.publish(ctx, p, l.project(p, from, []Entry{entry}))
	}
	return entry, nil
}

// Create makes the next numbered partition of a kind. Its number is the returned entry's Seq.
func (l *Ledger) Create(ctx context.Context, kind string, create func(tx *store.Tx, number int64) (any, error)) (Entry, error) {
	// The catalogue is a partition that lives in SQL alone, with an entry for each creation.
	catalogue := Partition("catalogue/" + kind)
	var entry Entry
	err := l.store.DB.Write(ctx, func(tx *store.Tx) error {
		const insertPartition = `INSERT INTO partitions (name, resident) VALUES ($1, $2) ON CONFLICT DO NOTHING`
		if _, err := tx.Exec(ctx, insertPartition, string(catalogue), false); err != nil {
			return err
		}
		mark, err := lockWatermark(ctx, tx, catalogue)
		if err != nil {
			return err
		}
		gap, err := store.NumbersOf(kind).Gap(ctx, tx, 0)
		if err != nil {
			return err
		}
		mark.Seq = max(mark.Seq, gap.Floor)
		entry, err = amend(ctx, tx, mark, "created", func(tx *store.Tx) (any, error) { return create(tx, mark.Seq+1) })
		if err != nil || entry.Repeated {
			return err
		}
		created := watermark{partition: Numbered(kind, entry.Seq), resident: true}
		created.fence()
		if _, err := tx.Exec(ctx, insertPartition, string(created.partition), true); err != nil {
			return err
		}
		first := Entry{Seq: 1, ID: entry.ID, Kind: entry.Kind, At: entry.At, Data: entry.Data, Actor: entry.Actor, amends: true}
		return appendEntries(ctx, tx, &created, first)
	})
	if err != nil {
		return Entry{}, err
	}
	l.catchUp(context.WithoutCancel(ctx), Numbered(kind, entry.Seq))
	return entry, nil
}

// amend records a change after the locked watermark, unless the request is a repeat.
func amend(ctx context.Context, tx *store.Tx, mark watermark, kind string, change func(tx *store.Tx) (any, error)) (Entry, error) {
	request := RequestFrom(ctx)
	key, fingerprint := request.stamp(kind)
	if entry, found, err := findRepeat(ctx, tx, mark.partition, key, fingerprint); found || err != nil {
		return entry, err
	}
	outcome, err := change(tx)
	if err != nil {
		return Entry{}, err
	}
	data, err := json.Marshal(outcome)
	if err != nil {
		return Entry{}, err
	}
	var id [8]byte
	_, _ = rand.Read(id[:]) // it never fails
	entry := Entry{
		Seq: mark.Seq + 1, ID: hex.EncodeToString(id[:]), Kind: kind, At: time.Now().UTC().Truncate(time.Millisecond),
		Data: data, Actor: request.Actor, request: key, fingerprint: fingerprint, amends: true,
	}
	return entry, appendEntries(ctx, tx, &mark, entry)
}

// catchUp waits for Redis to follow SQL, so that the caller's next read shows its change.
func (l *Ledger) catchUp(ctx context.Context, p Partition) {
	if _, err := l.settle(ctx, p); err != nil {
		l.options.Logger.Warn("Redis has yet to follow a change", "partition", p, "error", err)
	}
}

// settle commits or rebuilds whatever the partition needs just now.
func (l *Ledger) settle(ctx context.Context, p Partition) (*round, error) {
	return persist(ctx, l, p, func(ctx context.Context, ln *lane) (*round, error) {
		ln.rebuildStreak.Store(0)
		return ln.ask(ctx, question{})
	})
}
