package contest

import (
	"cmp"
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// An Allowance is what a voter has left, and how the rest was spent.
type Allowance struct {
	// Name is the roster's for the voter.
	Name     string     `json:"name,omitempty"`
	Left     int64      `json:"left"`
	Chosen   []Choice   `json:"chosen"`
	RenewsAt event.Time `json:"renews_at"`
	// Elsewhere counts the spent votes that are not among the Chosen, since this caller may not see them.
	Elsewhere int64          `json:"elsewhere"`
	Receipts  []PublicBallot `json:"receipts"`
	// Categories is absent unless each has an allowance of its own.
	Categories []CategoryLeft `json:"categories,omitempty"`
}

// A CategoryLeft is what a voter can still give in one category.
type CategoryLeft struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Left int64  `json:"left"`
}

// A Choice is a voter's votes for one candidate.
type Choice struct {
	CandidateID int64 `json:"candidate_id"`
	// Votes leaves out those that are Provisional or Void. All are spent.
	Votes        int64 `json:"votes"`
	Provisional  int64 `json:"provisional"`
	Void         int64 `json:"void"`
	Disqualified bool  `json:"disqualified"`
}

// Allowance is read from SQL, so that it shows no ballot that might yet be lost.
func (s *Service) Allowance(ctx context.Context, id int64, audience event.Audience, caller participant.Caller) (Allowance, error) {
	c, err := s.Get(ctx, id, audience)
	if err != nil {
		return Allowance{}, err
	}
	own, err := s.ownBallotsOf(ctx, c, caller)
	if err != nil {
		return Allowance{}, err
	}
	var now time.Time // which only a daily allowance needs
	if c.Period == PeriodDay {
		if now, err = s.now(ctx); err != nil {
			return Allowance{}, err
		}
	}
	allowance := Allowance{Left: c.Allowance, Chosen: []Choice{}, Receipts: []PublicBallot{}, RenewsAt: c.nextDay(now)}
	if allowance.Name, err = participant.RosterName(ctx, s.db, Partition(id), own.voter); err != nil {
		return Allowance{}, err
	}
	if some, err := own.mayExist(ctx, s.db); err != nil || !some {
		allowance.divide(c, nil)
		return allowance, err
	}
	if allowance.Receipts, err = own.receipts(ctx, s.db, s.maskOf(id)); err != nil {
		return Allowance{}, err
	}
	columns := sql(`SELECT candidate_id, count(*) FILTER (WHERE ` + isCounted + `), count(*) FILTER (WHERE ` + isProvisional + `),
		count(*) FILTER (WHERE ` + isVoid + `), disqualified, candidates.category_id, shown`)
	choices := own.since(c.dayAt(now), columns).
		add(`JOIN candidates ON candidates.id = candidate_id GROUP BY candidate_id, disqualified, candidates.category_id, shown ORDER BY min(b.id)`)
	spent := map[int64]int64{} // by category, of the shown ballots alone: voting in one is a choice too
	err = choices.each(ctx, s.db, func(row store.Row) error {
		var choice Choice
		var category int64
		var shown bool
		err := row.Scan(&choice.CandidateID, &choice.Votes, &choice.Provisional, &choice.Void, &choice.Disqualified, &category, &shown)
		votes := choice.Votes + choice.Provisional + choice.Void
		allowance.Left = max(allowance.Left-votes, 0)
		if shown {
			spent[category] += votes
			allowance.Chosen = append(allowance.Chosen, choice)
		} else {
			allowance.Elsewhere += votes
		}
		return err
	})
	allowance.divide(c, spent)
	return allowance, err
}

// divide says what is left in each category, given the ballots that were cast there.
func (a *Allowance) divide(c Contest, spent map[int64]int64) {
	if !c.byCategory() {
		return
	}
	var usable int64
	for _, category := range c.Categories {
		if category.Candidates == 0 { // all are disqualified
			continue
		}
		left := min(max(c.VotesPerCategory-spent[category.ID], 0), a.Left)
		a.Categories, usable = append(a.Categories, CategoryLeft{ID: category.ID, Name: category.Name, Left: left}), usable+left
	}
	a.Left = min(a.Left, usable)
}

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
