package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// RowsPerStep is small, since a row changes a page of each of its indexes while it holds SQLite's one writer.
	RowsPerStep = 200
	// A reader finds this many rows at a time, so that no write has to search.
	rowsPerSearch = 50_000
)

// A Change deletes or updates any number of rows, a step at a time, so that other writes go on meanwhile.
// It is not atomic, and may be run again after a failure.
type Change struct {
	Table, Where string
	// Set is what follows that word in an UPDATE, and must make Where false. Without it the rows are deleted.
	Set string
	// Step, if set, replaces RowsPerStep.
	Step int
}

// A rowAddress is how a database names one version of one row.
type rowAddress struct {
	// column reads it as text, hint follows the table's name, and among tests it against a list of such texts.
	column, hint, among string
}

func (db *DB) rowAddress() rowAddress {
	if db.IsSQLite() {
		return rowAddress{`CAST(rowid AS TEXT)`, ` NOT INDEXED`, `rowid IN (SELECT CAST(value AS INTEGER) FROM json_each($%d))`}
	}
	return rowAddress{`CAST(ctid AS TEXT)`, ``, `ctid = ANY(CAST(CAST($%d AS TEXT[]) AS TID[]))`}
}

func (c Change) statement(hint string) string {
	if c.Set == "" {
		return `DELETE FROM ` + c.Table + hint + ` WHERE (` + c.Where + `)`
	}
	return `UPDATE ` + c.Table + hint + ` SET ` + c.Set + ` WHERE (` + c.Where + `)`
}

// ApplyAtOnce is for rows that are known to be few.
func (c Change) ApplyAtOnce(ctx context.Context, tx *Tx, args ...any) error {
	tx.NoteErasure()
	_, err := tx.Exec(ctx, c.statement(""), args...)
	return err
}

// Apply returns when no row matches any more.
func (c Change) Apply(ctx context.Context, db *DB, args ...any) error {
	address := db.rowAddress()
	statement := c.statement(address.hint) + ` AND ` + fmt.Sprintf(address.among, len(args)+1)
	for {
		rows, err := All(ctx, db, Value[string], fmt.Sprintf(`SELECT %s FROM %s WHERE %s LIMIT %d`, address.column, c.Table, c.Where, rowsPerSearch), args...)
		if err != nil || len(rows) == 0 {
			return err
		}
		err = inSteps(ctx, db, rows, cmp.Or(c.Step, RowsPerStep), func(tx *Tx, step []string) error {
			_, err := tx.Exec(ctx, statement, append(slices.Clip(args), step)...)
			return err
		})
		if err != nil {
			return fmt.Errorf("change %s: %w", c.Table, err)
		}
	}
}

// A Rewrite is a Change of one text column that SQL cannot compute.
type Rewrite struct {
	Table, Column, Where string
	// Edit must leave its own results as they are.
	Edit func(string) string
}

var errEnough = errors.New("enough rows for now")

// Apply returns when Edit would change no row that matches.
func (r Rewrite) Apply(ctx context.Context, db *DB, args ...any) error {
	type edited struct{ row, from, to string }
	address := db.rowAddress()
	statement := fmt.Sprintf(`UPDATE %s%s SET %s = $3 WHERE %s AND %[3]s = $2`, r.Table, address.hint, r.Column, fmt.Sprintf(address.among, 1))
	for {
		var edits []edited
		err := db.Each(ctx, func(row Row) error {
			var e edited
			err := row.Scan(&e.row, &e.from)
			if e.to = r.Edit(e.from); e.to != e.from {
				edits = append(edits, e)
			}
			if len(edits) == rowsPerSearch {
				return errEnough
			}
			return err
		}, fmt.Sprintf(`SELECT %s, %s FROM %s WHERE %s`, address.column, r.Column, r.Table, r.Where), args...)
		if err != nil && !errors.Is(err, errEnough) || len(edits) == 0 {
			return err
		}
		err = inSteps(ctx, db, edits, RowsPerStep/2, func(tx *Tx, step []edited) error {
			for _, e := range step {
				if _, err := tx.Exec(ctx, statement, []string{e.row}, e.from, e.to); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("rewrite %s: %w", r.Table, err)
		}
	}
}

// inSteps has the file searched for stray copies once, after the last step.
func inSteps[T any](ctx context.Context, db *DB, rows []T, size int, change func(*Tx, []T) error) error {
	defer db.erased.Store(true)
	for step := range slices.Chunk(rows, size) {
		if err := db.WriteGently(ctx, func(tx *Tx) error { return change(tx, step) }); err != nil {
			return err
		}
	}
	return nil
}

// WriteGently is Write for one step of many. It then rests for as long as it took, which leaves most
// of the time to other writes, and more the busier they are.
func (db *DB) WriteGently(ctx context.Context, change func(tx *Tx) error) error {
	started := time.Now()
	if err := db.Write(ctx, change); err != nil {
		return err
	}
	Sleep(ctx, time.Since(started))
	return ctx.Err()
}
