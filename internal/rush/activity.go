package rush

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// Activity is how much happened in each step of time.
type Activity struct {
	StepSeconds int64   `json:"step_seconds"`
	Points      []Point `json:"points"`
}

// A Point counts the step that starts At.
type Point struct {
	At     event.Time `json:"at"`
	Claims int64      `json:"claims"`
	Sales  int64      `json:"sales"`
	Ended  int64      `json:"ended"`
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
func (s *Service) Activity(ctx context.Context, id int64) (Activity, error) {
	return event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, _ rushRow) (activity Activity, err error) {
		span, err := store.Value[int64](tx.Row(ctx,
			`SELECT coalesce(max(at) - min(at), 0) FROM rush_events WHERE rush = $1 AND id IN (
				(SELECT min(id) FROM rush_events WHERE rush = $1), (SELECT max(id) FROM rush_events WHERE rush = $1))`, id))
		if err != nil {
			return activity, err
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
		return activity, err
	})
}
