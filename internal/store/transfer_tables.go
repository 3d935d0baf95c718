package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A table is described by the databases themselves, so that a new one needs no code here.
type table struct {
	name           string
	columns, types []string // the types are PostgreSQL's, since SQLite's are only advice
}

// copyTables fills the target's tables, which are the source's, and compares them with it.
func copyTables(ctx context.Context, from *Tx, target *longTransaction, step func(name string) Progress) (done Copied, err error) {
	tables, err := sharedTables(ctx, from, target.db)
	if err != nil {
		return done, err
	}
	for _, t := range tables {
		rows, err := Value[int64](from.Row(ctx, `SELECT count(*) FROM `+quoted(t.name)))
		if err != nil {
			return done, err
		}
		done.Tables, done.Rows = done.Tables+1, done.Rows+rows
	}
	counting := func(name string) (count func()) {
		progress, rows := step(name), int64(0)
		return func() {
			if rows++; rows%1024 == 1 || rows == done.Rows {
				progress(rows, done.Rows)
			}
		}
	}

	sent, count := make([]digest, len(tables)), counting("Copying")
	err = withoutForeignKeys(ctx, target, func() error {
		for i, t := range tables {
			if sent[i], err = t.copy(ctx, from, target.conn, count); err != nil {
				return fmt.Errorf("table %s: %w", t.name, err)
			}
		}
		return nil
	})
	if err != nil {
		return done, err
	}
	count = counting("Comparing")
	for i, t := range tables {
		if err := t.compare(ctx, target.db, sent[i], count); err != nil {
			return done, err
		}
	}
	return done, nil
}

func (t table) compare(ctx context.Context, target *DB, sent digest, count func()) error {
	var stored digest
	err := target.Each(ctx, func(row Row) error {
		values, err := t.scan(row)
		stored.add(values)
		count()
		return err
	}, t.selectAll())
	if err != nil {
		return fmt.Errorf("table %s: %w", t.name, err)
	}
	if stored != sent {
		return fmt.Errorf("table %s reads back differently from its copy", t.name)
	}
	return nil
}

// sharedTables fails unless both have the same tables and columns, since anything else would be lost.
func sharedTables(ctx context.Context, sqlite, postgres Querier) (tables []table, err error) {
	columns, err := All(ctx, sqlite, Value[string], `SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND substr(t.name, 1, 7) <> 'sqlite_' AND t.name <> 'goose_db_version'`)
	if err != nil {
		return nil, err
	}
	unmatched := map[string]bool{}
	for _, column := range columns {
		unmatched[column] = true
	}
	err = postgres.Each(ctx, func(row Row) error {
		var name, column, sqlType string
		if err := row.Scan(&name, &column, &sqlType); err != nil {
			return err
		}
		if !unmatched[name+"."+column] {
			return fmt.Errorf("the site lacks %s.%s, which its schema should have", name, column)
		}
		delete(unmatched, name+"."+column)
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name})
		}
		t := &tables[len(tables)-1]
		t.columns, t.types = append(t.columns, column), append(t.types, sqlType)
		return nil
	}, `SELECT c.relname, a.attname, a.atttypid::regtype::text FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
		WHERE c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND c.relkind = 'r'
		AND c.relname <> 'goose_db_version' AND a.attnum > 0 AND NOT a.attisdropped
		AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
		ORDER BY c.relname, a.attnum`)
	if err == nil && len(unmatched) > 0 {
		err = fmt.Errorf("the site has %s, which is not Hubbub's and would be lost", slices.Sorted(maps.Keys(unmatched))[0])
	}
	return tables, err
}

// withoutForeignKeys lets tables load in any order. Adding the keys again checks every row.
func withoutForeignKeys(ctx context.Context, target *longTransaction, load func() error) error {
	var drop, add string
	err := target.db.Row(ctx, `SELECT
		coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), ';'), ''),
		coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';'), '')
		FROM pg_constraint WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`).Scan(&drop, &add)
	if err != nil {
		return err
	}
	if _, err := target.conn.Exec(ctx, drop); err != nil {
		return err
	}
	if err := load(); err != nil {
		return err
	}
	_, err = target.conn.Exec(ctx, add)
	return err
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }

func (t table) selectAll() string { return `SELECT ` + t.columnList() + ` FROM ` + quoted(t.name) }

func (t table) columnList() string {
	columns := make([]string, len(t.columns))
	for i, column := range t.columns {
		columns[i] = quoted(column)
	}
	return strings.Join(columns, ", ")
}

// copy streams the table in place of the rows that the migrations put there.
func (t table) copy(ctx context.Context, from *Tx, to *pgx.Conn, count func()) (sent digest, err error) {
	if _, err := to.Exec(ctx, `DELETE FROM `+quoted(t.name)); err != nil {
		return sent, err
	}
	rows, err := from.tx.QueryContext(ctx, t.selectAll())
	if err != nil {
		return sent, err
	}
	defer rows.Close()
	_, err = to.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, err := t.scan(rows)
		sent.add(values)
		count()
		return values, err
	}))
	return sent, errors.Join(err, rows.Err())
}

// scan gives the same values for a row of either database: nil, or an int64, bool, string or []byte.
func (t table) scan(row Row) ([]any, error) {
	cells := make([]any, len(t.types))
	for i, sqlType := range t.types {
		switch sqlType {
		case "bigint", "integer":
			cells[i] = new(sql.Null[int64])
		case "boolean":
			cells[i] = new(sql.Null[bool])
		case "text":
			cells[i] = new(sql.Null[string])
		case "bytea":
			cells[i] = new(sql.Null[[]byte])
		default:
			return nil, fmt.Errorf("column %s is a %s, which the two databases do not share", t.columns[i], sqlType)
		}
	}
	if err := row.Scan(cells...); err != nil {
		return nil, err
	}
	for i, cell := range cells {
		value, err := cell.(driver.Valuer).Value()
		if err != nil {
			return nil, err
		}
		if bytes, ok := value.([]byte); ok && bytes == nil {
			value = []byte{} // SQLite's driver gives that for an empty one, and PostgreSQL's takes it for NULL
		}
		cells[i] = value
	}
	return cells, nil
}

// A digest sums the hashes of rows, so it does not depend on their order.
type digest [2]uint64

func (d *digest) add(values []any) {
	hash := sha256.New()
	for _, value := range values {
		switch value := value.(type) {
		case string:
			_, _ = fmt.Fprintf(hash, "s%d:%s", len(value), value)
		case []byte:
			_, _ = fmt.Fprintf(hash, "b%d:%s", len(value), value)
		default:
			_, _ = fmt.Fprintf(hash, "v%v;", value)
		}
	}
	sum := hash.Sum(nil)
	d[0] += binary.BigEndian.Uint64(sum)
	d[1] += binary.BigEndian.Uint64(sum[8:])
}
