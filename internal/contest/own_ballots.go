package contest

import (
	"cmp"
	"context"

	"hubbub/internal/participant"
	"hubbub/internal/store"
)

const maxOwnReceipts = 1000

// ownBallots are those that count against a caller.
type ownBallots struct {
	c      Contest
	caller participant.Caller
	// voter is who the caller is in the contest.
	voter string
	// passwordChangedAt is that of the caller's account, if any.
	passwordChangedAt int64
}

func (s *Service) ownBallotsOf(ctx context.Context, c Contest, caller participant.Caller) (own ownBallots, err error) {
	own = ownBallots{c: c, caller: caller}
	if own.voter, err = c.admission().Identify(ctx, s.db, Partition(c.ID), caller); err != nil {
		return own, err
	}
	own.passwordChangedAt, err = participant.PasswordChangedAt(ctx, s.db, caller)
	return own, err
}

// since ends the start of a query with those of a day and later, as b, with the column shown.
//
// Operators can read a code and reset a password, so having either is not enough to be shown a ballot.
// The caller must be the browser that cast it, or the account that did, with the password that it had then.
// The contest is hidden from the planner, which would otherwise read all of its ballots.
func (o ownBallots) since(day int64, start query) query {
	browser := cmp.Or(o.caller.Browser, nobody)
	branch := func(q query) query {
		return q.add(`SELECT ballots.*, CAST(? AS TEXT) IN (voter, browser, cast_by) OR (voter IN (?, ?) OR cast_by IN (?, ?)) AND at >= ? AS shown
			FROM ballots WHERE contest_id + 0 = ? AND day >= ? AND `+sinceReset,
			browser, o.caller.ID, o.caller.Account, o.caller.ID, cmp.Or(o.caller.Account, nobody), o.passwordChangedAt, o.c.ID, day)
	}
	q := branch(start.add(`FROM (`)).add(`AND voter IN (?, ?)`, o.voter, o.otherID())
	if o.c.Voters == participant.Guests && o.caller.Browser != "" {
		q = branch(q.add(`UNION`)).add(`AND browser = ? AND browser <> ''`, browser)
	}
	return q.add(`) AS b`)
}

func (o ownBallots) otherID() string {
	return either(o.voter == o.caller.ID, otherIDOf(o.caller), "")
}

// mayExist spares someone who has just arrived the queries of since, which take a millisecond to plan.
func (o ownBallots) mayExist(ctx context.Context, q store.Querier) (bool, error) {
	return store.Value[bool](q.Row(ctx, `SELECT EXISTS (SELECT 1 FROM ballots WHERE voter IN ($1, $2) AND contest_id + 0 = $4)
		OR EXISTS (SELECT 1 FROM ballots WHERE browser = $3 AND browser <> '' AND contest_id + 0 = $4)`, o.voter, o.otherID(), o.caller.Browser, o.c.ID))
}

// receipts lists the newest that the caller is shown, whatever their day.
func (o ownBallots) receipts(ctx context.Context, q store.Querier, m mask) ([]PublicBallot, error) {
	newest := o.since(0, sql(`SELECT id, candidate_id, `+ballotStatus)).add(`WHERE shown ORDER BY id DESC LIMIT ?`, maxOwnReceipts)
	return store.All(ctx, q, func(row store.Row) (b PublicBallot, err error) {
		var id int64
		err = row.Scan(&id, &b.CandidateID, &b.Status)
		b.Receipt = m.receipt(id).String()
		return b, err
	}, newest.sql, newest.args...)
}
