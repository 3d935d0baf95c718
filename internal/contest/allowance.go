package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// An Allowance is what a voter has left, and how the rest was spent.
type Allowance struct {
	Left     int64      `json:"left"`
	Chosen   []Choice   `json:"chosen"`
	RenewsAt event.Time `json:"renews_at"`
}

// A Choice is a voter's votes for one candidate.
type Choice struct {
	CandidateID int64 `json:"candidate_id"`
	// Votes leaves out those that are Void. Both are spent.
	Votes        int64 `json:"votes"`
	Void         int64 `json:"void"`
	Disqualified bool  `json:"disqualified"`
}

// Allowance is read from SQL, so that it shows no ballot that might yet be lost.
func (s *Service) Allowance(ctx context.Context, id int64, audience Audience, voter Voter) (Allowance, error) {
	c, err := s.Get(ctx, id, audience)
	if err != nil {
		return Allowance{}, err
	}
	voter, err = s.identify(ctx, c, voter)
	if err != nil {
		return Allowance{}, err
	}
	now, err := s.now(ctx)
	if err != nil {
		return Allowance{}, err
	}
	allowance := Allowance{Left: c.VotesPerVoter, RenewsAt: c.nextDay(now)}
	q := sql(`SELECT candidate_id, count(*) FILTER (WHERE NOT ` + isVoid + `), count(*) FILTER (WHERE ` + isVoid + `), disqualified FROM (`)
	q = voter.ballots(q, c, c.dayAt(now)).
		add(`) AS b JOIN candidates ON candidates.id = candidate_id GROUP BY candidate_id, disqualified ORDER BY min(b.id)`)
	allowance.Chosen, err = store.All(ctx, s.db, func(row store.Row) (choice Choice, err error) {
		err = row.Scan(&choice.CandidateID, &choice.Votes, &choice.Void, &choice.Disqualified)
		allowance.Left = max(allowance.Left-choice.Votes-choice.Void, 0)
		return choice, err
	}, q.sql, q.args...)
	return allowance, err
}

// ballots adds to a query the ballots that vote.lua counts against the voter, from a day on.
func (v Voter) ballots(q query, c Contest, day int64) query {
	const inPeriod = `SELECT contest_id, id, candidate_id FROM ballots WHERE contest_id = ? AND day >= ?`
	return q.add(inPeriod+` AND voter IN (?, ?, ?)`, c.ID, day, v.Person, v.Account, v.Browser).
		addIf(c.Voters == VotersGuests && v.Browser != "", `UNION `+inPeriod+` AND browser = ? AND browser <> ''`, c.ID, day, v.Browser)
}

// identify names the voter as vote.lua would.
func (s *Service) identify(ctx context.Context, c Contest, voter Voter) (Voter, error) {
	switch code := readCode(voter.Code); {
	case c.Voters == VotersAccounts && !voter.HasAccount:
		return Voter{}, ErrAccountRequired
	case c.Voters != VotersCodes:
		return voter, nil
	case code == "":
		return Voter{}, ErrCodeRequired
	default:
		person, err := store.Value[string](s.db.Row(ctx,
			`SELECT 'code:' || number FROM ballot_codes WHERE contest_id = $1 AND code = $2`, c.ID, code))
		return Voter{Person: person}, store.OrMissing(err, ErrInvalidCode)
	}
}
