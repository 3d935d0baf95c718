// Package contest runs votes: candidates, ballots, tallies, and the evidence for a dispute.
//
// Each contest is one partition. A vote, and opening, pausing and closing, are scripts. Everything
// else that an operator changes is an edit, which raises the contest's version.
package contest

import (
	"context"
	"embed"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Kind says where contests are stored. Its name also starts the names of their topics.
var Kind = event.Kind{Name: "contest", Table: "contests"}

// Refusals that a voter may meet, besides the schedule's. A draft is not found, like what does not exist.
var (
	ErrNotFound         = ledger.ErrNoPartition
	ErrUnknownCandidate = fault.NotFound("unknown_candidate", "This contest has no such candidate.")
	ErrDisqualified     = fault.Conflict("candidate_disqualified", "This candidate has been disqualified.")
	ErrAlreadyVoted     = fault.Conflict("already_voted", "You have used your votes.")
	ErrResultsHidden    = fault.Forbidden("results_hidden", "The results are hidden for now.")
)

//go:embed *.lua
var scriptFiles embed.FS

var scripts = ledger.Library{Files: scriptFiles, Shared: event.Lua + participant.Lua, Refusals: participant.Refusals(
	ErrUnknownCandidate, ErrDisqualified, ErrAlreadyVoted, ErrSubmissionsClosed, ErrSubmissionLimit, ErrTooManySubmissions,
)}

// A Service is one node's access to every contest. It is safe for concurrent use.
type Service struct {
	*participant.Lists
	event.Scheduler
	ledger   *ledger.Ledger
	db       *store.DB
	secrets  *ballotSecrets
	counts   publicCounts
	rankings rankings

	summaries decodedTexts[Contest]
	pages     decodedTexts[[]Candidate]
}

// New registers contests with the ledger.
func New(l *ledger.Ledger) *Service {
	s := &Service{ledger: l, db: l.Store().DB, rankings: rankings{slots: map[int64]*rankingSlot{}}}
	s.Lists, s.Scheduler = participant.NewLists(l, Kind, host{s}), event.Scheduler{Ledger: l, Table: Kind.Table}
	s.secrets, s.counts.making = newBallotSecrets(l.Store()), make(chan struct{}, 1)
	l.Register(Kind.Name, s)
	return s
}

// Partition names a contest's partition.
func Partition(id int64) ledger.Partition { return Kind.Partition(id) }

// A Contest is its settings and where it stands.
type Contest struct {
	ID    int64       `json:"id"`
	State event.State `json:"state"`
	Settings
	// Candidates counts those that are not disqualified.
	Candidates int64      `json:"candidates"`
	Categories Categories `json:"categories,omitempty"`
	// Allowance is how many votes a voter has in all.
	Allowance int64 `json:"allowance"`
	// Total counts ballots that are neither provisional nor void. It includes those for the disqualified, or else a
	// disqualification would give away a hidden count.
	Total   int64 `json:"total"`
	Version int64 `json:"version"`
	// Additions counts the versions that only added candidates, for which a page need read nothing again.
	Additions int64      `json:"additions"`
	FinalOf   int64      `json:"final_of,omitempty"`
	CreatedAt event.Time `json:"created_at"`

	ballots, voided, provisional int64
	// resetBallots is how many of them resets have struck out.
	resetBallots int64
	// skipped is how many ballot ids restores have passed over.
	skipped int64
	// lastNumber is the highest that a candidate has had.
	lastNumber int64
}

// Shared gives what every kind of event has.
func (c Contest) Shared() (event.State, event.Settings) { return c.State, c.Settings.Settings }

// hasBallots leaves out a rehearsal's, which take nobody's allowance.
func (c *Contest) hasBallots() bool { return c.ballots > c.resetBallots }

func (c *Contest) counted() int64 { return c.ballots - c.voided - c.provisional }

// lastBallot is an id that no ballot so far exceeds, and that every later one does.
func (c *Contest) lastBallot() int64 { return c.ballots + c.skipped }

func (c *Contest) visibleTo(audience event.Audience) bool {
	return audience == event.Operators || c.State != event.Draft
}

func (c *Contest) hidesResultsFrom(audience event.Audience) bool {
	return audience == event.Public && c.Results == ResultsHidden
}

const storedColumns = "version, additions, final_of, created_at, voided, provisional, standing, categories, last_number, reset_ballots, " + settingColumns

var selectContests = `SELECT id, state,
	greatest((SELECT coalesce(max(id), 0) FROM ballots WHERE contest_id = contests.id), ` + store.BallotNumbers.FloorSQL("contests.id") + `),
	` + store.BallotNumbers.SkippedSQL("contests.id") + `, ` + storedColumns + ` FROM contests`

// storedTargets go with the storedColumns.
func (c *Contest) storedTargets() []any {
	return append([]any{&c.Version, &c.Additions, &c.FinalOf, &c.CreatedAt, &c.voided, &c.provisional, &c.Candidates,
		&c.Categories, &c.lastNumber, &c.resetBallots}, c.targets()...)
}

func scanContest(row store.Row) (c Contest, err error) {
	err = row.Scan(append([]any{&c.ID, &c.State, &c.ballots, &c.skipped}, c.storedTargets()...)...)
	c.ballots -= c.skipped
	c.Total, c.Allowance = c.counted(), c.allowance()
	return c, err
}

// loadContest reads a contest as it is committed.
func loadContest(ctx context.Context, q store.Querier, id int64) (Contest, error) {
	c, err := scanContest(q.Row(ctx, selectContests+` WHERE id = $1`, id))
	return c, store.OrMissing(err, ErrNotFound)
}

// now reads Redis's clock, which is the one that scripts go by.
func (s *Service) now(ctx context.Context) (time.Time, error) {
	return s.ledger.Store().Redis.Time(ctx).Result()
}
