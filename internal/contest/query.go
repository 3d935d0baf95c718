package contest

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// A query is SQL that is put together from fixed pieces. Values are only ever bound.
type query struct {
	sql  string
	args []any
}

// sql starts a query. Each ? in the text stands for the next value.
func sql(text string, values ...any) query { return query{}.add(text, values...) }

// add returns the query with another piece, and leaves the original as it was.
func (q query) add(text string, values ...any) query {
	q.args = slices.Clip(q.args)
	for _, value := range values {
		q.args = append(q.args, value)
		text = strings.Replace(text, "?", "$"+strconv.Itoa(len(q.args)), 1)
	}
	q.sql += " " + text
	return q
}

func (q query) addIf(wanted bool, text string, values ...any) query {
	if !wanted {
		return q
	}
	return q.add(text, values...)
}

func (q query) within(page event.Page) query {
	return q.add(`LIMIT ? OFFSET ?`, page.Limit, page.Offset)
}

func (q query) each(ctx context.Context, from store.Querier, visit func(store.Row) error) error {
	return from.Each(ctx, visit, q.sql, q.args...)
}

func (q query) row(ctx context.Context, from store.Querier) store.Row {
	return from.Row(ctx, q.sql, q.args...)
}

func (q query) count(ctx context.Context, from store.Querier) (int64, error) {
	return store.Value[int64](q.row(ctx, from))
}

func (q query) exists(ctx context.Context, from store.Querier) (bool, error) {
	return store.Value[bool](from.Row(ctx, `SELECT EXISTS (`+q.sql+`)`, q.args...))
}

// columnOf collects the rows of a query for one value.
func columnOf[T any](ctx context.Context, from store.Querier, q query) ([]T, error) {
	return store.All(ctx, from, store.Value[T], q.sql, q.args...)
}

// counts collects rows of an id and a count.
func (q query) counts(ctx context.Context, from store.Querier) (map[int64]int64, error) {
	return store.Map[int64, int64](ctx, from, q.sql, q.args...)
}
