package event

import (
	"context"
	"embed"
	"encoding/json"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A State is where an event stands.
type State string

// The public cannot see a Draft. An event takes the crowd's writes only while it is Open.
const (
	Draft     State = "draft"
	Scheduled State = "scheduled"
	Open      State = "open"
	Paused    State = "paused"
	Closed    State = "closed"
)

// Verb is what a webhook is told of a change to this state, as in "contest.opened", or "" for nothing.
func (s State) Verb() string {
	return map[State]string{Open: "opened", Paused: "paused", Closed: "closed"}[s]
}

// StateAfter is the state to store when these settings replace others. An event that had closed stays
// closed, whatever its new times, until an operator opens it again.
func (s *Settings) StateAfter(before Settings, stored State, now time.Time) State {
	return s.StateAt(before.StateAt(stored, now), now)
}

// StateAt brings a stored state up to a moment, as the next script or sweep will.
// schedule.lua has the same rules for scripts, and a test compares the two.
func (s *Settings) StateAt(stored State, now time.Time) State {
	switch {
	case stored == Draft || stored == Closed:
		return stored
	case s.ClosesAt != 0 && At(now) >= s.ClosesAt:
		return Closed
	case stored == Paused:
		return Paused
	case At(now) < s.OpensAt:
		return Scheduled
	default:
		return Open
	}
}

// Lua goes in a domain's ledger.Library as Shared. schedule.lua lists what it gives each script.
//
//go:embed schedule.lua
var Lua string

// ScheduleKey is the hash that Load fills. A script that uses Lua needs it as key.schedule.
const ScheduleKey = "schedule"

// The refusals that Lua names.
var (
	ErrNotOpen         = fault.Conflict("not_open", "This is not open just now.")
	ErrCaptchaRequired = fault.Forbidden("captcha_required", "Solve a new captcha and try again.")
	ErrNotPublished    = fault.Conflict("not_published", "This is still a draft. Open it first.")
	ErrAlreadyClosed   = fault.Conflict("already_closed", "This has closed.")
	ErrClosingPassed   = fault.Conflict("closing_time_passed", "The closing time has passed. Change or clear it first.")
)

// Refusals adds those that Lua names to a domain's own.
func Refusals(own ...*fault.Error) []*fault.Error {
	return append(own, ErrNotOpen, ErrCaptchaRequired, ErrNotPublished, ErrAlreadyClosed, ErrClosingPassed)
}

// An Action is what an operator asks of transition, spelled as in its route.
type Action string

// ActionOpen publishes a draft, resumes after a pause, or undoes a close.
const (
	ActionOpen  Action = "open"
	ActionPause Action = "pause"
	ActionClose Action = "close"
)

// KindStateChanged is the kind of the entries that Lua makes. Their data is a Change.
const KindStateChanged = "state_changed"

// A Change is a new state, which Apply must store.
type Change struct {
	State State `json:"state"`
	// Venue is the address that publishing allowed, if any.
	Venue string `json:"venue,omitempty"`
}

// Event is what a live topic is told of the change.
func (c Change) Event() json.RawMessage {
	return json.RawMessage(`{"type":"state.changed","state":"` + c.State + `"}`)
}

// Load restores the ScheduleKey from the settings and the stored state, and asks for a sweep at the next deadline.
func (s *Settings) Load(load *ledger.Loader, stored State) {
	load.HSet(ScheduleKey, "state", string(stored), "opens_at", int64(s.OpensAt), "closes_at", int64(s.ClosesAt), "captcha", s.Captcha)
	switch {
	case stored == Scheduled:
		load.DueAt(int64(s.OpensAt))
	case s.ClosesAt != 0 && (stored == Open || stored == Paused):
		load.DueAt(int64(s.ClosesAt))
	}
}

//go:embed sweep.lua
var sweepFile embed.FS

var sweepScript = ledger.Library{Files: sweepFile, Shared: Lua}.Script("sweep.lua")

// A Scheduler is embedded by a kind whose only deadlines are its opening and closing times.
type Scheduler struct {
	Ledger *ledger.Ledger
	Table  string
}

// Sweep implements ledger.Sweeper.
func (s Scheduler) Sweep(ctx context.Context, p ledger.Partition) error {
	_, err := s.Ledger.Do(ctx, ledger.Command{Partition: p, Script: sweepScript, Keys: ledger.Keys{"schedule": ScheduleKey}})
	return err
}

// Finished implements ledger.Retirer.
func (s Scheduler) Finished(ctx context.Context, tx *store.Tx, p ledger.Partition) (bool, error) {
	return store.Value[bool](tx.Row(ctx, `SELECT state = 'closed' FROM `+s.Table+` WHERE id = $1`, p.Number()))
}
