package contest

import (
	"context"
	"slices"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Erasure says where contests keep their rows and their people.
//
// Erasing one person leaves their ballots exactly as they are: any change would show how they voted.
// A candidate is the organiser's to publish, and stays, also if it came from a submission.
func (s *Service) Erasure() erasure.Kind {
	submitters := erasure.Column{Table: "submissions", Name: "person", Event: "contest_id"}
	return erasure.Kind{
		Tables: event.Tables{
			Kind: Kind,
			Used: `SELECT 1 FROM ballots WHERE contest_id = $1 UNION ALL SELECT 1 FROM submissions WHERE contest_id = $1`,
			Dependents: append([]store.Change{{Table: "tallies", Where: `candidate_id IN (SELECT id FROM candidates WHERE contest_id = $1)`}},
				event.RowsOf("contest_id", "candidates", "voids")...),
			Rows: event.RowsOf("contest_id", "submissions", "void_ballots", "ballots"),
		},
		Lists: s.Lists,
		Acts: []erasure.Column{
			{Table: "ballots", Name: "voter", Event: "contest_id"},
			submitters,
		},
		Documents: []erasure.Column{{Table: "voids", Name: "selection", Event: "contest_id"}},
		Details:   eraseSubmissions(`contest_id = $1 AND person ` + erasure.People),
		Links: []store.Change{
			{Table: "ballots", Set: `browser = '', cast_by = ''`, Where: `contest_id = $1 AND (browser <> '' OR cast_by <> '')`},
		},
		Things: submitters, ThingFields: []string{"ids"},
		Finished: s.Finished,
		Export:   s.exportOwn,

		EraseSubmission: s.EraseSubmission,
	}
}

// isKept selects the submissions that have not been erased. Their rows stay, for the ids and the limits.
const isKept = `contact <> ''`

func eraseSubmissions(where string) []store.Change {
	return []store.Change{
		{Table: "images", Step: 10, Where: `owner IN (SELECT 'contest:' || contest_id || '/submission:' || id FROM submissions WHERE ` + where + `)`},
		{Table: "submissions", Set: `name = '', category = '', occupation = '', contact = '', photo = '', reason = ''`, Where: where + ` AND ` + isKept},
	}
}

// EraseSubmission forgets an entrant's contact, and all else that they sent. It is for one who has no account to erase.
func (s *Service) EraseSubmission(ctx context.Context, request ledger.Request, id, submission int64) error {
	_, err := edit(ctx, s, request, id, kindSubmissionErased, func(e *editor) (Review, error) {
		e.keepVersion()
		if err := e.Tx.Row(ctx, `SELECT id FROM submissions WHERE contest_id = $1 AND id = $2`, id, submission).Scan(&submission); err != nil {
			return Review{}, store.OrMissing(err, ErrUnknownSubmission)
		}
		return Review{IDs: []int64{submission}}, eraseSubmission(ctx, e.Tx, id, submission)
	})
	if err != nil {
		return err
	}
	return s.db.EraseSetAside(ctx, func(kept *store.DB) error {
		return kept.Write(ctx, func(tx *store.Tx) error { return eraseSubmission(ctx, tx, id, submission) })
	})
}

func eraseSubmission(ctx context.Context, tx *store.Tx, contest, submission int64) error {
	for _, change := range eraseSubmissions(`contest_id = $1 AND id = $2`) {
		if err := change.ApplyAtOnce(ctx, tx, contest, submission); err != nil {
			return err
		}
	}
	return ledger.RedactAudit(ctx, tx, Partition(contest), []string{kindSubmissionsDecided}, func(review *Review) bool {
		isAbout := review.Reason != "" && slices.Contains(review.IDs, submission)
		review.Reason = ""
		return isAbout
	})
}

// ownData is a contest's part of a person's download.
type ownData struct {
	Ballots []ownBallot `json:"ballots"`
	// Elsewhere counts the ballots that only the browser which cast them is shown.
	Elsewhere   int64        `json:"elsewhere"`
	Submissions []Submission `json:"submissions"`
}

type ownBallot struct {
	PublicBallot
	Candidate string     `json:"candidate"`
	At        event.Time `json:"at"`
}

func (s *Service) exportOwn(ctx context.Context, id int64, caller participant.Caller) (any, error) {
	c, err := loadContest(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	data := ownData{Ballots: []ownBallot{}}
	if data.Submissions, err = submissionsBy(id, caller).submissions(ctx, s.db); err != nil {
		return nil, err
	}
	for i, submission := range data.Submissions {
		if submission.person != caller.Account {
			data.Submissions[i] = submission.forEntrant()
		}
	}
	own, err := s.ownBallotsOf(ctx, c, caller)
	if _, refused := fault.As(err); refused { // the contest admits others now
		own.voter = caller.ID
		own.passwordChangedAt, err = participant.PasswordChangedAt(ctx, s.db, caller)
	}
	if err != nil {
		return nil, err
	}
	ballots := own.since(0, sql(`SELECT id, candidate_id, `+ballotStatus+`, at, shown, (SELECT name FROM candidates WHERE id = b.candidate_id)`))
	err = ballots.add(`ORDER BY id`).each(ctx, s.db, func(row store.Row) error {
		var b ownBallot
		var ballot int64
		var shown bool
		err := row.Scan(&ballot, &b.CandidateID, &b.Status, &b.At, &shown, &b.Candidate)
		if b.Receipt = s.maskOf(id).receipt(ballot).String(); shown {
			data.Ballots = append(data.Ballots, b)
		} else {
			data.Elsewhere++
		}
		return err
	})
	return data, err
}
