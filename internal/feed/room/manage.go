package room

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

const kindSettingsChanged = "settings_changed"

var transitionScript = scripts.Script("transition.lua")

// Create makes a draft.
func (s *Service) Create(ctx context.Context, request ledger.Request, settings Settings) (Room, error) {
	return s.create(ctx, request, settings, func(*store.Tx, int64) error { return nil })
}

// create stores a draft, and whatever fill adds to it.
func (s *Service) create(ctx context.Context, request ledger.Request, settings Settings, fill func(tx *store.Tx, id int64) error) (Room, error) {
	if err := settings.check(); err != nil {
		return Room{}, err
	}
	return event.Create(ctx, s.ledger, request, Kind, func(tx *store.Tx, id int64) (Room, error) {
		if err := Kind.Save(ctx, tx, id, event.Draft, settingColumns, settings.targets()); err != nil {
			return Room{}, err
		}
		return Room{ID: id, State: event.Draft, Settings: settings}, fill(tx, id)
	})
}

// List gives a page of rooms, newest first, and how many there are.
func (s *Service) List(ctx context.Context, audience event.Audience, page event.Page) ([]Room, int, error) {
	const visible = ` WHERE $1 OR ` + event.PublicListSQL
	return event.ReadPage(ctx, s.db, page, func(row store.Row) (Room, error) {
		r, err := scanRoom(row)
		r.State = r.StateAt(r.State, time.Now())
		return r.seenBy(audience), err
	}, `SELECT count(*) FROM rooms`+visible, selectRooms+visible+` ORDER BY id DESC`, bool(audience))
}

// A settingsChange is a room with its new settings, and how they differ from the old.
type settingsChange struct {
	Room
	Changes event.Changes `json:"changes"`
}

// Update lets change alter the settings as they are once the room is locked. Posts that wait go on waiting.
func (s *Service) Update(ctx context.Context, request ledger.Request, id int64, change func(*Settings) error) (Room, error) {
	return event.Result[Room](s.ledger.Edit(ctx, Partition(id), request, kindSettingsChanged, func(e *ledger.Edit) (any, error) {
		before, err := loadRoom(ctx, e.Tx, id, event.Operators)
		if err != nil {
			return nil, err
		}
		after, now := before, time.Now()
		if err := change(&after.Settings); err != nil {
			return nil, err
		}
		if err := checkChange(ctx, e.Tx, before, &after.Settings); err != nil {
			return nil, err
		}
		after.State = after.StateAfter(before.Settings.Settings, before.State, now)
		if err := announceState(ctx, e.Tx, after, before.State, now); err != nil {
			return nil, err
		}
		loadSettings(e.Patch, after)
		return settingsChange{after, event.Compare(before.Settings, after.Settings)}, Kind.Save(ctx, e.Tx, id, after.State, settingColumns, after.targets())
	}))
}

// checkChange also refuses settings under which authors would lose their posts, and everyone could like again.
func checkChange(ctx context.Context, tx *store.Tx, before Room, next *Settings) error {
	if err := next.check(); err != nil || participant.SamePeople(before.Entry, next.Entry) {
		return err
	}
	hasPosts, err := store.Value[bool](tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM room_posts WHERE room = $1 AND state IN ('waiting', 'shown'))`, before.ID))
	if hasPosts {
		return ErrEntryFixed
	}
	return err
}

// Transition opens, pauses or closes a room, for an operator whose address may be the venue.
func (s *Service) Transition(ctx context.Context, request ledger.Request, id int64, transition participant.Transition) (Room, error) {
	change, err := event.Result[event.Change](s.ledger.Do(ctx, command(request, id, transitionScript, transition)))
	if err != nil {
		return Room{}, err
	}
	r, err := s.Get(ctx, id, event.Operators)
	r.State = change.State
	return r, err
}

// Copy makes a draft like another room, with none of its posts.
func (s *Service) Copy(ctx context.Context, request ledger.Request, id int64, choices event.Copy) (Room, error) {
	source, err := s.Get(ctx, id, event.Operators)
	if err != nil {
		return Room{}, err
	}
	source.StartOver(choices.Title)
	return s.create(ctx, request, source.Settings, func(tx *store.Tx, copyID int64) error {
		if !choices.Roster {
			return nil
		}
		return participant.CopyRoster(ctx, tx, Partition(id), Partition(copyID))
	})
}
