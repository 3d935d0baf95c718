package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A Counter hands out numbers that the outside sees, so a restore must not take it back.
//
// Nothing but the clock is shared by all that was ever restored from one backup. So a restored counter
// goes on from its owner's age times a pace that the counter does not keep up for long. The owner is
// a contest or rush where it can be, which keeps numbers short, and starts new events from 1.
type Counter struct {
	name      string
	perSecond int64
	// kind is that of the owner's partition, or "" for the site.
	kind string
	// rows selects each number in use as n, with its owner as scope.
	rows string
	// raise, if the counter is itself stored, takes it to $1 in the scope $2. Other counters ask for their Gap.
	raise string
}

// Every counter. Those that people type, or see in an address, go as slowly as is safe.
var (
	ContestNumbers   = Counter{name: "contest", perSecond: 100, rows: `SELECT 0 AS scope, id AS n FROM contests`}
	RushNumbers      = Counter{name: "rush", perSecond: 100, rows: `SELECT 0 AS scope, id AS n FROM rushes`}
	TokenNumbers     = Counter{name: "token", perSecond: 100, rows: `SELECT 0 AS scope, id AS n FROM api_tokens`}
	UserNumbers      = Counter{name: "user", perSecond: 1000, rows: `SELECT 0 AS scope, id AS n FROM users`}
	PostNumbers      = Counter{name: "post", perSecond: 10_000, rows: `SELECT 0 AS scope, id AS n FROM posts`}
	CandidateNumbers = Counter{
		name: "candidate", perSecond: 10_000, rows: `SELECT 0 AS scope, newest AS n FROM candidate_ids`,
		raise: `UPDATE candidate_ids SET newest = $1 WHERE $2 = 0`,
	}
	VoidNumbers   = Counter{name: "void", perSecond: 100, kind: "contest", rows: `SELECT contest_id AS scope, id AS n FROM voids`}
	BallotNumbers = Counter{name: "ballot", perSecond: 10_000, kind: "contest", rows: `SELECT contest_id AS scope, id AS n FROM ballots`}
	HoldNumbers   = Counter{name: "hold", perSecond: 1000, kind: "rush", rows: `SELECT rush AS scope, id AS n FROM rush_holds`}
	EventNumbers  = Counter{
		name: "event", perSecond: 10_000, kind: "rush", rows: `SELECT rush AS scope, id AS n FROM rush_events`,
		raise: `UPDATE rushes SET last_event = $1 WHERE id = $2`,
	}
	TicketNumbers = Counter{
		name: "ticket", perSecond: 1000, kind: "rush", rows: `SELECT rush AS scope, number AS n FROM rush_tickets`,
		raise: `UPDATE rushes SET ticket_number = $1 WHERE id = $2 AND lottery_phase = 'tickets' AND state <> 'draft'`,
	}
	SubmissionNumbers = Counter{
		name: "submission", perSecond: 100, kind: "contest", rows: `SELECT contest_id AS scope, id AS n FROM submissions`,
	}
	RoomNumbers     = Counter{name: "room", perSecond: 100, rows: `SELECT 0 AS scope, id AS n FROM rooms`}
	RoomPostNumbers = Counter{name: "room_post", perSecond: 1000, kind: "room", rows: `SELECT room AS scope, id AS n FROM room_posts`}

	counters = []Counter{
		RoomNumbers, RoomPostNumbers, CodeNumbers("room"),
		ContestNumbers, RushNumbers, TokenNumbers, UserNumbers, PostNumbers, CandidateNumbers,
		VoidNumbers, BallotNumbers, CodeNumbers("contest"), CodeNumbers("rush"), HoldNumbers, EventNumbers, TicketNumbers, SubmissionNumbers,
	}
)

const (
	// headStart is added to every age, for a crowd that comes as soon as its event is made.
	headStart = 1000 * time.Second
	// The API takes ids of 13 digits, which Lua and JavaScript keep exactly.
	maxFloor = 9e12
)

// CodeNumbers is the counter of the codes of a kind of event.
func CodeNumbers(kind string) Counter {
	return Counter{
		name: kind + "_code", perSecond: 10_000, kind: kind,
		rows: fmt.Sprintf(`SELECT CAST(substr(part, %d) AS BIGINT) AS scope, number AS n FROM codes WHERE part LIKE '%s:%%'`, len(kind)+2, kind),
	}
}

// CountersWithin names those that each event of a kind has for itself.
func CountersWithin(kind string) (names []string) {
	for _, counter := range counters {
		if counter.kind == kind {
			names = append(names, counter.name)
		}
	}
	return names
}

// NumbersOf is the counter of the partitions of a kind.
func NumbersOf(kind string) Counter { return Counter{name: kind} }

// A Gap is what restores have made a counter pass over. It is zero if they have not.
type Gap struct {
	// Floor is below every new number, and Skipped is how many up to it are unused.
	Floor, Skipped int64
}

// Gap reads the counter's gap in one contest or rush, or with 0 in the site.
func (c Counter) Gap(ctx context.Context, q Querier, scope int64) (gap Gap, err error) {
	err = q.Row(ctx, `SELECT floor, skipped FROM number_gaps WHERE counter = $1 AND scope = $2`, c.name, scope).Scan(&gap.Floor, &gap.Skipped)
	return gap, OrMissing(err, nil)
}

// FloorSQL is an expression for Gap.Floor, given one for the scope.
func (c Counter) FloorSQL(scope string) string { return c.gapSQL("floor", scope) }

// SkippedSQL is an expression for Gap.Skipped, given one for the scope.
func (c Counter) SkippedSQL(scope string) string { return c.gapSQL("skipped", scope) }

func (c Counter) gapSQL(column, scope string) string {
	return fmt.Sprintf(`coalesce((SELECT %s FROM number_gaps WHERE counter = '%s' AND scope = %s), 0)`, column, c.name, scope)
}

// usage is how many numbers a counter has in use, and the highest.
type usage struct{ count, highest int64 }

// usages has each scope's usage of one counter.
type usages map[int64]usage

func (c Counter) usages(ctx context.Context, q Querier) (usages, error) {
	return MapInto(ctx, q, `SELECT scope, count(*), max(n) FROM (`+c.rows+`) AS numbers GROUP BY scope`,
		func(scope *int64, u *usage) []any { return []any{scope, &u.count, &u.highest} })
}

// births says when each of the counter's owners was made.
func (c Counter) births(ctx context.Context, q Querier) (map[int64]int64, error) {
	if c.kind == "" {
		return Map[int64, int64](ctx, q, `SELECT 0, born_at FROM site_history`)
	}
	return Map[int64, int64](ctx, q, `SELECT seq, at FROM entries WHERE part = $1`, "catalogue/"+c.kind)
}

// skip takes the counter past the clock's numbers, and past those that the replaced database used.
func (c Counter) skip(ctx context.Context, tx *Tx, now int64, replaced usages) error {
	used, err := c.usages(ctx, tx)
	if err != nil {
		return err
	}
	births, err := c.births(ctx, tx)
	if err != nil {
		return err
	}
	gaps := Upsert("number_gaps", "counter, scope", "floor, skipped")
	for scope, born := range births {
		age := now - born + headStart.Milliseconds()
		earlier, err := c.Gap(ctx, tx, scope)
		if err != nil {
			return err
		}
		floor := max(age*c.perSecond/1000, earlier.Floor, used[scope].highest, replaced[scope].highest)
		if floor > maxFloor {
			return errors.New("by this machine's clock the site is over 28 years old: set the clock")
		}
		gaps.Add(c.name, scope, floor, floor-used[scope].count)
		if c.raise != "" {
			if _, err := tx.Exec(ctx, c.raise, floor, scope); err != nil {
				return err
			}
		}
	}
	return tx.Insert(ctx, gaps)
}
