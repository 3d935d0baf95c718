package contest

import (
	"cmp"
	"context"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// The data of each is a Review.
const (
	kindSubmissionsDecided = "submissions_decided"
	kindSubmissionEdited   = "submission_edited"
	kindSubmissionErased   = store.KindSubmissionErased
)

// Voters wait while approvals are saved, and each copies a photo.
const maxDecisions = 200

// ErrAlreadyApproved refuses a change to a submission that is now a candidate.
var ErrAlreadyApproved = fault.Conflict("already_approved", "This submission has been approved. Change its candidate instead.")

// A Review approves or rejects submissions. As an answer, and in the audit log, it lists those that it changed.
type Review struct {
	IDs    []int64         `json:"ids"`
	State  SubmissionState `json:"state"`
	Reason string          `json:"reason"`
}

// Decide reviews those of the submissions that still wait, so that two operators do not undo each other.
func (s *Service) Decide(ctx context.Context, request ledger.Request, id int64, review Review) (Review, error) {
	if len(review.IDs) == 0 || len(review.IDs) > maxDecisions {
		return Review{}, fault.InvalidField("ids", "must list 1 to %d submissions", maxDecisions)
	}
	return s.decide(ctx, request, id, review, func(tx *store.Tx) ([]Submission, error) {
		return submissionsOf(id).add(`AND state = ? AND id = ANY(?) ORDER BY id`, string(Waiting), review.IDs).submissions(ctx, tx)
	})
}

// DecideOne can also approve a submission that was rejected. Deciding the same again changes nothing.
func (s *Service) DecideOne(ctx context.Context, request ledger.Request, id, submission int64, review Review) (Submission, error) {
	_, err := s.decide(ctx, request, id, review, func(tx *store.Tx) ([]Submission, error) {
		switch found, err := loadSubmission(ctx, tx, id, submission); {
		case err != nil || found.State == review.State:
			return nil, err
		case found.State == Approved:
			return nil, ErrAlreadyApproved
		default:
			return []Submission{found}, nil
		}
	})
	if err != nil {
		return Submission{}, err
	}
	return loadSubmission(ctx, s.db, id, submission)
}

func (s *Service) decide(ctx context.Context, request ledger.Request, id int64, review Review, choose func(*store.Tx) ([]Submission, error)) (Review, error) {
	review.Reason = oneLine(review.Reason)
	if err := cmp.Or(event.OneOf("state", review.State, Approved, Rejected), checkText("reason", review.Reason, maxReasonLength)); err != nil {
		return Review{}, err
	}
	return edit(ctx, s, request, id, kindSubmissionsDecided, func(e *editor) (Review, error) {
		chosen, err := choose(e.Tx)
		if err != nil {
			return review, err
		}
		if review.State == Rejected || len(chosen) == 0 {
			e.keepVersion()
		} else if err := e.admit(ctx, chosen); err != nil {
			return review, err
		}
		review.IDs = []int64{}
		for _, submission := range chosen {
			submission.State, submission.Reason, review.IDs = review.State, review.Reason, append(review.IDs, submission.ID)
			if err := e.saveSubmission(ctx, submission); err != nil {
				return review, err
			}
		}
		return review, loadKept(ctx, e.Tx, id, e.Patch)
	})
}

// admit makes a candidate of each submission.
func (e *editor) admit(ctx context.Context, approved []Submission) error {
	// An entrant's word must not change the rules of a vote that is under way.
	dropCategory := e.hasBallots() && len(e.Categories) == 0 && e.VotesPerCategory > 0
	added, categories := make([]Candidate, len(approved)), len(e.Categories)
	for i, s := range approved {
		added[i] = Candidate{Name: s.Name, Occupation: s.Occupation, Category: either(dropCategory, "", s.Category), upload: s.photo}
		if s.photo != "" {
			if err := media.Copy(ctx, e.Tx, submissionImages(e.ID, s.ID), imageOwner(e.ID), s.photo); err != nil {
				return err
			}
		}
	}
	if err := e.addCandidates(ctx, added); err != nil {
		return err
	}
	for i := range approved {
		approved[i].CandidateID = added[i].ID
	}
	if len(e.Categories) == categories { // a new category changes what voters have left
		e.Additions++
	}
	return nil
}

func (e *editor) saveSubmission(ctx context.Context, s Submission) error {
	return e.Tx.ExecOne(ctx, `UPDATE submissions SET state = $3, name = $4, category = $5, occupation = $6, photo = $7, reason = $8, candidate_id = $9
		WHERE contest_id = $1 AND id = $2`, e.ID, s.ID, string(s.State), s.Name, s.Category, s.Occupation, s.photo, s.Reason, s.CandidateID)
}

// renameInSubmissions follows a category's new name in the form and in the queue. An approval under the old
// name would make a second category, and give every voter another vote.
func (e *editor) renameInSubmissions(ctx context.Context, was, name string) error {
	isOld := func(spelling string) bool { return categoryKey(spelling) == categoryKey(was) }
	offered := strings.Split(e.SubmissionCategories, "\n")
	for i, line := range offered {
		offered[i] = either(isOld(line), name, line)
	}
	e.SubmissionCategories = strings.Join(offered, "\n")
	if err := e.SubmissionSettings.check(); err != nil {
		return err
	}
	spellings, err := store.All(ctx, e.Tx, store.Value[string], `SELECT DISTINCT category FROM submissions WHERE contest_id = $1`, e.ID)
	for _, spelling := range spellings {
		if err == nil && isOld(spelling) {
			_, err = e.Tx.Exec(ctx, `UPDATE submissions SET category = $3 WHERE contest_id = $1 AND category = $2`, e.ID, spelling, name)
		}
	}
	return err
}

// A SubmissionEdit changes the fields that it sets.
type SubmissionEdit struct {
	Name        *string `json:"name"`
	Category    *string `json:"category"`
	Occupation  *string `json:"occupation"`
	RemovePhoto bool    `json:"remove_photo"`
}

// EditSubmission corrects one that has not been approved.
func (s *Service) EditSubmission(ctx context.Context, request ledger.Request, id, submission int64, fields SubmissionEdit) (Submission, error) {
	_, err := edit(ctx, s, request, id, kindSubmissionEdited, func(e *editor) (done Review, err error) {
		e.keepVersion()
		found, err := loadSubmission(ctx, e.Tx, id, submission)
		if err != nil || found.State == Approved {
			return done, cmp.Or[error](err, ErrAlreadyApproved)
		}
		entrant := Candidate{Name: found.Name, Category: found.Category, Occupation: found.Occupation}
		if err := (CandidateEdit{Name: fields.Name, Category: fields.Category, Occupation: fields.Occupation}).applyTo(&entrant); err != nil {
			return done, err
		}
		found.Name, found.Category, found.Occupation = entrant.Name, entrant.Category, entrant.Occupation
		if fields.RemovePhoto {
			if err := media.Release(ctx, e.Tx, submissionImages(id, submission), found.photo); err != nil {
				return done, err
			}
			found.photo = ""
		}
		return Review{IDs: []int64{submission}, State: found.State}, e.saveSubmission(ctx, found)
	})
	if err != nil {
		return Submission{}, err
	}
	return loadSubmission(ctx, s.db, id, submission)
}

// reopenSubmissions has those whose candidate is gone wait again, so that no entrant is left with a dead link.
func (e *editor) reopenSubmissions(ctx context.Context) error {
	_, err := e.Tx.Exec(ctx, `UPDATE submissions SET state = $2, reason = '', candidate_id = 0 WHERE contest_id = $1 AND candidate_id > 0
		AND NOT EXISTS (SELECT 1 FROM candidates WHERE candidates.id = submissions.candidate_id)`, e.ID, string(Waiting))
	return err
}

// projectSubmissions ends the views that an entry about submissions outdates.
func projectSubmissions(entry ledger.Entry) ([]realtime.Event, error) {
	events := []realtime.Event{realtime.Invalidate(queueRoute)}
	if entry.Kind == kindSubmitted {
		done, err := ledger.Decode[submitted](entry)
		return append(events, realtime.Invalidate(submitterRoute(done.Person))), err
	}
	review, err := ledger.Decode[Review](entry)
	for _, id := range review.IDs {
		events = append(events, realtime.Invalidate(submissionRoute(id)))
	}
	if review.State == Approved && len(review.IDs) > 0 {
		events = append(events, realtime.Invalidate(contestRoute))
	}
	return events, err
}
