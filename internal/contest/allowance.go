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
	who, err := s.identify(ctx, c, voter)
	if err != nil {
		return Allowance{}, err
	}
	now, err := s.now(ctx)
	if err != nil {
		return Allowance{}, err
	}
	allowance := Allowance{Left: c.VotesPerVoter, RenewsAt: c.nextDay(now)}
	q := sql(`SELECT candidate_id, count(*) FILTER (WHERE NOT ` + isVoid + `), count(*) FILTER (WHERE ` + isVoid + `), disqualified FROM (`)
	const inPeriod = `SELECT contest_id, id, candidate_id FROM ballots WHERE contest_id = ? AND day >= ?`
	q = q.add(inPeriod+` AND voter IN (?, ?)`, id, c.dayAt(now), who.ID, who.OtherID).
		addIf(who.BrowserIsVoter, `UNION `+inPeriod+` AND browser = ? AND browser <> ''`, id, c.dayAt(now), who.Browser).
		add(`) AS b JOIN candidates ON candidates.id = candidate_id GROUP BY candidate_id, disqualified ORDER BY min(b.id)`)
	allowance.Chosen, err = store.All(ctx, s.db, func(row store.Row) (choice Choice, err error) {
		err = row.Scan(&choice.CandidateID, &choice.Votes, &choice.Void, &choice.Disqualified)
		allowance.Left = max(allowance.Left-choice.Votes-choice.Void, 0)
		return choice, err
	}, q.sql, q.args...)
	return allowance, err
}

// identify picks the voter's identity in a contest.
func (s *Service) identify(ctx context.Context, c Contest, voter Voter) (identity, error) {
	who, admitted := voter.identities()[c.Voters]
	if !admitted {
		return who, either(c.Voters == VotersCodes, ErrCodeRequired, ErrAccountRequired)
	}
	if who.Code == "" {
		return who, nil
	}
	number, err := sql(`SELECT number FROM ballot_codes WHERE contest_id = ? AND code = ?`, c.ID, who.Code).count(ctx, s.db)
	who.ID += decimal(number)
	return who, store.OrMissing(err, ErrInvalidCode)
}
