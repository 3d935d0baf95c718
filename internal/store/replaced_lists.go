package store

import (
	"context"
	"strings"
)

// An eventKey names a person or a caller within one event.
type eventKey struct{ part, name string }

// A listed is how someone on a roster, or with a numbered code, gets in. A cancelled code is empty.
type listed struct {
	code   string
	struck bool
}

const (
	// selectListed gives a roster person's own id, which unlike their number is the same in every history.
	selectListed = `SELECT part, 'roster ' || person, code, struck, 'roster:' || number AS id, number FROM roster
		UNION ALL SELECT part, 'code ' || number, coalesce(code, ''), code IS NULL, 'code:' || number, number FROM codes`
	selectPasses = `SELECT part, caller, person FROM passes`
)

func listedByEvent(key *eventKey, l *listed) []any {
	return []any{&key.part, &key.name, &l.code, &l.struck, new(string), new(int64)}
}

func byEvent(key *eventKey, value *string) []any { return []any{&key.part, &key.name, value} }

// carryLists changes and cancels an event's codes again, and strikes the same people off.
func (r *replaced) carryLists(ctx context.Context, tx *Tx, part string) (int64, error) {
	var updates []boundStatement
	err := tx.Each(ctx, func(row Row) error {
		var key eventKey
		var old listed
		var id string
		var number int64
		if err := row.Scan(&key.part, &key.name, &old.code, &old.struck, &id, &number); err != nil {
			return err
		}
		newer, known := r.listed[key]
		if !known || newer.code == old.code && (old.struck || !newer.struck) {
			return nil
		}
		const itsRow = ` WHERE part = $1 AND number = $2`
		if strings.HasPrefix(id, "code:") {
			updates = append(updates, statement(`UPDATE codes SET code = nullif($3, '')`+itsRow, part, number, newer.code))
		} else {
			updates = append(updates, statement(`UPDATE roster SET code = $3, struck = struck OR $4`+itsRow, part, number, newer.code, newer.struck))
		}
		// Whoever waits under the old code is dealt no plate until they show a new one.
		updates = append(updates, statement(`INSERT INTO rush_bars (rush, person, cause)
			SELECT id, CAST($2 AS TEXT), CASE WHEN $3 THEN 'struck' ELSE 'code_changed' END FROM rushes
			WHERE 'rush:' || id = $1 AND ($3 OR EXISTS (SELECT 1 FROM passes WHERE part = $1 AND person = $2))
			ON CONFLICT DO NOTHING`, part, id, newer.struck))
		return nil
	}, `SELECT * FROM (`+selectListed+`) AS listed WHERE part = $1`, part)
	if err != nil {
		return 0, err
	}
	return int64(len(updates)), execAll(ctx, tx, updates...)
}

// keepPassesStillHeld signs out the browsers that showed a code, but for those known to have stayed signed in.
// What they did is the person's, and waits for the code to be entered again.
func (r *replaced) keepPassesStillHeld(ctx context.Context, tx *Tx, lastWrites map[string]int64) error {
	passes, err := MapInto(ctx, tx, selectPasses, byEvent)
	if err != nil {
		return err
	}
	ended := map[string][]string{}
	for pass, person := range passes {
		if r.passes[pass] != person || r.lastWrites[pass.part] < lastWrites[pass.part] {
			ended[pass.part] = append(ended[pass.part], pass.name)
		}
	}
	for part, callers := range ended {
		if _, err := tx.Exec(ctx, `DELETE FROM passes WHERE part = $1 AND caller = ANY($2)`, part, callers); err != nil {
			return err
		}
	}
	return nil
}
