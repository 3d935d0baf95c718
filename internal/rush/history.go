package rush

import (
	"context"
	"strings"
	"time"

	"hubbub/internal/schedule"
	"hubbub/internal/store"
)

// An Event is one thing that happened to a hold: a line of its history, and the body of a webhook.
type Event struct {
	ID        int64         `json:"id"`
	Type      string        `json:"type"`
	At        schedule.Time `json:"at"`
	RushID    int64         `json:"rush_id"`
	HoldID    int64         `json:"hold_id"`
	Plate     string        `json:"plate"`
	Person    string        `json:"person"`
	Name      string        `json:"name"`
	ExpiresAt schedule.Time `json:"expires_at,omitempty"`
	Reference string        `json:"reference,omitempty"`
	Reason    string        `json:"reason,omitempty"`
	By        string        `json:"by,omitempty"`

	plateID int
}

const selectEvents = `SELECT e.id, e.kind, e.at, e.rush, e.hold, h.plate, h.person, h.name, e.expires_at, e.reference, e.reason, e.actor
	FROM rush_events e JOIN rush_holds h ON h.rush = e.rush AND h.id = e.hold WHERE e.rush = $1`

func scanEvent(row store.Row) (e Event, err error) {
	err = row.Scan(&e.ID, &e.Type, &e.At, &e.RushID, &e.HoldID, &e.plateID, &e.Person, &e.Name, &e.ExpiresAt, &e.Reference, &e.Reason, &e.By)
	e.Type = strings.Replace(e.Type, "_", ".", 1)
	return e, err
}

// events reads events by their ids. The order is ASC or DESC.
func (s *Service) events(ctx context.Context, id int64, ids []int64, order string) ([]Event, error) {
	events, err := store.All(ctx, s.db, scanEvent, selectEvents+` AND e.id = ANY($2) ORDER BY e.id `+order, id, ids)
	if err != nil {
		return nil, err
	}
	plates, err := s.catalogs.current(ctx, id)
	if err != nil {
		return nil, err
	}
	for i, e := range events {
		events[i].Plate = plates.label(e.plateID)
	}
	return events, nil
}

// idsAfter lists a run of events' ids, which have no gaps.
func idsAfter(after, last int64) (ids []int64) {
	for id := after + 1; id <= last; id++ {
		ids = append(ids, id)
	}
	return ids
}

// History gives a page of what happened to the holds that match, newest first, and how much there is.
func (s *Service) History(ctx context.Context, id int64, filter Filter, page Page) ([]Event, int, error) {
	conditions, args, err := s.where(ctx, id, filter)
	if err != nil {
		return nil, 0, err
	}
	from := ` FROM rush_events WHERE rush = $1`
	if conditions != "" {
		from += ` AND hold IN (SELECT id FROM rush_holds WHERE rush = $1` + conditions + `)`
	}
	ids, total, err := readPage(ctx, s.db, page, store.Value[int64], `SELECT count(*)`+from, `SELECT id`+from+` ORDER BY id DESC`, args...)
	if err != nil {
		return nil, 0, err
	}
	events, err := s.events(ctx, id, ids, "DESC")
	return events, total, err
}

// ExportHistory has a row for each event, oldest first.
func (s *Service) ExportHistory(ctx context.Context, id int64) (Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone := r.Zone()
	return Export{
		Header: []string{"id", "at", "type", "hold_id", "plate", "person", "name", "expires_at", "reference", "reason", "by"},
		Rows: exportPages(func(after int64) (rows [][]any, last int64, err error) {
			events, err := s.events(ctx, id, idsAfter(after, min(r.lastEvent, after+exportPageSize)), "ASC")
			for _, e := range events {
				rows, last = append(rows, []any{
					e.ID, e.At.In(zone), e.Type, e.HoldID, e.Plate, e.Person, e.Name, e.ExpiresAt.In(zone), e.Reference, e.Reason, e.By,
				}), e.ID
			}
			return rows, last, err
		}),
	}, err
}

// Activity is how much happened in each step of time.
type Activity struct {
	StepSeconds int64   `json:"step_seconds"`
	Points      []Point `json:"points"`
}

// A Point counts the step that starts At.
type Point struct {
	At     schedule.Time `json:"at"`
	Claims int64         `json:"claims"`
	Sales  int64         `json:"sales"`
	Ended  int64         `json:"ended"`
}

const maxPoints = 300

// stepFor picks the shortest round step that covers a span in maxPoints.
func stepFor(span time.Duration) time.Duration {
	for _, step := range []time.Duration{time.Second, 5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 6 * time.Hour} {
		if span/step < maxPoints-1 {
			return step
		}
	}
	const day = 24 * time.Hour
	days := int64(span/day)/(maxPoints-1) + 1
	return time.Duration(days) * day
}

// Activity counts claims, sales and ended holds over the rush's whole life.
func (s *Service) Activity(ctx context.Context, id int64) (activity Activity, err error) {
	err = s.db.Snapshot(ctx, func(tx *store.Tx) error {
		r, err := readRush(ctx, tx, id)
		if err != nil {
			return err
		}
		span, err := store.Value[int64](tx.Row(ctx,
			`SELECT coalesce(max(at) - min(at), 0) FROM rush_events WHERE rush = $1 AND id IN (1, $2)`, id, r.lastEvent))
		if err != nil {
			return err
		}
		step := stepFor(time.Duration(span) * time.Millisecond)
		activity.StepSeconds = int64(step.Seconds())
		activity.Points, err = store.All(ctx, tx, func(row store.Row) (p Point, err error) {
			err = row.Scan(&p.At, &p.Claims, &p.Sales, &p.Ended)
			return p, err
		}, `SELECT at / $2 * $2, count(*) FILTER (WHERE kind = 'hold_created'),
				count(*) FILTER (WHERE kind IN ('sale_completed', 'sale_completed_late')),
				count(*) FILTER (WHERE kind IN ('hold_expired', 'hold_released', 'hold_rejected', 'hold_cancelled', 'sale_cancelled'))
			FROM rush_events WHERE rush = $1 GROUP BY 1 ORDER BY 1`, id, step.Milliseconds())
		return err
	})
	return activity, err
}
