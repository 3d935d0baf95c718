package contest

import (
	"context"
	"slices"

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
)

// ExportHeader adds the columns that only some contests have: the category, and in the results what is undecided.
func (c *Contest) ExportHeader(header []string) []string {
	if slices.Contains(header, "rank") && c.provisional > 0 {
		header = append(slices.Clip(header), "provisional", "place_in_doubt")
	}
	return either(slices.Contains(header, "candidate_id"), withCategory(c, header, "category"), header)
}

func withCategory[T any](c *Contest, cells []T, category T) []T {
	return either(len(c.Categories) > 0, append(slices.Clip(cells), category), cells)
}

// ExportBallots writes every ballot that is committed when it starts, with times in the contest's zone.
// Its columns are those of the contest as it was when the header was made.
func (s *Service) ExportBallots(ctx context.Context, seen Contest, out sheet.Writer) error {
	c, err := loadContest(ctx, s.db, seen.ID)
	if err != nil {
		return err
	}
	candidates, err := candidatesOf(c.ID).add(`AND category_id <> 0`).candidates(ctx, s.db)
	if err != nil {
		return err
	}
	categories := map[int64]string{}
	for _, candidate := range candidates {
		categories[candidate.ID] = candidate.Category
	}
	return s.eachBallot(ctx, c, func(b Ballot) error {
		cells := []any{
			b.ID, either[any](b.Secret, nil, b.At.In(c.Zone())), b.CandidateID, b.Number, b.Candidate, b.Voter, b.VoterName, b.Address,
			string(b.Status), b.VoidReason,
		}
		return out.Write(withCategory[any](&seen, cells, categories[b.CandidateID])...)
	})
}

// eachBallot visits the guests' ballots in order of casting, and then the secret ones.
func (s *Service) eachBallot(ctx context.Context, c Contest, visit func(Ballot) error) error {
	m, all, crowded := s.maskOf(c.ID), Selection{LastID: c.lastBallot()}, map[string]bool{}
	if all.LastID == 0 {
		return nil
	}
	err := event.EachInPages(func(last Ballot) ([]Ballot, error) {
		page := all.of(c.ID, sql(selectBallots)).add(`AND `+byGuest+` AND id > ? ORDER BY id LIMIT ?`, last.ID, exportPageSize).add(withNames)
		return m.readBallots(ctx, s.db, page, crowded)
	}, visit)
	if err != nil {
		return err
	}
	ids, err := m.secretIDs(ctx, s.db, all)
	if err != nil {
		return err
	}
	for page := range slices.Chunk(ids, exportPageSize) {
		ballots, err := m.readSecret(ctx, s.db, page, crowded)
		for i := 0; err == nil && i < len(ballots); i++ {
			err = visit(ballots[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ExportResults writes each category's ranking at one moment, and after it the disqualified.
// Its columns are those of the contest as it was when the header was made.
func (s *Service) ExportResults(ctx context.Context, seen Contest, out sheet.Writer) error {
	var undecided map[int64]contender
	ranking, err := event.Snapshot(ctx, s.db, seen.ID, loadContest, func(tx *store.Tx, _ Contest) ([]Candidate, error) {
		contenders, err := readContenders(ctx, tx, seen.ID)
		if err != nil {
			return nil, err
		}
		undecided = contenders.byID()
		return rankingOf(seen.ID).add(rankingOrder).candidates(ctx, tx)
	})
	for i := 0; err == nil && i < len(ranking); i++ {
		c := ranking[i]
		cells := []any{
			either[any](c.Disqualified, nil, c.Rank), c.ID, c.Number, c.Name, c.Occupation, *c.Votes,
			either(c.Disqualified, "disqualified", "standing"),
		}
		if own := undecided[c.ID]; seen.provisional > 0 {
			cells = append(cells, either[any](c.Disqualified, nil, own.provisional), event.YesOrNo(own.inDoubt))
		}
		err = out.Write(withCategory[any](&seen, cells, c.Category)...)
	}
	return err
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
