package contest

import (
	"context"
	"maps"
	"slices"

	"hubbub/internal/store"
)

// A Status says whether a ballot is in the count.
type Status string

// A Provisional ballot came from an address past its limit, which nobody has allowed or blocked.
const (
	Counted     Status = "counted"
	Provisional Status = "provisional"
	Voided      Status = "void"
)

// ballotStatus is the Status of the ballot b. A ballot never changes: its status follows from the voids
// and the address rules as they stand, so undoing one of those leaves nothing behind.
// vote.lua decides the same for a new ballot.
const ballotStatus = `CASE
	WHEN ` + isCoveredByVoid + ` THEN 'void'
	ELSE coalesce(
		(SELECT CASE WHEN r.rule = 'block' THEN 'void' WHEN b.id > r.since THEN 'counted' END
			FROM address_rules r WHERE r.kind = 'contest' AND r.event = b.contest_id AND r.address = b.address),
		CASE WHEN b.over_limit THEN 'provisional' ELSE 'counted' END)
	END`

// Conditions on the ballot b.
const (
	isCoveredByVoid = `EXISTS (SELECT 1 FROM void_ballots v WHERE v.contest_id = b.contest_id AND v.ballot_id = b.id)`
	isCounted       = ballotStatus + ` = 'counted'`
	isProvisional   = ballotStatus + ` = 'provisional'`
	isVoid          = ballotStatus + ` = 'void'`
)

// A tally is ballots by status, or a change in them.
type tally struct{ counted, provisional, void int64 }

// tallies are by candidate.
type tallies map[int64]tally

func (t tallies) add(candidate int64, status Status, ballots int64) {
	own := t[candidate]
	switch status {
	case Provisional:
		own.provisional += ballots
	case Voided:
		own.void += ballots
	default:
		own.counted += ballots
	}
	t[candidate] = own
}

func (t tallies) total() (total tally) {
	for _, own := range t {
		total = tally{total.counted + own.counted, total.provisional + own.provisional, total.void + own.void}
	}
	return total
}

// addSelected adds the selected ballots or, with a sign of -1, takes them away.
func (t tallies) addSelected(ctx context.Context, tx *store.Tx, contest int64, selection Selection, sign int64) error {
	return selection.of(contest, sql(`SELECT candidate_id, `+ballotStatus+`, count(*)`)).add(`GROUP BY 1, 2`).each(ctx, tx, func(row store.Row) error {
		var candidate, ballots int64
		var status Status
		err := row.Scan(&candidate, &status, &ballots)
		t.add(candidate, status, sign*ballots)
		return err
	})
}

// addToStored moves the candidates' stored tallies, up or down.
func (t tallies) addToStored(ctx context.Context, tx *store.Tx) error {
	rows := store.Increments("tallies", "candidate_id", "votes, provisional")
	for candidate, own := range t {
		rows.Add(candidate, own.counted, own.provisional)
	}
	return tx.Insert(ctx, rows)
}

// changeStatus runs a change that may alter the status of the selected ballots, and moves every count to
// match. It adjusts rather than recounts, so that Recount stays an independent check.
func (e *editor) changeStatus(ctx context.Context, selection Selection, change func() error) (moved tally, err error) {
	gains := tallies{}
	if err := gains.addSelected(ctx, e.Tx, e.ID, selection, -1); err != nil {
		return moved, err
	}
	if err := change(); err != nil {
		return moved, err
	}
	if err := gains.addSelected(ctx, e.Tx, e.ID, selection, +1); err != nil {
		return moved, err
	}
	moved = gains.total()
	e.voided, e.provisional = e.voided+moved.void, e.provisional+moved.provisional
	if err := gains.addToStored(ctx, e.Tx); err != nil {
		return moved, err
	}
	return moved, loadTallies(ctx, e.Tx, e.Patch, talliesOfSome(e.ID, slices.Collect(maps.Keys(gains))))
}
