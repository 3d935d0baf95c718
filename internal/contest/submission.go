package contest

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/media"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// A SubmissionState is what has become of a submission.
type SubmissionState string

// The states.
const (
	Waiting  SubmissionState = "waiting"
	Approved SubmissionState = "approved"
	Rejected SubmissionState = "rejected"
)

// ErrUnknownSubmission is also the answer to anyone whose submission it is not.
var ErrUnknownSubmission = fault.NotFound("unknown_submission", "This contest has no such submission.")

// A Submission is an entrant's request to be a candidate. Only they and operators see it.
type Submission struct {
	ID         int64           `json:"id"`
	At         event.Time      `json:"at"`
	State      SubmissionState `json:"state"`
	Name       string          `json:"name"`
	Category   string          `json:"category"`
	Occupation string          `json:"occupation"`
	Contact    string          `json:"contact,omitempty"`
	PhotoURL   string          `json:"photo_url"`
	// Reason is the operator's, and the entrant reads it.
	Reason      string `json:"reason"`
	CandidateID int64  `json:"candidate_id,omitempty"`

	person, photo string
}

// forEntrant leaves out the contact, since the next person may use the same phone.
func (s Submission) forEntrant() Submission {
	s.Contact = ""
	return s
}

// submissionImages keeps a photo apart from the contest's, which anyone may read.
func submissionImages(contest, submission int64) media.Owner {
	return media.Owner(fmt.Sprintf("%s/submission:%d", Partition(contest), submission))
}

func submissionsOf(contest int64) query {
	return sql(`SELECT contest_id, id, at, state, name, category, occupation, contact, photo, reason, candidate_id, person
		FROM submissions WHERE contest_id = ? AND `+isKept, contest)
}

func submissionsBy(contest int64, caller participant.Caller) query {
	return submissionsOf(contest).add(`AND person IN (?, ?) ORDER BY id`, caller.ID, caller.Browser)
}

func scanSubmission(row store.Row) (s Submission, err error) {
	var contest int64
	err = row.Scan(&contest, &s.ID, &s.At, &s.State, &s.Name, &s.Category, &s.Occupation, &s.Contact, &s.photo, &s.Reason, &s.CandidateID, &s.person)
	if s.photo != "" {
		s.PhotoURL = fmt.Sprintf("/api/v1/contests/%d/submissions/%d/photo", contest, s.ID)
	}
	return s, err
}

func (q query) submissions(ctx context.Context, from store.Querier) ([]Submission, error) {
	return store.All(ctx, from, scanSubmission, q.sql, q.args...)
}

func loadSubmission(ctx context.Context, q store.Querier, contest, id int64) (Submission, error) {
	s, err := scanSubmission(submissionsOf(contest).add(`AND id = ?`, id).row(ctx, q))
	return s, store.OrMissing(err, ErrUnknownSubmission)
}

// A SubmissionPage is part of a list, and the size of the whole.
type SubmissionPage struct {
	Submissions []Submission `json:"submissions"`
	Total       int          `json:"total"`
}

// Submissions lists those in a state or, with none, all of them, oldest first.
func (s *Service) Submissions(ctx context.Context, id int64, state SubmissionState, page event.Page) (list SubmissionPage, err error) {
	if err := event.OneOf("state", state, "", Waiting, Approved, Rejected); err != nil {
		return list, err
	}
	if _, err := loadContest(ctx, s.db, id); err != nil {
		return list, err
	}
	q := submissionsOf(id).addIf(state != "", `AND state = ?`, string(state))
	list.Submissions, list.Total, err = event.ReadPage(ctx, s.db, page, scanSubmission, `SELECT count(*) FROM (`+q.sql+`) AS found`, q.sql+` ORDER BY id`, q.args...)
	return list, err
}

// OwnSubmissions lists the caller's, and those that their browser sent before they logged in.
func (s *Service) OwnSubmissions(ctx context.Context, id int64, caller participant.Caller) (SubmissionPage, error) {
	return ownSubmissions(ctx, s.db, id, caller)
}

func ownSubmissions(ctx context.Context, q store.Querier, id int64, caller participant.Caller) (SubmissionPage, error) {
	if c, err := loadContest(ctx, q, id); err != nil || !c.visibleTo(event.Public) {
		return SubmissionPage{}, cmp.Or[error](err, ErrNotFound)
	}
	own, err := submissionsBy(id, caller).submissions(ctx, q)
	for i := range own {
		own[i] = own[i].forEntrant()
	}
	return SubmissionPage{Submissions: own, Total: len(own)}, err
}

// SubmittedPhoto gives a submission's photo to an operator, or to its entrant.
func (s *Service) SubmittedPhoto(ctx context.Context, id, submission int64, audience event.Audience, caller participant.Caller) ([]byte, error) {
	found, err := loadSubmission(ctx, s.db, id, submission)
	if err != nil {
		return nil, err
	}
	if found.photo == "" || audience == event.Public && found.person != caller.ID && found.person != caller.Browser {
		return nil, ErrUnknownSubmission
	}
	return media.Get(ctx, s.db, submissionImages(id, submission), found.photo)
}

// SubmissionHeader is that of ExportSubmissions.
var SubmissionHeader = []string{"id", "time", "state", "name", "category", "occupation", "contact", "reason"}

// ExportSubmissions has each entrant's contact, for telling the winners.
func (s *Service) ExportSubmissions(ctx context.Context, c Contest, out sheet.Writer) error {
	return event.EachInPages(func(last Submission) ([]Submission, error) {
		return submissionsOf(c.ID).add(`AND id > ? ORDER BY id LIMIT ?`, last.ID, exportPageSize).submissions(ctx, s.db)
	}, func(row Submission) error {
		return out.Write(row.ID, row.At.In(c.Zone()), string(row.State), row.Name, row.Category, row.Occupation, row.Contact, row.Reason)
	})
}

// Each change of a submission ends the views on queueRoute, and those of its entrant.
const queueRoute = "submissions"

func submitterRoute(person string) string { return "submitter " + person }
func submissionRoute(id int64) string     { return "submission " + decimal(id) }

// A Queue is the snapshot that operators follow. A new one comes with each change of any submission.
type Queue struct {
	Waiting int64 `json:"waiting"`
}

// removalRoute tells of candidates who may have gone, whose submissions then wait again.
const removalRoute = "removals"

// QueueTopic is for operators.
func (s *Service) QueueTopic(id int64) realtime.Topic {
	return Kind.Topic(s.ledger, id, "/submissions", func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		waiting, err := sql(`SELECT count(*) FROM submissions WHERE contest_id = ? AND state = ? AND `+isKept, id, string(Waiting)).count(ctx, tx)
		return realtime.View{Snapshot: Queue{Waiting: waiting}, Routes: []string{queueRoute, removalRoute}}, err
	})
}

// OwnSubmissionsTopic follows what OwnSubmissions lists.
func (s *Service) OwnSubmissionsTopic(id int64, caller participant.Caller) realtime.Topic {
	return Kind.Topic(s.ledger, id, "/submissions/"+caller.ID+"/"+caller.Browser, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		own, err := ownSubmissions(ctx, tx, id, caller)
		routes := []string{submitterRoute(caller.ID), removalRoute}
		for _, submission := range own.Submissions {
			routes = append(routes, submissionRoute(submission.ID))
		}
		return realtime.View{Snapshot: own, Routes: routes}, err
	})
}
