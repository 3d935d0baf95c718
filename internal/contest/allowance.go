package contest

import (
	"context"

	"hubbub/internal/schedule"
	"hubbub/internal/store"
)

// An Allowance is what a voter has left, and how the rest was spent.
type Allowance struct {
	Left     int64         `json:"left"`
	Chosen   []Choice      `json:"chosen"`
	RenewsAt schedule.Time `json:"renews_at"`
}

// A Choice is a voter's votes for one candidate.
type Choice struct {
	CandidateID int64 `json:"candidate_id"`
	Votes       int64 `json:"votes"`
}

// Allowance is read from SQL, so that it shows no ballot that might yet be lost.
func (s *Service) Allowance(ctx context.Context, id int64, audience Audience, voter Voter) (Allowance, error) {
	c, err := s.Get(ctx, id, audience)
	if err != nil {
		return Allowance{}, err
	}
	person, err := s.identify(ctx, c, voter)
	if err != nil {
		return Allowance{}, err
	}
	now, err := s.now(ctx)
	if err != nil {
		return Allowance{}, err
	}
	allowance := Allowance{Left: c.VotesPerVoter, RenewsAt: c.nextDay(now)}
	allowance.Chosen, err = store.All(ctx, s.db, func(row store.Row) (choice Choice, err error) {
		err = row.Scan(&choice.CandidateID, &choice.Votes)
		allowance.Left = max(allowance.Left-choice.Votes, 0)
		return choice, err
	}, `SELECT candidate_id, count(*) FROM ballots WHERE voter = $1 AND contest_id = $2 AND day >= $3
		GROUP BY candidate_id ORDER BY min(slot)`, person, id, c.dayAt(now))
	return allowance, err
}

// identify names the voter as vote.lua would.
func (s *Service) identify(ctx context.Context, c Contest, voter Voter) (string, error) {
	switch code := readCode(voter.Code); {
	case c.Voters == VotersAccounts && !voter.HasAccount:
		return "", ErrAccountRequired
	case c.Voters != VotersCodes:
		return voter.Person, nil
	case code == "":
		return "", ErrCodeRequired
	default:
		person, err := store.Value[string](s.db.Row(ctx,
			`SELECT 'code:' || number FROM ballot_codes WHERE contest_id = $1 AND code = $2`, c.ID, code))
		return person, store.OrMissing(err, ErrInvalidCode)
	}
}
