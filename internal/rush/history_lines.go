package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/store"
)

// A historyLine is a row of rush_events. One without a hold may name a plate or a person.
type historyLine struct {
	kind                          string
	at, hold, plate, expires      int64
	person, reference, reason, by string
	amount                        money.Text
	changes                       string
}

func newEventRows() store.Rows {
	return store.Rows{Table: "rush_events", Columns: []string{
		"rush", "id", "kind", "at", "hold", "plate", "expires_at", "person", "reference", "reason", "actor", "amount", "changes",
	}}
}

// addLine gives a line the rush's next number.
func (r *rushRow) addLine(rows *store.Rows, l historyLine) {
	r.lastEvent++
	rows.Add(r.ID, r.lastEvent, l.kind, l.at, l.hold, l.plate, l.expires, l.person, l.reference, l.reason, l.by, string(l.amount), l.changes)
}

// addHistory adds lines for what an edit did, and tells of them. A draft has no history, since its plates may yet be cleared.
func (e *editor) addHistory(ctx context.Context, lines ...historyLine) error {
	r, err := readRush(ctx, e.Tx, e.rush.ID)
	if err != nil || r.State == event.Draft {
		return err
	}
	rows, before := newEventRows(), r.lastEvent
	for _, line := range lines {
		line.at, line.by = e.now.UnixMilli(), e.actor
		r.addLine(&rows, line)
	}
	if err := e.Tx.Insert(ctx, &rows); err != nil {
		return err
	}
	if err := e.Tx.ExecOne(ctx, `UPDATE rushes SET last_event = $2 WHERE id = $1`, r.ID, r.lastEvent); err != nil {
		return err
	}
	return tell(ctx, e.Tx, e.mailer, r.ID, before, nil)
}
