package contest

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

var transitionScript = scripts.Script("transition.lua")

// Create makes a draft.
func (s *Service) Create(ctx context.Context, request ledger.Request, settings Settings) (Contest, error) {
	done, err := s.create(ctx, request, creation{Contest: Contest{Settings: settings}}, func(*store.Tx, int64) error { return nil })
	return done.Contest, err
}

// A creation is the first entry in a contest's audit log. A final's says how its candidates had stood.
type creation struct {
	Contest
	Finalists []Candidate `json:"finalists,omitempty"`
	Tied      int         `json:"tied,omitempty"`
	CopyOf    int64       `json:"copy_of,omitempty"`
}

// create stores a draft, and whatever fill adds to it.
func (s *Service) create(ctx context.Context, request ledger.Request, c creation, fill func(tx *store.Tx, id int64) error) (creation, error) {
	if err := c.check(); err != nil {
		return c, err
	}
	c.Allowance = c.allowance()
	return event.Create(ctx, s.ledger, request, Kind, func(tx *store.Tx, id int64) (creation, error) {
		c.ID, c.State, c.Version, c.CreatedAt = id, event.Draft, 1, event.At(time.Now())
		if err := Kind.Save(ctx, tx, id, c.State, storedColumns, c.storedTargets()); err != nil {
			return c, err
		}
		return c, fill(tx, id)
	})
}

// A List is a page of contests.
type List struct {
	Contests []Contest `json:"contests"`
	Total    int       `json:"total"`
}

// List gives contests, newest first: all of them or, unless finalOf is zero, that one's finals.
func (s *Service) List(ctx context.Context, audience event.Audience, finalOf int64, page event.Page) (list List, err error) {
	where := sql(`WHERE TRUE`).addIf(audience == event.Public, `AND `+event.PublicListSQL).addIf(finalOf != 0, `AND final_of = ?`, finalOf)
	list.Contests, list.Total, err = event.ReadPage(ctx, s.db, page, scanContest,
		`SELECT count(*) FROM contests`+where.sql, selectContests+where.sql+` ORDER BY id DESC`, where.args...)
	for i, c := range list.Contests {
		list.Contests[i].State = c.StateAt(c.State, time.Now())
	}
	return list, err
}

// Update lets change alter the settings as they are once the contest is locked.
func (s *Service) Update(ctx context.Context, request ledger.Request, id int64, change func(*Settings) error) (Contest, error) {
	now, err := s.now(ctx)
	if err != nil {
		return Contest{}, err
	}
	done, err := edit(ctx, s, request, id, kindSettingsChanged, func(e *editor) (done settingsChange, err error) {
		before, after := e.Settings, e.Settings
		if err := change(&after); err != nil {
			return done, err
		}
		if err := after.check(); err != nil {
			return done, err
		}
		if after.Submissions && e.FinalOf != 0 {
			return done, errFinalSubmissions
		}
		if err := checkAgainstBallots(ctx, e.Tx, e.Contest, after, now); err != nil {
			return done, err
		}
		done.Contest = e.Contest
		done.Settings, done.State = after, after.StateAfter(before.Settings, e.State, now)
		done.Allowance = done.allowance()
		if done.Changes = event.Compare(before, after); len(done.Changes) == 0 {
			e.keepVersion()
			done.Version = e.Version
		} else {
			e.Contest = done.Contest
		}
		return done, nil
	})
	if err == nil && (done.Changes["title"].To != nil || done.Changes["listed"].To != nil) {
		s.showInHeat(ctx, done.Contest)
	}
	return done.Contest, err
}

// A settingsChange is a contest with its new settings, and how they differ from the old.
type settingsChange struct {
	Contest
	Changes event.Changes `json:"changes"`
}

// Transition opens, pauses or closes a contest, for an operator whose address may be the venue.
func (s *Service) Transition(ctx context.Context, request ledger.Request, id int64, transition participant.Transition) (Contest, error) {
	c, err := event.Result[Contest](s.ledger.Do(ctx, ledger.Command{
		Partition: Partition(id), Script: transitionScript, Args: transition, Request: request,
		Keys: participant.Keys(ledger.Keys{
			"schedule": event.ScheduleKey, "summary": summaryKey, "ballots": ballotsKey, "voided": voidedKey, "provisional": provisionalKey,
		}),
	}))
	if err == nil && transition.Action == event.ActionOpen {
		s.showInHeat(ctx, c)
	}
	return c, err
}
