package contest

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
)

// A CandidateEdit changes the fields that it sets.
type CandidateEdit struct {
	Number       *int64  `json:"number"`
	Name         *string `json:"name"`
	Occupation   *string `json:"occupation"`
	Category     *string `json:"category"`
	Photo        *string `json:"photo"`
	Disqualified *bool   `json:"disqualified"`
	// Upload is what StagePhoto returned. Empty, it removes the photo.
	Upload *string `json:"upload"`
	// Reason goes in the audit log.
	Reason string `json:"reason"`
}

func (e CandidateEdit) applyTo(c *Candidate) error {
	if e.Number != nil {
		if err := event.CheckCount("number", *e.Number, MaxNumber); err != nil {
			return err
		}
		c.Number = *e.Number
	}
	set := func(field, typed *string) {
		if typed != nil {
			*field = oneLine(*typed)
		}
	}
	set(&c.Category, e.Category)
	set(&c.Name, e.Name)
	set(&c.Occupation, e.Occupation)
	set(&c.Photo, e.Photo)
	if e.Photo != nil && isLink(c.Photo) {
		c.upload = ""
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
		checkText("category", c.Category, maxCategoryLength),
		checkText("photo", c.Photo, maxPhotoLength),
		checkText("reason", e.Reason, maxReasonLength),
	)
}

// AddCandidate adds one, by default with the next number.
func (s *Service) AddCandidate(ctx context.Context, request ledger.Request, id int64, fields CandidateEdit) (Candidate, error) {
	var c Candidate
	if err := fields.applyTo(&c); err != nil {
		return Candidate{}, err
	}
	return edit(ctx, s, request, id, "candidate_added", func(e *editor) (Candidate, error) {
		added := []Candidate{c}
		if err := e.useUpload(ctx, &added[0], fields.Upload); err != nil {
			return Candidate{}, err
		}
		if err := e.addCandidates(ctx, added); err != nil {
			return Candidate{}, err
		}
		return loadCandidate(ctx, e.Tx, id, added[0].ID)
	})
}

// EditCandidate also disqualifies and reinstates. Neither touches a ballot or gives back an allowance,
// so reinstating is exact.
func (s *Service) EditCandidate(ctx context.Context, request ledger.Request, id, candidate int64, fields CandidateEdit) (Candidate, error) {
	return s.changeCandidate(ctx, request, id, candidate, fields.Reason, func(e *editor, c *Candidate) error {
		if err := fields.applyTo(c); err != nil {
			return err
		}
		return e.useUpload(ctx, c, fields.Upload)
	})
}

type candidateChange struct {
	Before Candidate `json:"before"`
	After  Candidate `json:"after"`
	Reason string    `json:"reason,omitempty"`
}

func (s *Service) changeCandidate(ctx context.Context, request ledger.Request, id, candidate int64, reason string,
	change func(*editor, *Candidate) error,
) (Candidate, error) {
	done, err := edit(ctx, s, request, id, kindCandidateChanged, func(e *editor) (done candidateChange, err error) {
		if done.Before, err = loadCandidate(ctx, e.Tx, id, candidate); err != nil {
			return done, err
		}
		done.After, done.Reason = done.Before, reason
		if err := change(e, &done.After); err != nil {
			return done, err
		}
		if err := e.saveChange(ctx, done.Before, done.After); err != nil {
			return done, err
		}
		if done.After, err = loadCandidate(ctx, e.Tx, id, candidate); done.After == done.Before {
			e.keepVersion()
		}
		return done, err
	})
	return done.After, err
}

func (e *editor) saveChange(ctx context.Context, before, after Candidate) error {
	changed := []Candidate{after}
	if err := e.Categories.assign(changed); err != nil {
		return err
	}
	after = changed[0]
	if err := e.checkMove(ctx, before, after); err != nil {
		return err
	}
	if err := e.takeNumbers(ctx, changed); err != nil {
		return err
	}
	if err := saveCandidates(ctx, e.Tx, e.ID, after); err != nil {
		return err
	}
	e.oldUploads = append(e.oldUploads, before.upload)
	e.Candidates += after.standing() - before.standing()
	loadStanding(e.Patch, after)
	if after.CategoryID == before.CategoryID && after.Disqualified == before.Disqualified {
		return nil
	}
	return e.followCategories(ctx, after)
}

// RemoveCandidate removes one for whom nobody has voted.
func (s *Service) RemoveCandidate(ctx context.Context, request ledger.Request, id, candidate int64) error {
	_, err := edit(ctx, s, request, id, kindCandidateRemoved, func(e *editor) (Candidate, error) {
		c, err := loadCandidate(ctx, e.Tx, id, candidate)
		if err != nil {
			return c, err
		}
		return c, cmp.Or(e.removeCandidates(ctx, c), e.reopenSubmissions(ctx))
	})
	return err
}

// standing is what the candidate adds to Contest.Candidates.
func (c Candidate) standing() int64 { return either[int64](c.Disqualified, 0, 1) }

func (e *editor) addCandidates(ctx context.Context, added []Candidate) error {
	if err := e.checkRoom(ctx, int64(len(added))); err != nil {
		return err
	}
	if err := e.Categories.assign(added); err != nil {
		return err
	}
	if err := e.takeNumbers(ctx, added); err != nil {
		return err
	}
	if err := insertCandidates(ctx, e.Tx, e.ID, added); err != nil {
		return err
	}
	for _, c := range added {
		e.Candidates += c.standing()
		loadStanding(e.Patch, c)
		e.Patch.Set(votesKey(c.ID), 0)
	}
	return e.followCategories(ctx, added...)
}

func (e *editor) removeCandidates(ctx context.Context, removed ...Candidate) error {
	ids := make([]int64, len(removed))
	for i, c := range removed {
		ids[i], e.oldUploads = c.ID, append(e.oldUploads, c.upload)
		e.Candidates -= c.standing()
		e.Patch.HDel(candidatesKey, c.ID)
		e.Patch.Delete(votesKey(c.ID))
	}
	deleted, err := e.Tx.Exec(ctx,
		`DELETE FROM candidates WHERE id = ANY($1) AND NOT EXISTS (SELECT 1 FROM tallies WHERE candidate_id = candidates.id)`, ids)
	if err != nil || deleted < int64(len(ids)) {
		return cmp.Or[error](err, ErrHasBallots)
	}
	return e.followCategories(ctx)
}
