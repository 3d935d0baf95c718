package rush

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// A Rush is what anyone may know of one.
type Rush struct {
	ID int64 `json:"id"`
	Settings
	State         event.State `json:"state"`
	Counts        Counts      `json:"counts"`
	Waiting       int64       `json:"waiting"`
	NextReleaseAt event.Time  `json:"next_release_at"`
	Lottery       Lottery     `json:"lottery,omitzero"`
}

// Shared gives what every kind of event has.
func (r Rush) Shared() (event.State, event.Settings) { return r.State, r.Settings.Settings }

// Counts add up to the released plates that are not withdrawn. Held includes those under review.
type Counts struct {
	Free int64 `json:"free"`
	Held int64 `json:"held"`
	Sold int64 `json:"sold"`
}

func (c Counts) total() int64 { return c.Free + c.Held + c.Sold }

// A rushRow is a row of rushes. Its State is the committed one, which may be just behind the clock.
type rushRow struct {
	Rush
	stock, cases, refunds, lastWait, lastEvent int64
	withdrawn                                  int64
	codeKey                                    string
	normalDealt, premiumDealt                  int64
	clock                                      clock
}

const selectRushes = `SELECT ` + settingsColumns + `, id, state, free, held, sold, waiting, next_release_at,
	stock, cases, refunds, last_ticket, last_event, normal_dealt, premium_dealt, withdrawn, code_key,
	beating_since, stopped_millis, outage_began_at, unextended_until,
	commitment, lottery_phase, tickets, tickets_withdrawn, tickets_dealt FROM rushes`

func scanRush(row store.Row) (r rushRow, err error) {
	err = row.Scan(append(r.targets(), &r.ID, &r.State, &r.Counts.Free, &r.Counts.Held, &r.Counts.Sold, &r.Waiting, &r.NextReleaseAt,
		&r.stock, &r.cases, &r.refunds, &r.lastWait, &r.lastEvent, &r.normalDealt, &r.premiumDealt, &r.withdrawn, &r.codeKey,
		&r.clock.BeatingSince, &r.clock.StoppedMillis, &r.clock.OutageBeganAt, &r.clock.UnextendedUntil,
		&r.Lottery.Commitment, &r.Lottery.Phase, &r.Lottery.Tickets, &r.Lottery.Withdrawn, &r.Lottery.Dealt)...)
	r.PerAddress.resolve(r.Counts.total())
	return r, store.OrMissing(err, ErrNoRush)
}

func readRush(ctx context.Context, q store.Querier, id int64) (rushRow, error) {
	return scanRush(q.Row(ctx, selectRushes+` WHERE id = $1`, id))
}

// lastPlate is the highest id of a plate.
func (r rushRow) lastPlate() int64 { return r.Counts.total() + r.withdrawn }

func (r rushRow) public() Rush {
	r.State = r.StateAt(r.State, time.Now())
	return r.Rush
}
