package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
)

// ErrNoRows is what scanning a Row returns when the query matched nothing.
var ErrNoRows = sql.ErrNoRows

// OrMissing gives another error, or nil, in place of ErrNoRows.
func OrMissing(err, missing error) error {
	if errors.Is(err, ErrNoRows) {
		return missing
	}
	return err
}

// A Querier reads, from the DB or inside a Tx.
type Querier interface {
	// Row runs a query for a single row.
	Row(ctx context.Context, query string, args ...any) Row
	// Each streams a query's rows to visit.
	Each(ctx context.Context, visit func(Row) error, query string, args ...any) error
}

// A Row is one row of a result.
type Row interface {
	Scan(into ...any) error
}

// All collects a query's rows. The slice is never nil, so it encodes as a JSON array.
func All[T any](ctx context.Context, q Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	all := []T{}
	err := q.Each(ctx, func(row Row) error {
		item, err := scan(row)
		all = append(all, item)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Value scans a row of one column.
func Value[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// Map collects the rows of a query that selects a key and its value.
func Map[K comparable, V any](ctx context.Context, q Querier, query string, args ...any) (map[K]V, error) {
	return MapInto(ctx, q, query, func(key *K, value *V) []any { return []any{key, value} }, args...)
}

// MapInto collects a query's rows, each scanned into the fields that targets names.
func MapInto[K comparable, V any](ctx context.Context, q Querier, query string, targets func(*K, *V) []any, args ...any) (map[K]V, error) {
	all := map[K]V{}
	return all, q.Each(ctx, func(row Row) error {
		var key K
		var value V
		err := row.Scan(targets(&key, &value)...)
		all[key] = value
		return err
	}, query, args...)
}

type querier struct {
	conn interface {
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
		QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
	}
	dialect dialect
}

func (q querier) Row(ctx context.Context, query string, args ...any) Row {
	query, args = q.prepare(ctx, query, args)
	return q.conn.QueryRowContext(ctx, query, args...)
}

func (q querier) Each(ctx context.Context, visit func(Row) error, query string, args ...any) error {
	query, args = q.prepare(ctx, query, args)
	rows, err := q.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (q querier) prepare(ctx context.Context, query string, args []any) (string, []any) {
	countQuery(ctx)
	return q.dialect.translate(query, args)
}

type queryCounterKey struct{}

// CountQueries counts the statements run under the returned context.
func CountQueries(ctx context.Context) (context.Context, *atomic.Int64) {
	count := new(atomic.Int64)
	return context.WithValue(ctx, queryCounterKey{}, count), count
}

func countQuery(ctx context.Context) {
	if count, ok := ctx.Value(queryCounterKey{}).(*atomic.Int64); ok {
		count.Add(1)
	}
}
