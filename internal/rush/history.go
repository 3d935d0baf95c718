package rush

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// An Event is a line of the history, and the body of a webhook. One about a plate or a waiter has no HoldID.
type Event struct {
	ID        int64      `json:"id"`
	Type      string     `json:"type"`
	At        event.Time `json:"at"`
	RushID    int64      `json:"rush_id"`
	HoldID    int64      `json:"hold_id"`
	Plate     string     `json:"plate"`
	Person    string     `json:"person"`
	Name      string     `json:"name"`
	ExpiresAt event.Time `json:"expires_at,omitempty"`
	Reference string     `json:"reference,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	By        string     `json:"by,omitempty"`
	// Amount is the deposit's in a line about one, and otherwise the hold's. Due is the hold's where they differ.
	Amount      money.Text     `json:"amount,omitempty"`
	Due         money.Text     `json:"due,omitempty"`
	Currency    money.Currency `json:"currency,omitempty"`
	PaymentCode string         `json:"payment_code,omitempty"`
	// Changes are the event.Changes of a corrected plate.
	Changes json.RawMessage `json:"changes,omitempty"`
}

const selectEvents = `SELECT e.id, e.kind, e.at, e.rush, e.hold, coalesce(p.label, ''), coalesce(h.person, e.person),
	e.expires_at, e.reference, e.reason, e.actor, e.amount, coalesce(h.amount, ''), coalesce(h.payment_code, ''), e.changes,
	(SELECT currency FROM rushes WHERE id = $1)
	FROM rush_events e LEFT JOIN rush_holds h ON h.rush = e.rush AND h.id = e.hold
	LEFT JOIN rush_plates p ON p.rush = e.rush AND p.id = coalesce(h.plate, e.plate) WHERE e.rush = $1`

func scanEvent(row store.Row) (e Event, err error) {
	var changes string
	err = row.Scan(&e.ID, &e.Type, &e.At, &e.RushID, &e.HoldID, &e.Plate, &e.Person, &e.ExpiresAt, &e.Reference, &e.Reason, &e.By,
		&e.Amount, &e.Due, &e.PaymentCode, &changes, &e.Currency)
	if e.Amount = cmp.Or(e.Amount, e.Due); e.Amount == e.Due {
		e.Due = ""
	}
	if changes != "" {
		e.Changes = json.RawMessage(changes)
	}
	e.Type = strings.Replace(e.Type, "_", ".", 1)
	return e, err
}

// events reads events by their ids. The order is ASC or DESC.
func (s *Service) events(ctx context.Context, id int64, ids []int64, order string) ([]Event, error) {
	events, err := store.All(ctx, s.db, scanEvent, selectEvents+` AND e.id = ANY($2) ORDER BY e.id `+order, id, ids)
	if err != nil {
		return nil, err
	}
	var names participant.Names
	for i := range events {
		names.Person(&events[i].Person, &events[i].Name)
		names.Actor(&events[i].By)
	}
	return events, names.Fill(ctx, s.db, Partition(id))
}

// selectedEvents reads the events whose ids a query selects from the rush $1.
func (s *Service) selectedEvents(ctx context.Context, id int64, order, query string, args ...any) ([]Event, error) {
	ids, err := store.All(ctx, s.db, store.Value[int64], query, append([]any{id}, args...)...)
	if err != nil {
		return nil, err
	}
	return s.events(ctx, id, ids, order)
}

// History gives a page of what happened to the holds that match, newest first, and how much there is.
func (s *Service) History(ctx context.Context, id int64, filter Filter, page event.Page) ([]Event, int, error) {
	conditions, args, err := s.where(ctx, id, filter)
	if err != nil {
		return nil, 0, err
	}
	from := ` FROM rush_events WHERE rush = $1`
	ofHolds := `hold IN (SELECT id FROM rush_holds WHERE rush = $1` + conditions + `)`
	if filter.Hold != 0 || filter.State != "" {
		from += ` AND ` + ofHolds
	} else if conditions != "" {
		from += ` AND (` + ofHolds + ` OR hold = 0` + conditions + `)` // a line without a hold has its own plate and person
	}
	ids, total, err := event.ReadPage(ctx, s.db, page, store.Value[int64], `SELECT count(*)`+from, `SELECT id`+from+` ORDER BY id DESC`, args...)
	if err != nil {
		return nil, 0, err
	}
	events, err := s.events(ctx, id, ids, "DESC")
	return events, total, err
}

// ExportHistory has a row for each event, oldest first.
func (s *Service) ExportHistory(ctx context.Context, id int64) (event.Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone := r.Zone()
	header := []string{"id", "at", "type", "hold_id", "plate", "person", "name", "expires_at", "reference", "reason", "by", "amount", "changes"}
	return event.ExportInPages(header, func(last Event) ([]Event, error) {
		// A restore leaves a gap in the ids.
		return s.selectedEvents(ctx, id, "ASC", `SELECT id FROM rush_events WHERE rush = $1 AND id > $2 AND id <= $3 ORDER BY id LIMIT $4`,
			last.ID, r.lastEvent, exportPageSize)
	}, func(e Event) []any {
		return []any{e.ID, e.At.In(zone), e.Type, e.HoldID, e.Plate, e.Person, e.Name, e.ExpiresAt.In(zone), e.Reference, e.Reason, e.By,
			sheet.Decimal(e.Amount), string(e.Changes)}
	}), err
}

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
