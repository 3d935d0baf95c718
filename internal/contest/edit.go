package contest

import (
	"cmp"
	"context"

	"hubbub/internal/fault"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// An Edit changes the fields of a candidate that it sets.
type Edit struct {
	Name         *string `json:"name"`
	Occupation   *string `json:"occupation"`
	Photo        *string `json:"photo"`
	Disqualified *bool   `json:"disqualified"`
	// Upload is what StagePhoto returned. Empty, it removes the photo.
	Upload *string `json:"upload"`
	// Reason goes in the audit log.
	Reason string `json:"reason"`
}

func (e Edit) applyTo(c *Candidate) error {
	if e.Name != nil {
		c.Name = oneLine(*e.Name)
	}
	if e.Occupation != nil {
		c.Occupation = oneLine(*e.Occupation)
	}
	if e.Photo != nil {
		if c.Photo = oneLine(*e.Photo); isLink(c.Photo) {
			c.upload = ""
		}
	}
	if e.Disqualified != nil {
		c.Disqualified = *e.Disqualified
	}
	switch {
	case search.Key(c.Name) == "":
		return fault.InvalidField("name", "must not be blank")
	case isBrokenLink(c.Photo):
		return fault.InvalidField("photo", "must be a whole link without a password, or the name of a file")
	}
	return cmp.Or(
		checkText("name", c.Name, maxNameLength),
		checkText("occupation", c.Occupation, maxOccupationLength),
		checkText("photo", c.Photo, maxPhotoLength),
		checkText("reason", e.Reason, maxReasonLength),
	)
}

// AddCandidate adds one after the others.
func (s *Service) AddCandidate(ctx context.Context, id int64, edit Edit) (Candidate, error) {
	added := make([]Candidate, 1)
	if err := edit.applyTo(&added[0]); err != nil {
		return Candidate{}, err
	}
	return amend(ctx, s, id, "candidate_added", func(tx *store.Tx, _ *Contest) (Candidate, error) {
		if err := added[0].takeUpload(ctx, tx, id, edit.Upload); err != nil {
			return Candidate{}, err
		}
		if err := enrol(ctx, tx, id, added); err != nil {
			return Candidate{}, err
		}
		return loadCandidate(ctx, tx, id, added[0].ID)
	})
}

// EditCandidate also disqualifies and reinstates. Neither touches a ballot or gives back an allowance,
// so reinstating is exact.
func (s *Service) EditCandidate(ctx context.Context, id, candidate int64, edit Edit) (Candidate, error) {
	return s.changeCandidate(ctx, id, candidate, edit.Reason, func(tx *store.Tx, c *Candidate) error {
		if err := edit.applyTo(c); err != nil {
			return err
		}
		return c.takeUpload(ctx, tx, id, edit.Upload)
	})
}

type candidateChange struct {
	Before Candidate `json:"before"`
	After  Candidate `json:"after"`
	Reason string    `json:"reason,omitempty"`
}

func (s *Service) changeCandidate(ctx context.Context, id, candidate int64, reason string, change func(*store.Tx, *Candidate) error) (Candidate, error) {
	done, err := amend(ctx, s, id, "candidate_changed", func(tx *store.Tx, _ *Contest) (done candidateChange, err error) {
		if done.Before, err = loadCandidate(ctx, tx, id, candidate); err != nil {
			return done, err
		}
		done.After, done.Reason = done.Before, reason
		if err := change(tx, &done.After); err != nil {
			return done, err
		}
		if err := saveCandidates(ctx, tx, id, done.After); err != nil {
			return done, err
		}
		done.After, err = loadCandidate(ctx, tx, id, candidate)
		return done, err
	})
	return done.After, err
}

// RemoveCandidate removes one for whom nobody has voted.
func (s *Service) RemoveCandidate(ctx context.Context, id, candidate int64) error {
	_, err := amend(ctx, s, id, "candidate_removed", func(tx *store.Tx, _ *Contest) (Candidate, error) {
		c, err := loadCandidate(ctx, tx, id, candidate)
		if err != nil {
			return c, err
		}
		removed, err := tx.Exec(ctx,
			`DELETE FROM candidates WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM tallies WHERE candidate_id = $1)`, candidate)
		if err == nil && removed == 0 {
			return c, ErrHasBallots
		}
		return c, err
	})
	return err
}
