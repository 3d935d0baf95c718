package event

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"hubbub/internal/fault"
	"hubbub/internal/store"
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

// Targets are where a row's Columns are scanned, and what is stored in them.
func (s *Settings) Targets() []any {
	return []any{&s.Title, &s.OpensAt, &s.ClosesAt, &s.TimeZone, &s.Captcha,
		&s.Description, &s.DescriptionHTML, &s.Color, &s.Banner, &s.Listed}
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

// CheckCount refuses a number that is not from 1 to a bound.
func CheckCount(field string, count, most int64) error {
	if count < 1 || count > most {
		return fault.InvalidField(field, "must be from 1 to %d", most)
	}
	return nil
}

// Zone is the event's time zone.
func (s *Settings) Zone() *time.Location {
	if zone := loadZone(s.TimeZone); zone != nil {
		return zone
	}
	return time.UTC
}

// The kinds of captcha that an event may ask for.
const (
	CaptchaNone   = "none"
	CaptchaPow    = "pow"
	CaptchaImage  = "image"
	CaptchaHosted = "hosted"
)

// UsesHostedCaptcha tells whether the settings need a provider.
func (s *Settings) UsesHostedCaptcha() bool { return s.Captcha == CaptchaHosted }

// AsksHostedCaptcha tells whether an event is published, and asks for the hosted captcha.
func (k Kind) AsksHostedCaptcha(ctx context.Context, q store.Querier, id int64) (bool, error) {
	captcha, err := store.Value[string](q.Row(ctx, `SELECT captcha FROM `+k.Table+` WHERE id = $1 AND state <> 'draft'`, id))
	return captcha == CaptchaHosted, store.OrMissing(err, nil)
}

// A Copy is what every request to copy an event says. A kind embeds it beside its own choices.
type Copy struct {
	// Title is the original's if it is empty.
	Title string `json:"title"`
	// Roster brings the people, with their access codes.
	Roster bool `json:"roster"`
}

// StartOver makes these the settings of a new event that follows this one. It has no times yet, or else
// publishing it could close it.
func (s *Settings) StartOver(title string) {
	if s.OpensAt, s.ClosesAt = 0, 0; title != "" {
		s.Title = title
	}
}

// Changes say for the audit log how settings differ from those before, by each one's name in the API.
type Changes map[string]struct {
	From json.RawMessage `json:"from"`
	To   json.RawMessage `json:"to"`
}

// Compare finds the Changes between two of a kind's settings.
func Compare[Settings any](before, after Settings) Changes {
	fields := func(settings Settings) (byName map[string]json.RawMessage) {
		_ = json.Unmarshal(Encode(settings), &byName) // settings are an object
		return byName
	}
	changes, old := Changes{}, fields(before)
	for name, value := range fields(after) {
		if change := changes[name]; !bytes.Equal(old[name], value) {
			change.From, change.To = old[name], value
			changes[name] = change
		}
	}
	delete(changes, "description_html") // it follows from the description
	return changes
}
