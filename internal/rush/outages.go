package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// reasonOutage marks, in the history, an extension that nobody asked for.
const reasonOutage = "outage"

// An Outage is a time in which a rush could take no write, and its clocks stood still.
type Outage struct {
	BeganAt event.Time `json:"began_at"`
	EndedAt event.Time `json:"ended_at"`
	Seconds int64      `json:"seconds"`
}

// Outages gives a page of a rush's outages, newest first, and how many there were.
func (s *Service) Outages(ctx context.Context, id int64, page event.Page) ([]Outage, int, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return nil, 0, err
	}
	return event.ReadPage(ctx, s.db, page, func(row store.Row) (o Outage, err error) {
		err = row.Scan(&o.BeganAt, &o.EndedAt, &o.Seconds)
		return o, err
	}, `SELECT count(*) FROM rush_outages WHERE rush = $1`,
		`SELECT began_at, ended_at, (ended_at - began_at + 500) / 1000 FROM rush_outages WHERE rush = $1 ORDER BY ended_at DESC`, id)
}

// A clock is what a rush keeps of its heartbeat and its outages. The migration describes each column.
type clock struct {
	BeatingSince    int64 `json:"beating_since"`
	StoppedMillis   int64 `json:"stopped_millis"`
	OutageBeganAt   int64 `json:"outage_began_at"`
	UnextendedUntil int64 `json:"unextended_until"`
}

type clockChange struct {
	Clock clock `json:"clock"`
}

func (g *group) addClockChange(ctx context.Context, tx *store.Tx, entry ledger.Entry) error {
	change, err := ledger.Decode[clockChange](entry)
	g.rush.clock = change.Clock
	if err != nil || entry.Kind != kindOutageEnded {
		return err
	}
	return tx.ExecOne(ctx, `INSERT INTO rush_outages (rush, began_at, ended_at) VALUES ($1, $2, $3)`,
		g.rush.ID, change.Clock.OutageBeganAt, change.Clock.BeatingSince)
}

// addExtension also notes how far the extending has come, since a group may end at any entry.
func (g *group) addExtension(entry ledger.Entry) error {
	change, err := ledger.Decode[holdChange](entry)
	g.rush.clock.UnextendedUntil = change.Was
	g.holds.change(entry, change)
	change.Reason = reasonOutage
	g.holds.addEvent(&g.rush, entry.Kind, entry, change)
	return err
}
