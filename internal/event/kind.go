// Package event is what every kind of event has, be it a contest, a rush or a room: settings, a life cycle
// from draft to closed, lists in pages, and imports.
package event

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"time"

	"hubbub/internal/color"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// A Kind is a kind of event. Each event of it is a partition, and a row in its table.
type Kind struct {
	// Name starts the names of the partitions.
	Name string
	// Table has the columns id and state, the Columns of Settings, and the kind's own.
	Table string
}

// Partition names one event's partition.
func (k Kind) Partition(id int64) ledger.Partition { return ledger.Numbered(k.Name, id) }

// An Audience is who reads. Operators also see drafts, hidden results and posts that are not shown.
type Audience bool

// The audiences.
const (
	Public    Audience = false
	Operators Audience = true
)

// Save creates or overwrites an event's state and some of its columns, and keeps the banner that they name.
// It reads their values from the targets into which they are scanned.
func (k Kind) Save(ctx context.Context, tx *store.Tx, id int64, state State, columns string, targets []any) error {
	banner, err := k.bannerOf(ctx, tx, id)
	if err != nil {
		return err
	}
	values := append([]any{id, state}, targets...)
	for i, target := range values {
		if values[i], err = driver.DefaultParameterConverter.ConvertValue(target); err != nil {
			return err
		}
	}
	row := store.Upsert(k.Table, "id", "state, "+columns)
	row.Add(values...)
	if err := tx.Insert(ctx, row); err != nil {
		return err
	}
	return k.followBanner(ctx, tx, id, banner)
}

// Create makes the next event of a kind. What save returns is the answer, also to a repeated request.
func Create[T any](ctx context.Context, l *ledger.Ledger, request ledger.Request, k Kind, save func(tx *store.Tx, id int64) (T, error)) (T, error) {
	return Result[T](l.Create(ctx, request, k.Name, func(tx *store.Tx, id int64) (any, error) { return save(tx, id) }))
}

// Snapshot loads an event, and reads about it, at one committed moment.
func Snapshot[E, T any](ctx context.Context, db *store.DB, id int64,
	load func(context.Context, store.Querier, int64) (E, error), read func(*store.Tx, E) (T, error),
) (found T, err error) {
	err = db.Snapshot(ctx, func(tx *store.Tx) error {
		loaded, err := load(ctx, tx, id)
		if err == nil {
			found, err = read(tx, loaded)
		}
		return err
	})
	return found, err
}

// Topic is one of an event's live topics, whose key is the partition's name and a suffix.
func (k Kind) Topic(l *ledger.Ledger, id int64, suffix string, open func(context.Context, *store.Tx) (realtime.View, error)) realtime.Topic {
	p := k.Partition(id)
	return realtime.Topic{Partition: string(p), Key: string(p) + suffix, Open: func(ctx context.Context) (realtime.View, error) {
		return l.View(ctx, p, func(tx *store.Tx) (realtime.View, error) { return open(ctx, tx) })
	}}
}

// Result decodes the entry of a write that succeeded.
func Result[T any](entry ledger.Entry, err error) (data T, _ error) {
	if err != nil {
		return data, err
	}
	return ledger.Decode[T](entry)
}

// ErrUnchanged rolls back an edit that turned out to be needless.
var ErrUnchanged = errors.New("nothing to change")

// UnlessUnchanged gives an edit's error, or nil in place of ErrUnchanged.
func UnlessUnchanged(err error) error {
	if errors.Is(err, ErrUnchanged) {
		return nil
	}
	return err
}

// Encode is for a domain's own types, which cannot fail to encode.
func Encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

const maxListed = 50

// A Listing is what the front page shows of an event.
type Listing struct {
	ID       int64       `json:"id"`
	State    State       `json:"state"`
	Title    string      `json:"title"`
	OpensAt  Time        `json:"opens_at"`
	ClosesAt Time        `json:"closes_at"`
	TimeZone string      `json:"time_zone"`
	Captcha  string      `json:"captcha"`
	Color    color.Color `json:"color"`
	Banner   Banner      `json:"banner"`
}

// Published lists the newest events that are listed and past their draft, with the closed ones last.
func (k Kind) Published(ctx context.Context, q store.Querier) ([]Listing, error) {
	return k.listings(ctx, q, PublicListSQL)
}

// Drafts lists the newest drafts.
func (k Kind) Drafts(ctx context.Context, q store.Querier) ([]Listing, error) {
	return k.listings(ctx, q, `state = 'draft'`)
}

func (k Kind) listings(ctx context.Context, q store.Querier, condition string) ([]Listing, error) {
	return store.All(ctx, q, func(row store.Row) (l Listing, err error) {
		err = row.Scan(&l.ID, &l.State, &l.Title, &l.OpensAt, &l.ClosesAt, &l.TimeZone, &l.Captcha, &l.Color, &l.Banner)
		schedule := Settings{OpensAt: l.OpensAt, ClosesAt: l.ClosesAt}
		l.State = schedule.StateAt(l.State, time.Now())
		return l, err
	}, `SELECT id, state, title, opens_at, closes_at, time_zone, captcha, color, banner FROM `+k.Table+`
		WHERE `+condition+` ORDER BY state = 'closed', id DESC LIMIT $1`, maxListed)
}
