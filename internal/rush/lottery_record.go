package rush

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/lottery"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// A draw is a lottery as of some progress. After the freeze, the same progress means the same draw.
type draw struct {
	of     Lottery
	record lottery.Record
	// These follow record.Tickets.
	tickets []lottery.Ticket
	people  []string
}

// readDraw is the only reader of the secret, and leaves it and the choices in SQL until the freeze.
func readDraw(ctx context.Context, tx *store.Tx, r rushRow) (*draw, error) {
	d := &draw{of: r.Lottery, record: lottery.Record{
		Phase: r.Lottery.Phase, Commitment: r.Lottery.Commitment, BeaconSource: r.BeaconSource, Tickets: []int64{},
	}}
	record := &d.record
	if r.BeaconSource == lottery.Drand {
		record.BeaconURL = lottery.DrandURL(lottery.DrandRound(r.OpensAt.In(time.UTC)))
	}
	if record.Phase == lottery.TakingTickets {
		return d, d.readTickets(ctx, tx, r.ID, `CASE WHEN `+barredTicket+` THEN 'passed_over' ELSE status END, '', FALSE`)
	}
	var plates []byte
	err := tx.Row(ctx, `SELECT secret, beacon, plates FROM rush_lotteries WHERE rush = $1`, r.ID).Scan(&record.Secret, &record.Beacon, &plates)
	if err != nil {
		return nil, err
	}
	if err := d.readTickets(ctx, tx, r.ID, `status, choices, only_choices`); err != nil {
		return nil, err
	}
	if record.Phase != lottery.AwaitingBeacon {
		record.Seed = new(lottery.Seed(*record.Secret, record.Tickets, record.Beacon))
		record.Order = lottery.Order(*record.Seed, record.Tickets)
	}
	return d, json.Unmarshal(plates, &record.Plates)
}

func (d *draw) readTickets(ctx context.Context, tx *store.Tx, id int64, statusAndChoices string) error {
	return tx.Each(ctx, func(row store.Row) (err error) {
		var t lottery.Ticket
		var person, choices string
		if err := row.Scan(&t.Number, &person, &t.Plate, &t.Status, &choices, &t.OnlyChoices); err != nil {
			return err
		}
		t.Choices, err = lottery.ParseChoices(choices)
		d.record.Tickets, d.tickets, d.people = append(d.record.Tickets, t.Number), append(d.tickets, t), append(d.people, person)
		return err
	}, `SELECT number, person, plate, `+statusAndChoices+` FROM rush_tickets WHERE rush = $1 ORDER BY number`, id)
}

// Past this many rushes, reading one's draw drops another's.
const maxDraws = 4

// draws keeps the crowd that checks a lottery off SQL. They are read one at a time, since each may be large.
type draws struct {
	reading sync.Mutex

	mu     sync.Mutex
	byRush map[int64]*draw
}

func (ds *draws) find(r rushRow) *draw {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if d := ds.byRush[r.ID]; d != nil && d.of == r.Lottery && d.of.Phase != lottery.TakingTickets {
		return d
	}
	return nil
}

func (ds *draws) keep(id int64, d *draw) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if ds.byRush == nil || ds.byRush[id] == nil && len(ds.byRush) == maxDraws {
		ds.byRush = map[int64]*draw{}
	}
	ds.byRush[id] = d
}

func (s *Service) currentDraw(ctx context.Context, id int64) (*draw, error) {
	r, err := readRush(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	if r.State == event.Draft || r.Lottery.Phase == "" {
		return nil, ErrNoLottery
	}
	if d := s.draws.find(r); d != nil {
		return d, nil
	}
	s.draws.reading.Lock()
	defer s.draws.reading.Unlock()
	d, err := event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (*draw, error) {
		if d := s.draws.find(r); d != nil {
			return d, nil
		}
		return readDraw(ctx, tx, r)
	})
	if err == nil {
		s.draws.keep(id, d)
	}
	return d, err
}

// Lottery gives the public record.
func (s *Service) Lottery(ctx context.Context, id int64) (lottery.Record, error) {
	d, err := s.currentDraw(ctx, id)
	if err != nil {
		return lottery.Record{}, err
	}
	record := d.record
	record.Cancelled, err = store.All(ctx, s.db, store.Value[int64], `SELECT t.number FROM rush_holds h
		JOIN rush_tickets t ON t.rush = h.rush AND t.person = h.person AND t.hold = h.id
		WHERE h.rush = $1 AND h.`+hasEnded+` AND h.state IN ('cancelled', 'rejected')`, id)
	if err != nil {
		return record, err
	}
	slices.Sort(record.Cancelled)
	record.Log, err = store.All(ctx, s.db, scanLine, `SELECT at, kind, detail FROM rush_lottery_log WHERE rush = $1 ORDER BY id`, id)
	if err != nil || record.Order != nil {
		return record, err
	}
	restore, err := unloggedRestore(ctx, s.db, id)
	record.Log = append(record.Log, restore...)
	return record, err
}

func scanLine(row store.Row) (line lottery.Line, err error) {
	var at event.Time
	err = row.Scan(&at, &line.Type, &line.Detail)
	line.At = at.In(time.UTC)
	return line, err
}

// unloggedRestore gives the site's last restore from a backup, if that came after the lottery was published.
func unloggedRestore(ctx context.Context, q store.Querier, id int64) ([]lottery.Line, error) {
	return store.All(ctx, q, scanLine, `SELECT restored_at, '`+lottery.Restored+`', '' FROM site_history WHERE restored_at >
		(SELECT max(at) FROM rush_lottery_log WHERE rush = $1 AND kind IN ($2, $3))`, id, lottery.Published, lottery.Restored)
}

// ExportLottery has a row for each ticket, and is public.
func (s *Service) ExportLottery(ctx context.Context, id int64) (event.Export, error) {
	d, err := s.currentDraw(ctx, id)
	return event.Export{Header: lottery.Header, Rows: func(w sheet.Writer) error { return d.record.WriteTickets(w, d.tickets) }}, err
}
