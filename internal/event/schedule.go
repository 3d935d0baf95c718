package event

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"hubbub/internal/fault"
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

// MaxTitleLength is in characters.
const MaxTitleLength = 200

// Settings are what an operator chooses. JSON decoded over them changes only the fields that it names.
type Settings struct {
	Title    string `json:"title"`
	OpensAt  Time   `json:"opens_at"`
	ClosesAt Time   `json:"closes_at"`
	TimeZone string `json:"time_zone"`
	Captcha  string `json:"captcha"`
	Look
}

// Columns are those that a domain's table needs for Settings: TEXT, but BIGINT for the times and BOOLEAN for listed.
const Columns = "title, opens_at, closes_at, time_zone, captcha, description, description_html, color, banner, listed"

// Targets are where a row's Columns are scanned.
func (s *Settings) Targets() []any {
	return []any{&s.Title, &s.OpensAt, &s.ClosesAt, &s.TimeZone, &s.Captcha,
		&s.Description, &s.DescriptionHTML, &s.Color, &s.Banner, &s.Listed}
}

// Values are what is stored in the Columns.
func (s *Settings) Values() []any {
	return []any{s.Title, int64(s.OpensAt), int64(s.ClosesAt), s.TimeZone, s.Captcha,
		s.Description, s.DescriptionHTML, string(s.Color), string(s.Banner), s.Listed}
}

// Check trims the title, and refuses the first setting that is wrong.
func (s *Settings) Check() error {
	s.Title = strings.TrimSpace(s.Title)
	switch {
	case s.Title == "" || utf8.RuneCountInString(s.Title) > MaxTitleLength:
		return fault.InvalidField("title", "must have 1 to %d characters", MaxTitleLength)
	case !IsLine(s.Title, MaxTitleLength):
		return fault.InvalidField("title", "must be one line of text")
	case s.ClosesAt != 0 && s.ClosesAt <= s.OpensAt:
		return fault.InvalidField("closes_at", "must be later than opens_at")
	case loadZone(s.TimeZone) == nil:
		return fault.InvalidField("time_zone", "must be a name such as Asia/Shanghai or UTC")
	}
	if err := s.Look.Check(); err != nil {
		return err
	}
	return OneOf("captcha", s.Captcha, CaptchaPow, CaptchaImage, CaptchaHosted, CaptchaNone)
}

// OneOf refuses a setting that is not among its choices.
func OneOf[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fault.InvalidField(field, "must be one of %s", strings.Join(names, ", "))
}

// Zone is the event's time zone.
func (s *Settings) Zone() *time.Location {
	if zone := loadZone(s.TimeZone); zone != nil {
		return zone
	}
	return time.UTC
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
