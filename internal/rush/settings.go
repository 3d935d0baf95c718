package rush

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/participant"
)

// What makes a hold final.
const (
	ConfirmDeposit = "deposit"
	ConfirmHolder  = "holder"
)

const (
	maxSeconds            = 30 * 24 * 60 * 60
	maxInstructionsLength = 1000
	maxPatternLength      = 200
	// Repeats can make a short pattern into a long program, and it runs on every plate.
	maxPatternSteps = 1000
)

// Settings are what an operator chooses. JSON decoded over them changes only the fields that it names.
type Settings struct {
	event.Settings
	participant.Rules
	LotterySettings
	Pricing
	Entry          participant.Who `json:"entry"`
	Confirm        string          `json:"confirm"`
	Review         bool            `json:"review"`
	HoldSeconds    int64           `json:"hold_seconds"`
	WaitSeconds    int64           `json:"wait_seconds"`
	ReviewSeconds  int64           `json:"review_seconds"`
	PremiumPattern string          `json:"premium_pattern"`
	PerAddress     AddressLimit    `json:"per_address"`
	// PaymentInstructions tell a holder how to pay the deposit.
	PaymentInstructions string `json:"payment_instructions"`
}

// Defaults lack a title, and leave the captcha to follow from who may enter.
func Defaults() Settings {
	return Settings{
		Settings: event.Settings{TimeZone: "UTC", Look: event.DefaultLook},
		Entry:    participant.Accounts, Confirm: ConfirmDeposit, PremiumPattern: "[68]", LotterySettings: LotterySettings{Start: StartRace},
		HoldSeconds: 900, WaitSeconds: 1800, ReviewSeconds: 300, PerAddress: defaultAddressLimit,
	}
}

// Admitted gives who may take part, and this kind's name for that setting.
func (s Settings) Admitted() (field string, who participant.Who) { return "entry", s.Entry }

func (s *Settings) admission() participant.Admission {
	return participant.Admission{Who: s.Entry, Rules: s.Rules}
}

const settingsColumns = event.Columns + participant.Columns + ", start, beacon_source, entry, confirm, review, hold_seconds, wait_seconds, review_seconds, premium_pattern, per_address, payment_instructions" + pricingColumns

func (s *Settings) targets() []any {
	return slices.Concat(s.Settings.Targets(), s.Rules.Targets(), []any{
		&s.Start, &s.BeaconSource, &s.Entry, &s.Confirm, &s.Review, &s.HoldSeconds, &s.WaitSeconds, &s.ReviewSeconds,
		&s.PremiumPattern, &s.PerAddress, &s.PaymentInstructions,
	}, s.Pricing.targets())
}

func (s *Settings) check() error {
	if s.Captcha == "" {
		s.Captcha = event.CaptchaNone
		if s.Entry == participant.Guests {
			s.Captcha = event.CaptchaPow
		}
	}
	s.PaymentInstructions = strings.TrimSpace(strings.ReplaceAll(s.PaymentInstructions, "\r\n", "\n"))
	_, patternErr := compilePattern(s.PremiumPattern)
	return cmp.Or(
		s.Settings.Check(),
		s.Rules.Check("entry", s.Entry),
		event.OneOf("confirm", s.Confirm, ConfirmDeposit, ConfirmHolder),
		event.CheckCount("hold_seconds", s.HoldSeconds, maxSeconds),
		event.CheckCount("wait_seconds", s.WaitSeconds, maxSeconds),
		event.CheckCount("review_seconds", s.ReviewSeconds, maxSeconds),
		patternErr,
		participant.CheckPerAddress(s.PerAddress.People),
		s.Pricing.check(),
		s.checkLottery(),
		checkInstructions(s.PaymentInstructions),
	)
}

var layoutAsSpaces = strings.NewReplacer("\n", " ", "\t", " ")

func checkInstructions(text string) error {
	if !event.IsLine(layoutAsSpaces.Replace(text), maxInstructionsLength) {
		return fault.InvalidField("payment_instructions", "must be plain text of at most %d characters", maxInstructionsLength)
	}
	return nil
}

// compilePattern returns a function that tells which tier the pattern gives a plate.
func compilePattern(pattern string) (func(plateRow) string, error) {
	if pattern == "" {
		return func(plateRow) string { return TierNormal }, nil
	}
	if !event.IsLine(pattern, maxPatternLength) {
		return nil, fault.InvalidField("premium_pattern", "must be one line of at most %d characters", maxPatternLength)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, fault.InvalidField("premium_pattern", "must be a regular expression, such as [68] or 888$")
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > maxPatternSteps {
		return nil, fault.InvalidField("premium_pattern", "must be simpler")
	}
	// Plates are matched in upper case, whatever the case of the pattern.
	premium := regexp.MustCompile("(?i)" + pattern)
	return func(p plateRow) string {
		if premium.MatchString(label.Identity(p.identity).Bare()) {
			return TierPremium
		}
		return TierNormal
	}, nil
}
