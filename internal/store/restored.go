package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"
)

// A copyMark tells a restored copy of a database from the one that the site last ran on.
type copyMark interface {
	isCopy(ctx context.Context, tx *Tx) (bool, error)
	// adopt makes the copy the site's own.
	adopt(ctx context.Context, tx *Tx) error
}

// resume lets the site go on from its database. If that is a restored copy, it first makes sure that
// no number is used again and no credential revived. Of nodes that start together, the first does so.
// A caller that knows of the restore gives what it replaced, which may be empty.
func (db *DB) resume(ctx context.Context, tx *Tx, isNew bool, before *replaced) (restored bool, err error) {
	if !db.IsSQLite() {
		if _, err := tx.Exec(ctx, `SET LOCAL lock_timeout = 0`); err != nil {
			return false, err
		}
	}
	if _, err := Value[string](tx.Row(ctx, `SELECT id FROM site FOR UPDATE`)); err != nil {
		return false, err
	}
	if isNew {
		if _, err := tx.Exec(ctx, `DELETE FROM site_history`); err != nil {
			return false, err
		}
	}
	if restored, err = db.mark.isCopy(ctx, tx); err != nil {
		return false, err
	}
	restored = before != nil || restored && !isNew
	first, err := tx.Exec(ctx, `INSERT INTO site_history (only_row, born_at, restored_at, stamp) VALUES (1,
		coalesce((SELECT min(at) FROM entries WHERE seq = 1 AND part IN (SELECT name FROM partitions)), $1), 0, '')
		ON CONFLICT DO NOTHING`, time.Now().UnixMilli())
	if err != nil || first == 0 && !restored {
		return false, err
	}
	if restored {
		if err := fenceLostHistory(ctx, tx, cmp.Or(before, &replaced{})); err != nil {
			return false, fmt.Errorf("go on from a restored database: %w", err)
		}
	}
	return restored, db.mark.adopt(ctx, tx)
}

// lastWrite is the time of the site's newest entry.
const lastWrite = `(SELECT max(at) FROM (` + selectLastWrites + `) AS heads)`

// fenceLostHistory guards against all that may have happened since the backup was made.
func fenceLostHistory(ctx context.Context, tx *Tx, before *replaced) error {
	// A slow clock must not take the site back either.
	now, err := Value[int64](tx.Row(ctx, `SELECT greatest($1, restored_at + 1, coalesce(`+lastWrite+`, 0)) FROM site_history`, time.Now().UnixMilli()))
	if err != nil {
		return err
	}
	for _, counter := range counters {
		if err := counter.skip(ctx, tx, now, before.numbers[counter.name]); err != nil {
			return err
		}
	}
	if err := before.carryOver(ctx, tx); err != nil {
		return err
	}
	err = execAll(ctx, tx,
		statement(`UPDATE site_history SET restored_at = $1`, now),
		statement(`UPDATE partitions SET epoch = greatest(epoch + 1, $1)`, now), // what Redis remembers is dropped
		statement(`UPDATE users SET auth_secret = CAST($1 AS TEXT) || CAST(id AS TEXT)`, rand.Text()),
		statement(`DELETE FROM revoked_sessions`),
		statement(`UPDATE api_tokens SET unconfirmed = TRUE`),
	)
	if err != nil {
		return err
	}
	data, _ := json.Marshal(map[string]bool{"carried_over": before.site != ""})
	return auditLine{part: "accounts", kind: "site_restored", at: now, data: string(data), actor: "command line"}.append(ctx, tx)
}

// An auditLine is an entry that is written while no ledger runs.
type auditLine struct {
	part, kind, data, actor string
	at                      int64
}

func (l auditLine) append(ctx context.Context, tx *Tx) error {
	return execAll(ctx, tx,
		statement(`UPDATE partitions SET seq = seq + 1, head = $2 WHERE name = $1`, l.part, rand.Text()[:16]),
		statement(`INSERT INTO entries (part, seq, id, kind, at, data, actor, request, fingerprint, ticket, amends)
			SELECT name, seq, head, $2, $3, $4, $5, '', '', '', TRUE FROM partitions WHERE name = $1`, l.part, l.kind, l.at, l.data, l.actor),
	)
}

type boundStatement struct {
	query string
	args  []any
}

func statement(query string, args ...any) boundStatement { return boundStatement{query, args} }

func execAll(ctx context.Context, tx *Tx, statements ...boundStatement) error {
	for _, s := range statements {
		if _, err := tx.Exec(ctx, s.query, s.args...); err != nil {
			return err
		}
	}
	return nil
}
