package contest

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

var (
	steerScript = scripts.Script("steer.lua")
	sweepScript = scripts.Script("sweep.lua")
)

// Create makes a draft.
func (s *Service) Create(ctx context.Context, settings Settings) (Contest, error) {
	done, err := s.create(ctx, creation{Contest: Contest{Settings: settings}}, func(*store.Tx, int64) error { return nil })
	return done.Contest, err
}

// A creation is the first entry in a contest's audit log. A final's says how its candidates had stood.
type creation struct {
	Contest
	Finalists []Candidate `json:"finalists,omitempty"`
	Tied      int         `json:"tied,omitempty"`
}

// create stores a draft, and whatever fill adds to it.
func (s *Service) create(ctx context.Context, c creation, fill func(tx *store.Tx, id int64) error) (creation, error) {
	if err := c.check(); err != nil {
		return c, err
	}
	return outcome[creation](s.ledger.Create(ctx, ledger.RequestFrom(ctx), Kind, func(tx *store.Tx, id int64) (any, error) {
		c.ID, c.State, c.Version, c.CreatedAt = id, event.Draft, 1, event.At(time.Now())
		if err := saveContest(ctx, tx, c.Contest); err != nil {
			return nil, err
		}
		return c, fill(tx, id)
	}))
}

// A List is a page of contests.
type List struct {
	Contests []Contest `json:"contests"`
	Total    int64     `json:"total"`
}

// List gives contests, newest first: all of them or, unless finalOf is zero, that one's finals.
func (s *Service) List(ctx context.Context, audience Audience, finalOf int64, window Window) (list List, err error) {
	visible := func(text string) query {
		return sql(text+` WHERE TRUE`).addIf(audience == Public, `AND state <> 'draft'`).addIf(finalOf != 0, `AND final_of = ?`, finalOf)
	}
	page := visible(selectContests).add(`ORDER BY id DESC`).within(window)
	if list.Contests, err = store.All(ctx, s.db, scanContest, page.sql, page.args...); err != nil {
		return list, err
	}
	for i, c := range list.Contests {
		list.Contests[i].State = c.StateAt(c.State, time.Now())
	}
	list.Total, err = visible(`SELECT count(*) FROM contests`).count(ctx, s.db)
	return list, err
}

// Published lists the contests for the front page.
func (s *Service) Published(ctx context.Context) ([]event.Listing, error) {
	return event.Published(ctx, s.db, "contests")
}

// Update lets edit change the settings as they are once the contest is locked.
func (s *Service) Update(ctx context.Context, id int64, edit func(*Settings) error) (Contest, error) {
	now, err := s.now(ctx)
	if err != nil {
		return Contest{}, err
	}
	done, err := amend(ctx, s, id, "settings_changed", func(tx *store.Tx, c *Contest) (update, error) {
		before, after := c.Settings, c.Settings
		if err := edit(&after); err != nil {
			return update{}, err
		}
		if err := after.check(); err != nil {
			return update{}, err
		}
		if err := checkAgainstBallots(ctx, tx, *c, after, now); err != nil {
			return update{}, err
		}
		c.Settings, c.State = after, after.StateAt(before.StateAt(c.State, now), now)
		return update{Contest: *c, Changes: changes(before, after)}, nil
	})
	return done.Contest, err
}

// An update is a contest with its new settings, and how they differ from the old.
type update struct {
	Contest
	Changes map[string]settingChange `json:"changes"`
}

// committed reads a contest from SQL.
func (s *Service) committed(ctx context.Context, id int64) (Contest, error) {
	return loadContest(ctx, s.db, id)
}

type settingChange struct {
	From json.RawMessage `json:"from"`
	To   json.RawMessage `json:"to"`
}

func changes(before, after Settings) map[string]settingChange {
	fields := func(settings Settings) (byName map[string]json.RawMessage) {
		_ = json.Unmarshal(encode(settings), &byName) // it is an object
		return byName
	}
	changed, old := map[string]settingChange{}, fields(before)
	for name, value := range fields(after) {
		if !bytes.Equal(old[name], value) {
			changed[name] = settingChange{From: old[name], To: value}
		}
	}
	return changed
}

// encode is for this package's own types, which cannot fail to encode.
func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// Steer opens, pauses or closes a contest.
func (s *Service) Steer(ctx context.Context, id int64, action event.Action) (Contest, error) {
	return outcome[Contest](s.ledger.Do(ctx, ledger.Command{
		Partition: Partition(id), Script: steerScript, Args: action,
		Keys: ledger.Keys{"schedule": event.ScheduleKey, "summary": summaryKey, "ballots": ballotsKey},
	}))
}

// Sweep implements ledger.Sweeper.
func (s *Service) Sweep(ctx context.Context, p ledger.Partition) error {
	_, err := s.ledger.Do(ctx, ledger.Command{Partition: p, Script: sweepScript, Keys: ledger.Keys{"schedule": event.ScheduleKey}})
	return err
}

// Finished implements ledger.Retirer.
func (s *Service) Finished(ctx context.Context, tx *store.Tx, p ledger.Partition) (bool, error) {
	return store.Value[bool](tx.Row(ctx, `SELECT state = 'closed' FROM contests WHERE id = $1`, p.Number()))
}
