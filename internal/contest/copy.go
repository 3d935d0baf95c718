package contest

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A Copy says what a new contest takes from an old one, besides its settings.
type Copy struct {
	event.Copy
	// Candidates brings those that are not disqualified.
	Candidates bool `json:"candidates"`
}

// Copy makes a draft like another contest.
func (s *Service) Copy(ctx context.Context, request ledger.Request, id int64, choices Copy) (Contest, error) {
	var candidates []Candidate
	draft, err := event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, source Contest) (_ Contest, err error) {
		if choices.Candidates {
			candidates, err = candidatesOf(id).add(`AND NOT disqualified ORDER BY `+categoryOrder).candidates(ctx, tx)
		}
		return source.successor(choices.Title, candidates), err
	})
	if err != nil {
		return Contest{}, err
	}
	done, err := s.create(ctx, request, creation{Contest: draft, CopyOf: id}, func(tx *store.Tx, copyID int64) error {
		if choices.Roster {
			if err := participant.CopyRoster(ctx, tx, Partition(id), Partition(copyID)); err != nil {
				return err
			}
		}
		return copyCandidates(ctx, tx, id, copyID, candidates)
	})
	return done.Contest, err
}

// successor is a new contest with these settings but no times, for some of the candidates, in order of category.
func (c *Contest) successor(title string, candidates []Candidate) Contest {
	next := Contest{Settings: c.Settings, Candidates: int64(len(candidates)), lastNumber: either(len(candidates) > 0, c.lastNumber, 0)}
	next.StartOver(title)
	next.SubmissionsOpenAt, next.SubmissionsCloseAt = 0, 0
	for _, rivals := range splitByCategory(candidates) {
		if first := rivals[0]; first.CategoryID != 0 || len(next.Categories) > 0 {
			next.Categories = append(next.Categories, Category{ID: first.CategoryID, Name: first.Category, Candidates: int64(len(rivals))})
		}
	}
	return next
}

// copyCandidates gives them new ids, which go by number and so give away no rank.
func copyCandidates(ctx context.Context, tx *store.Tx, from, to int64, originals []Candidate) error {
	copies, uploads := slices.Clone(originals), []string{}
	for i, c := range copies {
		if copies[i].ID = 0; c.upload != "" {
			uploads = append(uploads, c.upload)
		}
	}
	if err := media.Copy(ctx, tx, imageOwner(from), imageOwner(to), uploads...); err != nil {
		return err
	}
	return insertCandidates(ctx, tx, to, copies)
}
