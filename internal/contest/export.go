package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// An export reads this many rows at a time, and holds no connection while its reader is slow.
const exportPageSize = 5000

// The headers of the exports.
var (
	BallotHeader = []string{
		"ballot_id", "time", "candidate_id", "number", "candidate", "voter", "voter_name", "address", "status", "void_reason",
	}
	ResultHeader = []string{"rank", "candidate_id", "number", "name", "occupation", "votes", "status"}
	CodeHeader   = []string{"number", "code", "url", "used"}
)

// ExportBallots writes every ballot that is committed when it starts, with times in the contest's zone.
func (s *Service) ExportBallots(ctx context.Context, id int64, out sheet.Writer) error {
	c, err := loadContest(ctx, s.db, id)
	if err != nil {
		return err
	}
	for after := int64(0); after < c.lastBallot(); {
		q := Selection{LastID: c.lastBallot()}.of(id, sql(selectBallots)).add(`AND id > ? ORDER BY id LIMIT ?`, after, exportPageSize).add(withNames)
		ballots, err := store.All(ctx, s.db, scanBallot, q.sql, q.args...)
		if err != nil || len(ballots) == 0 {
			return err
		}
		for _, b := range ballots {
			after = b.ID
			err := out.Write(b.ID, b.At.In(c.Zone()), b.CandidateID, b.Number, b.Candidate, b.Voter, b.VoterName, b.Address,
				either(b.Void, "void", "counted"), b.VoidReason)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// ExportResults writes the ranking at one moment, and after it the disqualified.
func (s *Service) ExportResults(ctx context.Context, id int64, out sheet.Writer) error {
	ranking, err := readSnapshot(ctx, s, id, func(tx *store.Tx, _ Contest) ([]Candidate, error) {
		return rankingOf(id).add(`ORDER BY place, number`).candidates(ctx, tx)
	})
	for i := 0; err == nil && i < len(ranking); i++ {
		c := ranking[i]
		err = out.Write(either[any](c.Disqualified, nil, c.Rank), c.ID, c.Number, c.Name, c.Occupation, *c.Votes,
			either(c.Disqualified, "disqualified", "standing"))
	}
	return err
}

// ExportCodes writes every ballot code, with the link that carries it.
func (s *Service) ExportCodes(ctx context.Context, id int64, link func(Code) string, out sheet.Writer) error {
	for after := int64(0); ; {
		codes, _, err := s.Codes(ctx, id, after, event.Page{Limit: exportPageSize})
		if err != nil || len(codes) == 0 {
			return err
		}
		for _, code := range codes {
			after = code.Number
			if err := out.Write(code.Number, code.Code, link(code), either(code.Used, "yes", "no")); err != nil {
				return err
			}
		}
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
