package ledger

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	fastjson "github.com/segmentio/encoding/json"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// KindUnchanged is the kind of a success that changed nothing. Domains never apply or project it.
const KindUnchanged = "unchanged"

// An Entry records the outcome of one write.
type Entry struct {
	Seq  int64
	ID   string
	Kind string
	At   time.Time
	Data json.RawMessage
	// Actor is the operator whom the audit log names, if any.
	Actor string
	// Secret reaches Apply through the journal, and is never stored with the entry.
	Secret string
	// Repeated is set when Do or Edit returns the entry of an earlier request with the same key.
	Repeated bool

	previousID  string
	request     string
	fingerprint string
	proof       string
	resets      bool // no events can describe it, so every subscriber needs a new snapshot
}

// Decode reads an entry's data. It is done to each entry three times: to answer, apply and project it.
func Decode[T any](entry Entry) (T, error) {
	var data T
	if err := fastjson.Unmarshal(entry.Data, &data); err != nil {
		return data, fmt.Errorf("decode entry %d (%s): %w", entry.Seq, entry.Kind, err)
	}
	return data, nil
}

func (e Entry) position() realtime.Position { return realtime.Position{Seq: e.Seq, ID: e.ID} }

const selectEntries = `SELECT seq, id, kind, at, data, actor, fingerprint, amends FROM entries`

func scanEntry(row store.Row) (Entry, error) {
	var entry Entry
	var at int64
	var data []byte
	err := row.Scan(&entry.Seq, &entry.ID, &entry.Kind, &at, &data, &entry.Actor, &entry.fingerprint, &entry.resets)
	entry.At, entry.Data = time.UnixMilli(at).UTC(), data
	return entry, err
}

// appendEntries stores entries and moves the watermark past them.
func appendEntries(ctx context.Context, tx *store.Tx, mark *watermark, entries ...Entry) error {
	rows := store.Rows{Table: "entries", Columns: []string{
		"part", "seq", "id", "kind", "at", "data", "actor", "request", "fingerprint", "ticket", "amends",
	}}
	for _, e := range entries {
		rows.Add(string(mark.partition), e.Seq, e.ID, e.Kind, e.At.UnixMilli(), string(e.Data),
			e.Actor, e.request, e.fingerprint, e.proof, e.resets)
		mark.Position = e.position()
	}
	if err := tx.Insert(ctx, &rows); err != nil {
		return err
	}
	return mark.save(ctx, tx)
}

// Redact replaces a stored entry's data, so that no replay or repeated request shows the old.
// Apply may use it on any earlier entry, those of its own group included.
func Redact(ctx context.Context, tx *store.Tx, p Partition, seq int64, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	tx.NoteErasure()
	_, err = tx.Exec(ctx, `UPDATE entries SET data = $3 WHERE part = $1 AND seq = $2`, string(p), seq, string(encoded))
	return err
}

// Audit lists what operators did in a partition, newest first, from just before a seq.
func (l *Ledger) Audit(ctx context.Context, p Partition, before int64, limit int) ([]Entry, error) {
	return store.All(ctx, l.store.DB, scanEntry,
		selectEntries+` WHERE part = $1 AND seq < $2 AND actor <> '' ORDER BY seq DESC LIMIT $3`, string(p), before, limit)
}
