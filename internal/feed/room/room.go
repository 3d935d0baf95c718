// Package room is a feed for one event: guests post, moderators approve, and everyone likes.
//
// Each room is one partition. Posting, liking and moderating are scripts, and a change of settings is an
// edit. Redis holds where each post stands, and SQL alone holds its text and answers every read.
package room

import (
	"context"
	"embed"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/feed/like"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Kind says where rooms are stored. Its name also starts the names of their topics.
var Kind = event.Kind{Name: "room", Table: "rooms"}

// Refusals, besides the schedule's and the admission's. What a caller may not see is not found.
var (
	ErrNotFound       = ledger.ErrNoPartition
	ErrNoPost         = fault.NotFound("post_not_found", "This post has been removed, or never existed.")
	ErrSilenced       = fault.Forbidden("silenced", "A moderator has stopped you from posting and liking in this room.")
	ErrWaitingLimit   = fault.Conflict("waiting_limit", "Too many of your posts are waiting for a moderator. Withdraw one, or wait.")
	ErrPostLimit      = fault.Conflict("post_limit", "You have made as many posts in this room as one person may.")
	ErrFull           = fault.Conflict("room_full", "This room has as many posts as it can hold. The organiser can open another.")
	ErrAlreadyDecided = fault.Conflict("already_decided", "Another moderator has decided about this post. To overrule them, send its state as from.")
	ErrNotShown       = fault.Conflict("post_not_shown", "Only a post that is shown can be pinned, current or answered.")
	ErrEntryFixed     = fault.Conflict("entry_fixed", "Once there are posts, who may take part can change only between guests and accounts.")
)

//go:embed *.lua
var scriptFiles embed.FS

var scripts = ledger.Library{
	Files:    scriptFiles,
	Shared:   event.Lua + participant.Lua + posting.Lua + like.Lua,
	Refusals: participant.Refusals(ErrNoPost, ErrSilenced, ErrWaitingLimit, ErrPostLimit, ErrFull, ErrAlreadyDecided, ErrNotShown),
}

// Limits bound a room's posts, whatever has become of them. Tests lower them.
type Limits struct {
	Posts     int `json:"posts"`
	PerPerson int `json:"per_person"`
	// Waiting is for each person.
	Waiting int `json:"waiting"`
	// PerAddress holds where the limit by address does, and so not for an address that is allowed.
	PerAddress int `json:"per_address"`
}

// DefaultLimits are those that the manual states.
var DefaultLimits = Limits{Posts: 100_000, PerPerson: 1000, Waiting: 10, PerAddress: 2000}

// A Service is one node's access to every room. It is safe for concurrent use.
type Service struct {
	*participant.Lists
	event.Scheduler
	ledger *ledger.Ledger
	db     *store.DB
	limits Limits
}

// New registers rooms with the ledger.
func New(l *ledger.Ledger, limits Limits) *Service {
	s := &Service{ledger: l, db: l.Store().DB, limits: limits}
	s.Lists, s.Scheduler = participant.NewLists(l, Kind, host{s}), event.Scheduler{Ledger: l, Table: Kind.Table}
	l.Register(Kind.Name, s)
	return s
}

// Partition names a room's partition.
func Partition(id int64) ledger.Partition { return Kind.Partition(id) }

// A Room is its settings and where it stands.
type Room struct {
	ID    int64       `json:"id"`
	State event.State `json:"state"`
	Settings
	Counts
}

// Shared gives what every kind of event has.
func (r Room) Shared() (event.State, event.Settings) { return r.State, r.Settings.Settings }

// Counts are what each change of a post may alter in its room.
type Counts struct {
	Shown int64 `json:"shown"`
	// Waiting is for operators.
	Waiting int64 `json:"waiting,omitempty"`
	// Current is the id of the current question, or 0.
	Current int64 `json:"current"`
}

const selectRooms = `SELECT id, state, shown, waiting, current_post, ` + settingColumns + ` FROM rooms`

func scanRoom(row store.Row) (r Room, err error) {
	err = row.Scan(append([]any{&r.ID, &r.State, &r.Shown, &r.Waiting, &r.Current}, r.targets()...)...)
	return r, err
}

// loadRoom reads a room as it is committed.
func loadRoom(ctx context.Context, q store.Querier, id int64, audience event.Audience) (Room, error) {
	r, err := scanRoom(q.Row(ctx, selectRooms+` WHERE id = $1`, id))
	if err == nil && audience == event.Public && r.State == event.Draft {
		return Room{}, ErrNotFound
	}
	return r.seenBy(audience), store.OrMissing(err, ErrNotFound)
}

func (r Room) seenBy(audience event.Audience) Room {
	if audience == event.Public {
		r.Waiting = 0
	}
	return r
}

// Get reads a room.
func (s *Service) Get(ctx context.Context, id int64, audience event.Audience) (Room, error) {
	r, err := loadRoom(ctx, s.db, id, audience)
	r.State = r.StateAt(r.State, time.Now())
	return r, err
}

// readSnapshot reads about a room at one committed moment.
func readSnapshot[T any](ctx context.Context, s *Service, id int64, audience event.Audience, read func(tx *store.Tx, r Room) (T, error)) (T, error) {
	load := func(ctx context.Context, q store.Querier, id int64) (Room, error) {
		return loadRoom(ctx, q, id, audience)
	}
	return event.Snapshot(ctx, s.db, id, load, read)
}

func command(request ledger.Request, id int64, script *ledger.Script, args any) ledger.Command {
	return ledger.Command{Partition: Partition(id), Script: script, Keys: scriptKeys, Request: request, Args: args}
}
