// Package contest runs votes: candidates, ballots, tallies, and the evidence for a dispute.
//
// Each contest is one partition. A vote, and opening, pausing and closing, are scripts. Everything
// else that an operator changes is an amendment, which raises the contest's version.
package contest

import (
	"context"
	"embed"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Kind names the partitions, and starts the names of the topics.
const Kind = "contest"

// Refusals that a voter may meet, besides the schedule's. A draft is not found, like what does not exist.
var (
	ErrNotFound         = ledger.ErrNoPartition
	ErrUnknownCandidate = fault.NotFound("unknown_candidate", "This contest has no such candidate.")
	ErrDisqualified     = fault.Conflict("candidate_disqualified", "This candidate has been disqualified.")
	ErrAlreadyVoted     = fault.Conflict("already_voted", "You have used your votes.")
	ErrResultsHidden    = fault.Forbidden("results_hidden", "The results are hidden for now.")
	ErrAccountRequired  = fault.Forbidden("account_required", "Log in to vote in this contest.")
	ErrCodeRequired     = fault.Forbidden("code_required", "You need a ballot code to vote in this contest.")
	ErrInvalidCode      = fault.Forbidden("invalid_code", "That is not one of this contest's ballot codes.")
)

//go:embed *.lua
var scriptFiles embed.FS

var scripts = ledger.Library{Files: scriptFiles, Shared: event.Lua, Refusals: event.Refusals(
	ErrUnknownCandidate, ErrDisqualified, ErrAlreadyVoted, ErrAccountRequired, ErrCodeRequired, ErrInvalidCode,
)}

// An Audience is who reads. Operators also see drafts and hidden results.
type Audience bool

// The audiences.
const (
	Public    Audience = false
	Operators Audience = true
)

// A Service is one node's access to every contest. It is safe for concurrent use.
type Service struct {
	ledger *ledger.Ledger
	db     *store.DB
}

// New registers contests with the ledger.
func New(l *ledger.Ledger) *Service {
	s := &Service{ledger: l, db: l.Store().DB}
	l.Register(Kind, s)
	return s
}

// Partition names a contest's partition.
func Partition(id int64) ledger.Partition { return ledger.Numbered(Kind, id) }

// A Contest is its settings and where it stands.
type Contest struct {
	ID    int64       `json:"id"`
	State event.State `json:"state"`
	Settings
	// Candidates counts those that are not disqualified.
	Candidates int64 `json:"candidates"`
	// Total counts ballots that are not void. It includes those for the disqualified, or else a
	// disqualification would give away a hidden count.
	Total     int64      `json:"total"`
	Version   int64      `json:"version"`
	FinalOf   int64      `json:"final_of,omitempty"`
	CreatedAt event.Time `json:"created_at"`

	ballots, voided int64
	// skipped is how many ballot ids restores have passed over.
	skipped int64
}

// lastBallot is an id that no ballot so far exceeds, and that every later one does.
func (c *Contest) lastBallot() int64 { return c.ballots + c.skipped }

func (c *Contest) visibleTo(audience Audience) bool {
	return audience == Operators || c.State != event.Draft
}

func (c *Contest) hidesResultsFrom(audience Audience) bool {
	return audience == Public && c.Results == ResultsHidden
}

var selectContests = `SELECT id, state, version, final_of, created_at, voided,
	greatest((SELECT coalesce(max(id), 0) FROM ballots WHERE contest_id = contests.id), ` + store.BallotNumbers.FloorSQL("contests.id") + `),
	` + store.BallotNumbers.SkippedSQL("contests.id") + `,
	(SELECT count(*) FROM candidates WHERE contest_id = contests.id AND NOT disqualified), ` +
	settingColumns + ` FROM contests`

func scanContest(row store.Row) (c Contest, err error) {
	err = row.Scan(append([]any{&c.ID, &c.State, &c.Version, &c.FinalOf, &c.CreatedAt, &c.voided, &c.ballots, &c.skipped, &c.Candidates},
		c.targets()...)...)
	c.ballots -= c.skipped
	c.Total = c.ballots - c.voided
	return c, err
}

// loadContest reads a contest as it is committed.
func loadContest(ctx context.Context, q store.Querier, id int64) (Contest, error) {
	c, err := scanContest(q.Row(ctx, selectContests+` WHERE id = $1`, id))
	return c, store.OrMissing(err, ErrNotFound)
}

func saveContest(ctx context.Context, tx *store.Tx, c Contest) error {
	return tx.Insert(ctx, upsert("contests", "id, state, version, final_of, created_at, voided, "+settingColumns,
		append([]any{c.ID, string(c.State), c.Version, c.FinalOf, int64(c.CreatedAt), c.voided}, c.values()...)))
}

// inspect reads about a contest at one committed moment.
func inspect[T any](ctx context.Context, s *Service, id int64, read func(tx *store.Tx, c Contest) (T, error)) (found T, err error) {
	err = s.db.Snapshot(ctx, func(tx *store.Tx) error {
		c, err := loadContest(ctx, tx, id)
		if err == nil {
			found, err = read(tx, c)
		}
		return err
	})
	return found, err
}

// amend changes a contest as its only writer. What change returns goes in the audit log, and is the
// answer to this request and to its repeats.
func amend[T any](ctx context.Context, s *Service, id int64, kind string, change func(tx *store.Tx, c *Contest) (T, error)) (T, error) {
	return outcome[T](s.ledger.Edit(ctx, Partition(id), ledger.RequestFrom(ctx), kind, func(edit *ledger.Edit) (any, error) {
		edit.Rebuild()
		tx := edit.Tx
		c, err := loadContest(ctx, tx, id)
		if err != nil {
			return nil, err
		}
		c.Version++
		done, err := change(tx, &c)
		if err != nil {
			return nil, err
		}
		if err := prunePhotos(ctx, tx, id); err != nil {
			return nil, err
		}
		return done, saveContest(ctx, tx, c)
	}))
}

// outcome decodes the entry of a write that succeeded.
func outcome[T any](entry ledger.Entry, err error) (data T, _ error) {
	if err != nil {
		return data, err
	}
	return ledger.Decode[T](entry)
}

// now reads Redis's clock, which is the one that scripts go by.
func (s *Service) now(ctx context.Context) (time.Time, error) {
	return s.ledger.Store().Redis.Time(ctx).Result()
}
