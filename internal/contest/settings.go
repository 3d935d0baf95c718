package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// The choices for Settings.
const (
	PeriodContest = "contest"
	PeriodDay     = "day"

	ResultsLive   = "live"
	ResultsHidden = "hidden"
)

// MaxAllowance bounds both allowances.
const MaxAllowance = 1_000_000

// ErrSettingFixed refuses a change that the ballots already cast would contradict.
var ErrSettingFixed = fault.Conflict("setting_fixed", "This cannot be changed now that there are ballots.")

// Settings are what an operator chooses. JSON decoded over them changes only the fields that it names.
type Settings struct {
	event.Settings
	participant.Rules
	SubmissionSettings
	Voters            participant.Who `json:"voters"`
	VotesPerVoter     int64           `json:"votes_per_voter"`
	VotesPerCandidate int64           `json:"votes_per_candidate"`
	// VotesPerCategory is zero if categories only group the candidates.
	VotesPerCategory int64  `json:"votes_per_category"`
	Period           string `json:"period"`
	Results          string `json:"results"`
	// PerAddress is how many voters a day count from one address, or 0 for any number.
	PerAddress int64 `json:"per_address"`
	// Receipts publishes the ballots, once the contest has closed and shows its results.
	Receipts bool `json:"receipts"`
}

// Defaults lack only a title.
func Defaults() Settings {
	return Settings{
		Settings: event.Settings{TimeZone: "UTC", Captcha: event.CaptchaPow, Look: event.DefaultLook},
		Voters:   participant.Guests, VotesPerVoter: 1, VotesPerCandidate: 1, VotesPerCategory: 1, Period: PeriodContest, Results: ResultsLive,
		PerAddress: defaultPerAddress, Receipts: true,
	}
}

func (s *Settings) admission() participant.Admission {
	return participant.Admission{Who: s.Voters, Rules: s.Rules}
}

// Admitted gives who may take part, and this kind's name for that setting.
func (s Settings) Admitted() (field string, who participant.Who) { return "voters", s.Voters }

const settingColumns = event.Columns + participant.Columns +
	", submissions, submissions_open_at, submissions_close_at, submission_categories" +
	", voters, votes_per_voter, votes_per_candidate, votes_per_category, period, results, per_address, receipts"

func (s *Settings) targets() []any {
	return append(slices.Concat(s.Settings.Targets(), s.Rules.Targets()),
		&s.Submissions, &s.SubmissionsOpenAt, &s.SubmissionsCloseAt, &s.SubmissionCategories,
		&s.Voters, &s.VotesPerVoter, &s.VotesPerCandidate, &s.VotesPerCategory, &s.Period, &s.Results, &s.PerAddress, &s.Receipts)
}

func (s *Settings) check() error {
	if s.VotesPerCategory < 0 || s.VotesPerCategory > MaxAllowance {
		return fault.InvalidField("votes_per_category", "must be from 0 to %d", MaxAllowance)
	}
	return cmp.Or(
		s.Settings.Check(),
		s.SubmissionSettings.check(),
		s.Rules.Check("voters", s.Voters),
		event.CheckCount("votes_per_voter", s.VotesPerVoter, MaxAllowance),
		event.CheckCount("votes_per_candidate", s.VotesPerCandidate, MaxAllowance),
		participant.CheckPerAddress(s.PerAddress),
		event.OneOf("period", s.Period, PeriodContest, PeriodDay),
		event.OneOf("results", s.Results, ResultsLive, ResultsHidden),
	)
}

// checkAgainstBallots refuses settings under which someone would get a second allowance, or would
// already be past the one that they have. Nor does it give a spent code more votes: operators can read
// codes, and the one candidate for whom a new vote is refused would be the voter's choice.
func checkAgainstBallots(ctx context.Context, tx *store.Tx, c Contest, next Settings, now time.Time) error {
	const noMoreVotes = "Once a code has voted, voters cannot be given more votes: trying those would show how it voted."
	after := c
	after.Settings = next
	switch {
	case !c.hasBallots():
		return nil
	case next.Period != c.Period:
		return fixed("period", "The period cannot change once there are ballots.")
	case next.Period == PeriodDay && next.TimeZone != c.TimeZone:
		return fixed("time_zone", "A daily contest's time zone cannot change once there are ballots.")
	case !participant.SamePeople(c.Voters, next.Voters):
		return fixed("voters", "Once there are ballots, who may vote can change only between guests and accounts.")
	case after.byCategory() != c.byCategory():
		return fixed("votes_per_category", "Whether each category has its own votes cannot change once there are ballots.")
	case c.admission().NeedsPass() && c.byCategory() && next.VotesPerCategory > c.VotesPerCategory:
		return fixed("votes_per_category", noMoreVotes)
	case c.admission().NeedsPass() && after.allowance() > c.allowance():
		return fixed("votes_per_voter", noMoreVotes)
	case after.allowance() >= c.allowance() && next.VotesPerCandidate >= c.VotesPerCandidate && next.VotesPerCategory >= c.VotesPerCategory:
		return nil
	}
	var used, usedOnOne, usedInOne int64
	err := tx.Row(ctx, `SELECT coalesce(max(slot), 0), coalesce(max(candidate_slot), 0), coalesce(max(category_slot), 0)
		FROM ballots WHERE contest_id = $1 AND day >= $2`, c.ID, c.dayAt(now)).Scan(&used, &usedOnOne, &usedInOne)
	switch {
	case err != nil:
		return err
	case next.VotesPerCategory < usedInOne:
		return fixed("votes_per_category", "Someone has already cast %d votes in one category.", usedInOne)
	case after.allowance() < used:
		return fixed("votes_per_voter", "Someone has already cast %d votes.", used)
	case next.VotesPerCandidate < usedOnOne:
		return fixed("votes_per_candidate", "Someone has already cast %d votes for one candidate.", usedOnOne)
	}
	return nil
}

func fixed(field, format string, args ...any) error {
	refusal := ErrSettingFixed.Saying(format, args...)
	refusal.Field = field
	return refusal
}
