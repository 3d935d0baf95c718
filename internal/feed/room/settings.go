package room

import (
	"cmp"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/participant"
)

// Settings are what an operator chooses. JSON decoded over them changes only the fields that it names.
type Settings struct {
	event.Settings
	participant.Rules
	Entry participant.Who `json:"entry"`
	// Approval makes each new post wait for a moderator.
	Approval bool `json:"approval"`
	// PerAddress is how many people's likes count from one address, or 0 for any number.
	PerAddress int64 `json:"per_address"`
}

// Defaults lack only a title. They ask for no captcha, since a moderator stands between a script and the hall.
func Defaults() Settings {
	return Settings{
		Settings: event.Settings{TimeZone: "UTC", Captcha: event.CaptchaNone, Look: event.DefaultLook},
		Entry:    participant.Guests, Approval: true, PerAddress: 20,
	}
}

// Admitted gives who may take part, and this kind's name for that setting.
func (s Settings) Admitted() (field string, who participant.Who) { return "entry", s.Entry }

func (s *Settings) admission() participant.Admission {
	return participant.Admission{Who: s.Entry, Rules: s.Rules}
}

// addressLimit is the limit that is in force, or 0.
func (s *Settings) addressLimit() int64 {
	if !s.admission().LimitsByAddress() {
		return 0
	}
	return s.PerAddress
}

const settingColumns = event.Columns + participant.Columns + ", entry, approval, per_address"

func (s *Settings) targets() []any {
	return append(slices.Concat(s.Settings.Targets(), s.Rules.Targets()), &s.Entry, &s.Approval, &s.PerAddress)
}

func (s *Settings) check() error {
	return cmp.Or(s.Settings.Check(), s.Rules.Check("entry", s.Entry), participant.CheckPerAddress(s.PerAddress))
}
