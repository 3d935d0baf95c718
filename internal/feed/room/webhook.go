package room

import (
	"context"
	"fmt"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/outbox"
	"hubbub/internal/store"
)

// A webhook often ends in a chat, so it is told that a post waits, and not what it says.

// announceState tells of the state in which the room now is, if that is a new one.
func announceState(ctx context.Context, tx *store.Tx, r Room, previous event.State, at time.Time) error {
	if r.State == previous || r.State.Verb() == "" {
		return nil
	}
	return outbox.WebhookOf(Partition(r.ID)).Announce(ctx, tx, "room."+r.State.Verb(), at, func() (outbox.Fields, error) {
		return outbox.Fields{"title": r.Title, "previous_state": previous, "shown": r.Shown}, nil
	})
}

// announcePost tells of a post that has been stored with its change.
func announcePost(ctx context.Context, tx *store.Tx, room int64, c change, at time.Time) error {
	var what string
	switch {
	case c.State == Waiting:
		what = "room.post_waiting"
	case c.State == Shown && c.Was == Shown:
		what = "room.post_marked"
	case c.State == Shown:
		what = "room.post_shown"
	case c.Was == Shown:
		what = "room.post_removed"
		if err := retractPost(ctx, tx, room, c.PostID); err != nil {
			return err
		}
	default:
		return nil
	}
	return outbox.WebhookOf(Partition(room)).Announce(ctx, tx, what, at, func() (outbox.Fields, error) {
		fields := outbox.Fields{"post_id": c.PostID, "shown": c.Shown, "waiting": c.Waiting, "current": c.Current}
		if c.State != Shown {
			return fields, nil
		}
		post, err := loadPost(ctx, tx, room, c.PostID)
		fields["post"] = c.onto(post)
		return fields, err
	})
}

// retractPost takes a post's words out of the messages that still wait. They keep their shape, since a
// receiver that fails on one would hold up the rest.
func retractPost(ctx context.Context, tx *store.Tx, room, id int64) error {
	return outbox.WebhookOf(Partition(room)).Redact(ctx, tx, fmt.Sprintf(`"post_id":%d,`, id), func(fields outbox.Fields) {
		if post, has := fields["post"].(outbox.Fields); has {
			post["name"], post["content"] = "", ""
		}
	})
}
