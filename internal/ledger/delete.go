package ledger

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// Deletions is a partition that lives in SQL alone. It is the audit log of Delete.
const Deletions Partition = "deletions"

const kindDeleted = "deleted"

// Delete ends a numbered partition. It is frozen and drained as for an Edit, and remove runs in the
// transaction that drops its watermark. From then on every call meets ErrNoPartition, and so does every
// subscriber. Its keys and entries stay until Wipe and DropEntries.
func (l *Ledger) Delete(ctx context.Context, p Partition, request Request, remove func(tx *store.Tx) error) error {
	for {
		e, err := retry(ctx, l, p, freeze)
		if err == nil {
			err = e.delete(ctx, request, remove)
		}
		if errors.Is(err, ErrNoPartition) {
			key, fingerprint := request.stamp(kindDeleted)
			if _, repeated, err := findRepeat(ctx, l.store.DB, Deletions, key, fingerprint); repeated || err != nil {
				return err
			}
		}
		if !errors.Is(err, errTryAgain) || errors.Is(err, ErrUnavailable) {
			return err
		}
	}
}

func (e *editor) delete(ctx context.Context, request Request, remove func(tx *store.Tx) error) error {
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), rebuildTimeout)
	defer cancel()
	stopRenewing := e.keepRenewed(lasting)
	err := e.store.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := e.drain(ctx, tx); err != nil {
			return err
		}
		if err := remove(tx); err != nil {
			return err
		}
		if err := logDeletion(ctx, tx, e.partition, request); err != nil {
			return err
		}
		return DropWatermark(ctx, tx, e.partition)
	})
	stopRenewing()
	if err == nil {
		// It stays frozen, which sends every other node to SQL.
		e.forget(e.partition)
		e.publish(lasting, e.partition, realtime.Batch{From: e.from, To: realtime.Position{Seq: e.mark.Seq + 1, ID: rand.Text()}, Reset: true})
		return nil
	}
	_, diverged := errors.AsType[divergence](err)
	if diverged || !e.frozen || e.thaw(lasting) != nil {
		e.giveUp(lasting)
		e.catchUp(lasting, e.partition)
	}
	if diverged {
		return errTryAgain
	}
	return err
}

func logDeletion(ctx context.Context, tx *store.Tx, p Partition, request Request) error {
	mark, err := lockWatermark(ctx, tx, Deletions)
	if err != nil {
		return err
	}
	entry, err := newEntry(ctx, tx, mark, request, kindDeleted, func() (any, error) {
		return map[string]any{"kind": p.Kind(), "id": p.Number()}, nil
	})
	if err != nil || entry.Repeated {
		return err
	}
	return appendEntries(ctx, tx, &mark, entry)
}

// DropWatermark is all that Delete does to a partition in SQL, for a database that no ledger runs on.
// The catalogue's watermark keeps its number from being given again.
func DropWatermark(ctx context.Context, tx *store.Tx, p Partition) error {
	tx.NoteErasure()
	if _, err := tx.Exec(ctx, `DELETE FROM entries WHERE part = $1 AND seq = $2`, string(catalogueOf(p.Kind())), p.Number()); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM partitions WHERE name = $1`, string(p))
	return err
}

// DropEntries removes a deleted partition's entries, in steps.
func DropEntries(ctx context.Context, db *store.DB, p Partition) error {
	return store.Change{Table: "entries", Where: `part = $1`}.Apply(ctx, db, string(p))
}

// Wipe removes a deleted partition's keys from Redis.
func (l *Ledger) Wipe(ctx context.Context, p Partition) error {
	w := &partitionWorker{Ledger: l, partition: p, keys: l.Keyspace(p)}
	// Without its meta, no script and no cache writes to it.
	for names := []string{metaKey}; len(names) > 0; {
		for step := range slices.Chunk(names, maxValuesPerCommand) {
			keys := make([]string, len(step))
			for i, name := range step {
				keys[i] = w.keys.Key(name)
			}
			if err := l.store.Redis.Unlink(ctx, keys...).Err(); err != nil {
				return err
			}
		}
		var err error
		if names, err = w.listKeys(ctx, ""); err != nil {
			return err
		}
	}
	return nil
}

// RedactAudit lets edit change the data of some kinds of entry in the audit log. It reports whether it did.
func RedactAudit[T any](ctx context.Context, tx *store.Tx, p Partition, kinds []string, edit func(*T) bool) error {
	entries, err := store.All(ctx, tx, scanEntry, selectEntries+` WHERE part = $1 AND actor <> '' AND kind = ANY($2)`, string(p), kinds)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		data, err := Decode[T](entry)
		if err == nil && edit(&data) {
			err = Redact(ctx, tx, p, entry.Seq, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// forget drops this node's worker for a partition that is gone.
func (l *Ledger) forget(p Partition) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.workers, p)
}
