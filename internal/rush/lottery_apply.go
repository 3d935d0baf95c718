package rush

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/outbox"
	"hubbub/internal/store"
)

// The kinds of entry whose data is a ticketChange.
const (
	kindTicketTaken     = "ticket_taken"
	kindTicketChanged   = "ticket_changed"
	kindTicketWithdrawn = "ticket_withdrawn"
)

// kindTicketsDealt has a dealStep for its data. The step's holds and waits are the entries before it.
const kindTicketsDealt = "tickets_dealt"

// A ticketChange is a ticket as an entry left it, and the new demand for the plates that it has or had.
type ticketChange struct {
	Ticket      int64           `json:"ticket"`
	Person      string          `json:"person"`
	Address     string          `json:"address"`
	Status      lottery.Status  `json:"status"`
	Choices     string          `json:"choices"`
	OnlyChoices bool            `json:"only_choices"`
	Demand      map[int]int64   `json:"demand"`
	Lottery     LotteryProgress `json:"lottery"`

	kind string
	at   time.Time
}

// A turn is what one place of the order is given.
type turn struct {
	Place  int64          `json:"place"`
	Ticket int64          `json:"ticket"`
	Person string         `json:"person"`
	Status lottery.Status `json:"status"`
	Plate  int            `json:"plate,omitempty"`
	Hold   int64          `json:"hold,omitempty"`
}

type dealStep struct {
	Turns   []turn          `json:"turns"`
	Lottery LotteryProgress `json:"lottery"`
}

// lotteryWrites gather what a group does to a lottery. The zero value is ready.
type lotteryWrites struct {
	progress LotteryProgress
	tickets  []ticketChange
	turns    []turn
	log      []lottery.Line
}

func (w *lotteryWrites) addStep(entry ledger.Entry) error {
	step, err := ledger.Decode[dealStep](entry)
	w.progress, w.turns = step.Lottery, append(w.turns, step.Turns...)
	if w.progress.Phase == lottery.Done {
		w.log = append(w.log, lottery.Line{At: entry.At, Type: lottery.Finished})
	}
	return err
}

// logState puts a change of state in the public log. A close matters after the deal too, since it ends every wait.
func (w *lotteryWrites) logState(r rushRow, entry ledger.Entry, next event.State) {
	line := lottery.Line{At: entry.At}
	switch {
	case r.Lottery.Phase == "":
		return
	case r.State == event.Draft:
		line.Type = lottery.Published
	case next == event.Paused:
		line.Type = lottery.Paused
	case next == event.Closed:
		line.Type = lottery.Closed
	case r.State == event.Paused || r.State == event.Closed:
		line.Type = lottery.Resumed
	default:
		return
	}
	w.log = append(w.log, line)
}

func (w *lotteryWrites) save(ctx context.Context, tx *store.Tx, id int64) error {
	if err := logLottery(ctx, tx, id, w.log...); err != nil || w.progress.Phase == "" {
		return err
	}
	newest, err := w.saveTickets(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := w.saveTurns(ctx, tx, id); err != nil {
		return err
	}
	return tx.ExecOne(ctx, `UPDATE rushes SET lottery_phase = $2, tickets = $3, tickets_withdrawn = $4, tickets_dealt = $5,
		ticket_number = greatest(ticket_number, $6) WHERE id = $1`,
		id, string(w.progress.Phase), w.progress.Tickets, w.progress.Withdrawn, w.progress.Dealt, newest)
}

func (w *lotteryWrites) saveTickets(ctx context.Context, tx *store.Tx, id int64) (newest int64, err error) {
	latest, demand := map[int64]ticketChange{}, map[int]int64{}
	for _, change := range w.tickets {
		latest[change.Ticket], newest = change, max(newest, change.Ticket)
		maps.Copy(demand, change.Demand)
		fields := outbox.Fields{"ticket": change.Ticket, "person": change.Person}
		if err := announce(ctx, tx, id, strings.Replace(change.kind, "_", ".", 1), change.at, fields); err != nil {
			return 0, err
		}
	}
	tickets := store.Rows{
		Table: "rush_tickets", Columns: []string{"rush", "number", "person", "choices", "only_choices", "status"},
		OnConflict: "ON CONFLICT (rush, number) DO UPDATE SET choices = excluded.choices, only_choices = excluded.only_choices, status = excluded.status",
	}
	for _, t := range latest {
		tickets.Add(id, t.Ticket, t.Person, t.Choices, t.OnlyChoices, string(t.Status))
	}
	wants := store.Upsert("rush_demand", "rush, plate", "wanted")
	for plate, wanted := range demand {
		wants.Add(id, plate, wanted)
	}
	if err := tx.Insert(ctx, &tickets); err != nil {
		return 0, err
	}
	return newest, tx.Insert(ctx, wants)
}

// saveTurns only ever updates: an insert is the one statement for many rows that both databases have.
func (w *lotteryWrites) saveTurns(ctx context.Context, tx *store.Tx, id int64) error {
	rows := store.Rows{
		Table: "rush_tickets", Columns: []string{"rush", "number", "person", "choices", "only_choices", "status", "place", "plate", "hold"},
		OnConflict: "ON CONFLICT (rush, number) DO UPDATE SET status = excluded.status, place = excluded.place, plate = excluded.plate, hold = excluded.hold",
	}
	for _, t := range w.turns {
		rows.Add(id, t.Ticket, t.Person, "", false, string(t.Status), t.Place, t.Plate, t.Hold)
	}
	return tx.Insert(ctx, &rows)
}

// logLottery adds lines to the public log, and tells the webhook of each.
func logLottery(ctx context.Context, tx *store.Tx, id int64, lines ...lottery.Line) error {
	for _, line := range lines {
		err := tx.ExecOne(ctx, `INSERT INTO rush_lottery_log (rush, id, at, kind, detail)
			VALUES ($1, (SELECT coalesce(max(id), 0) + 1 FROM rush_lottery_log WHERE rush = $1), $2, $3, $4)`,
			id, line.At.UnixMilli(), line.Type, line.Detail)
		if err == nil {
			err = announce(ctx, tx, id, "lottery."+line.Type, line.At, outbox.Fields{"detail": line.Detail})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tickets loads the tickets and the demand, which scripts need only until the freeze.
func (r *restorer) tickets(ctx context.Context) error {
	load := func(key, query string) error { return r.load.HSetRows(ctx, r.tx, key, query, r.ID) }
	r.load.HSet(keyRush, "choices", 0)
	if err := load(keyRush, `SELECT 'ticket_number', ticket_number FROM rushes WHERE id = $1`); err != nil || r.Lottery.Phase != lottery.TakingTickets {
		return err
	}
	return cmp.Or(
		// Each is spelled as read_ticket in lottery.lua reads it.
		load(keyTickets, `SELECT person, number || ' ' || status || ' ' || choices FROM rush_tickets WHERE rush = $1`),
		load(keyDemand, `SELECT plate, wanted FROM rush_demand WHERE rush = $1 AND wanted > 0`),
		load(keyRush, `SELECT 'choices', CAST(coalesce(sum(wanted), 0) AS BIGINT) FROM rush_demand WHERE rush = $1`),
	)
}
