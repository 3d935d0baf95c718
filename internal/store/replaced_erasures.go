package store

import (
	"context"
	"encoding/json"
	"slices"
)

// The kinds of entry that record an erasure within an event.
const (
	KindPeopleErased     = "people_erased"
	KindPersonErased     = "roster_person_erased"
	KindSubmissionErased = "submission_erased"
)

// A PastErasure is the audit line of one of those. It names nobody.
type PastErasure struct {
	Part, Kind string
	At         int64
	Data       string
}

func scanErasure(row Row) (e PastErasure, err error) {
	err = row.Scan(&e.Part, &e.Kind, &e.At, &e.Data)
	return e, err
}

// ErasuresToRepeat lists those that a restore has undone, oldest first.
func (db *DB) ErasuresToRepeat(ctx context.Context) ([]PastErasure, error) {
	return All(ctx, db, scanErasure, `SELECT part, kind, at, data FROM erasures_to_repeat ORDER BY at`)
}

// Repeated takes an erasure off that list.
func (db *DB) Repeated(ctx context.Context, e PastErasure) error {
	_, err := db.WriteOne(ctx, `DELETE FROM erasures_to_repeat WHERE part = $1 AND kind = $2 AND at = $3 AND data = $4`, e.Part, e.Kind, e.At, e.Data)
	return err
}

// erasures is what a database knows of those in its events.
type erasures struct {
	made []PastErasure
	// imports has the partition of each import of a roster, by its entry's id.
	imports map[string]string
}

func readErasures(ctx context.Context, q Querier) (e erasures, err error) {
	e.made, err = All(ctx, q, scanErasure, `SELECT part, kind, at, data FROM entries WHERE actor <> '' AND kind = ANY($1)`,
		[]string{KindPeopleErased, KindPersonErased, KindSubmissionErased})
	if err == nil {
		e.imports, err = Map[string, string](ctx, q, `SELECT id, part FROM entries WHERE actor <> '' AND kind = 'roster_imported'`)
	}
	return e, err
}

// carry lists the erasures that the restored database lacks, for the server to repeat when it starts.
func (e erasures) carry(ctx context.Context, tx *Tx) error {
	restored, err := readErasures(ctx, tx)
	if err != nil {
		return err
	}
	// An import that only the backup has may have given an erased person's number to someone else.
	renumbered := map[string]bool{}
	for id, part := range restored.imports {
		renumbered[part] = renumbered[part] || e.imports[id] != part
	}
	var inserts []boundStatement
	for _, made := range e.made {
		if !slices.Contains(restored.made, made) && (made.Kind != KindPersonErased || !renumbered[made.Part]) {
			inserts = append(inserts, statement(`INSERT INTO erasures_to_repeat (part, kind, at, data) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
				made.Part, made.Kind, made.At, made.Data))
		}
	}
	return execAll(ctx, tx, inserts...)
}

// undeleted names the events, such as "contest 3", that were deleted after the backup and are now back.
// They stay, since a restore may be meant for just that.
func (r *replaced) undeleted(ctx context.Context, tx *Tx) ([]string, error) {
	return All(ctx, tx, Value[string], `SELECT replace(name, ':', ' ') FROM partitions WHERE name = ANY($1) ORDER BY name`, r.deleted)
}

func readDeleted(ctx context.Context, q Querier) ([]string, error) {
	return All(ctx, q, func(row Row) (string, error) {
		var event struct {
			Kind string
			ID   json.Number
		}
		data, err := Value[string](row)
		if err == nil {
			err = json.Unmarshal([]byte(data), &event)
		}
		return event.Kind + ":" + string(event.ID), err
	}, `SELECT data FROM entries WHERE part = 'deletions'`)
}
