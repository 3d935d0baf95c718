package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

const kindSubmitted = "submitted"

// Limits on a contest's submissions. An allowed address has none, and the rejected make room in the contest.
const (
	MaxSubmissionsPerPerson  = 10
	MaxSubmissionsPerAddress = 30
	MaxSubmissions           = 20_000
	MaxSubmittedPhotoBytes   = 8 << 20
	maxContactLength         = 200
)

// Refusals of a submission.
var (
	ErrSubmissionsClosed  = fault.Conflict("submissions_closed", "This contest is not taking submissions now.")
	ErrSubmissionLimit    = fault.Conflict("submission_limit", "One person may send "+decimal(MaxSubmissionsPerPerson)+" submissions.")
	ErrTooManySubmissions = fault.Conflict("too_many_submissions", "This contest has as many submissions as it can hold.")

	errPhotoTooLarge = photo.ErrTooLarge.Saying("The photo is larger than %d MB.", MaxSubmittedPhotoBytes>>20)
)

var (
	submitScript = scripts.Script("submit.lua")
	submitKeys   = participant.Keys(ledger.Keys{"schedule": event.ScheduleKey, "rules": rulesKey, "submitters": submittersKey})
)

// SubmissionSettings say whether, and between which times, entrants may enter themselves.
type SubmissionSettings struct {
	Submissions        bool       `json:"submissions"`
	SubmissionsOpenAt  event.Time `json:"submissions_open_at"`
	SubmissionsCloseAt event.Time `json:"submissions_close_at"`
	// SubmissionCategories has one name a line. Without any, entrants choose among the contest's.
	SubmissionCategories string `json:"submission_categories"`
}

// check also tidies the list of categories.
func (s *SubmissionSettings) check() error {
	var listed Categories
	var names []string
	for line := range strings.Lines(s.SubmissionCategories) {
		name := oneLine(line)
		if _, repeated := listed.Named(name); repeated || categoryKey(name) == "" {
			continue
		}
		if len(listed) == MaxCategories || checkText("", name, maxCategoryLength) != nil {
			return fault.InvalidField("submission_categories", "must have up to %d lines, of up to %d characters", MaxCategories, maxCategoryLength)
		}
		listed, names = append(listed, Category{Name: name}), append(names, name)
	}
	s.SubmissionCategories = strings.Join(names, "\n")
	if s.SubmissionsCloseAt != 0 && s.SubmissionsCloseAt <= s.SubmissionsOpenAt {
		return fault.InvalidField("submissions_close_at", "must come after submissions_open_at")
	}
	return nil
}

// offeredCategories are those that an entrant may choose. With none, any name is taken for the operator to judge.
func (c *Contest) offeredCategories() (offered Categories) {
	for name := range strings.Lines(c.SubmissionCategories) {
		offered = append(offered, Category{Name: oneLine(name)})
	}
	if len(offered) > 0 {
		return offered
	}
	return slices.DeleteFunc(slices.Clone(c.Categories), func(category Category) bool { return category.ID == 0 })
}

// An Application is what an entrant sends.
type Application struct {
	Name       string `json:"name"`
	Category   string `json:"category"`
	Occupation string `json:"occupation"`
	// Contact is for operators alone.
	Contact string `json:"contact"`
	Consent bool   `json:"consent"`
	// Photo comes with the rest, so that nothing can change after an operator has seen it.
	Photo []byte `json:"photo,omitempty"`
}

// check tidies the text, and spells the category as the contest does.
func (a *Application) check(c Contest) error {
	var entrant Candidate
	if err := (CandidateEdit{Name: &a.Name, Category: &a.Category, Occupation: &a.Occupation}).applyTo(&entrant); err != nil {
		return err
	}
	a.Name, a.Category, a.Occupation, a.Contact = entrant.Name, entrant.Category, entrant.Occupation, oneLine(a.Contact)
	if offered := c.offeredCategories(); len(offered) > 0 {
		category, found := offered.Named(a.Category)
		if a.Category = category.Name; !found {
			return fault.InvalidField("category", "must be one of this contest's categories")
		}
	}
	switch {
	case a.Contact == "":
		return fault.InvalidField("contact", "must say how the organiser can reach you")
	case !a.Consent:
		return fault.InvalidField("consent", "must be true, since the name, text and photo will be public")
	case len(a.Photo) > MaxSubmittedPhotoBytes:
		return errPhotoTooLarge
	}
	return checkText("contact", a.Contact, maxContactLength)
}

type submitArgs struct {
	participant.Caller
	// Content is an Application as JSON. It passes through the journal, and is stored only in its row.
	Content string         `json:"content"`
	Limits  map[string]int `json:"limits"`
}

// submitted is the entry of a submission.
type submitted struct {
	ID      int64  `json:"id"`
	Person  string `json:"person"`
	Address string `json:"address"`
}

// Submit puts an application in the queue. Anyone may, whoever the voters are.
func (s *Service) Submit(ctx context.Context, request ledger.Request, id int64, by participant.Caller, a Application, proof ledger.Proof) (Submission, error) {
	c, err := s.Get(ctx, id, event.Public)
	if err != nil {
		return Submission{}, err
	}
	if err := a.check(c); err != nil {
		return Submission{}, cmp.Or(either[error](c.Submissions, nil, ErrSubmissionsClosed), err)
	}
	// The script alone can tell a repeat, so it is asked even when it would refuse. A photo is not decoded for that.
	if len(a.Photo) == 0 || !c.Submissions || c.Captcha != event.CaptchaNone && proof.ID == "" {
		a.Photo = nil
	} else if a.Photo, err = photo.Thumbnail(ctx, a.Photo); err != nil {
		return Submission{}, err
	}
	limits := map[string]int{"person": MaxSubmissionsPerPerson, "address": MaxSubmissionsPerAddress, "contest": MaxSubmissions}
	done, err := event.Result[submitted](s.ledger.Do(ctx, ledger.Command{
		Partition: Partition(id), Script: submitScript, Keys: submitKeys, Request: request, Proof: proof, IfRetired: ErrSubmissionsClosed,
		Args: submitArgs{Caller: by, Content: string(event.Encode(a)), Limits: limits},
	}))
	if err != nil {
		return Submission{}, err
	}
	stored, err := loadSubmission(ctx, s.db, id, done.ID)
	return stored.forEntrant(), err
}

func applySubmission(ctx context.Context, tx *store.Tx, contest int64, entry ledger.Entry) error {
	done, err := ledger.Decode[submitted](entry)
	if err != nil {
		return err
	}
	var a Application
	if err := json.Unmarshal([]byte(entry.Secret), &a); err != nil {
		return err
	}
	var image string
	if owner := submissionImages(contest, done.ID); len(a.Photo) > 0 {
		if image, err = media.Stage(ctx, tx, owner, a.Photo); err != nil {
			return err
		}
		if err := media.Use(ctx, tx, owner, image); err != nil {
			return err
		}
	}
	err = tx.ExecOne(ctx, `INSERT INTO submissions (contest_id, id, at, person, address, state, name, category, occupation, contact, photo, reason, candidate_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, '', 0)`,
		contest, done.ID, entry.At.UnixMilli(), done.Person, done.Address, string(Waiting), a.Name, a.Category, a.Occupation, a.Contact, image)
	if err != nil {
		return err
	}
	c, err := loadContest(ctx, tx, contest)
	if err != nil {
		return err
	}
	return announce(ctx, tx, c, kindSubmitted, entry.At, outbox.Fields{"submission_id": done.ID})
}

// restoreSubmitters loads how many submissions each person and each address has sent.
func restoreSubmitters(ctx context.Context, tx *store.Tx, c Contest, load *ledger.Loader) error {
	err := load.HSetRows(ctx, tx, submittersKey, `SELECT person, count(*) FROM submissions WHERE contest_id = $1 GROUP BY person
		UNION ALL SELECT '@' || address, count(*) FROM submissions WHERE contest_id = $1 GROUP BY address
		UNION ALL SELECT 'last', greatest(coalesce(max(id), 0), `+store.SubmissionNumbers.FloorSQL("$1")+`) FROM submissions WHERE contest_id = $1`, c.ID)
	return cmp.Or(err, loadKept(ctx, tx, c.ID, load))
}

// loadKept loads the count that MaxSubmissions bounds.
func loadKept(ctx context.Context, tx *store.Tx, contest int64, load *ledger.Loader) error {
	kept, err := sql(`SELECT count(*) FROM submissions WHERE contest_id = ? AND state <> ?`, contest, string(Rejected)).count(ctx, tx)
	load.HSet(submittersKey, "kept", kept)
	return err
}
