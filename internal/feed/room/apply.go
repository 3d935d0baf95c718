package room

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

const setLikes = `UPDATE room_posts SET likes = $2 WHERE id = $1 AND room = $3`

// Apply implements ledger.Domain. A run of likes takes two statements, and one more for each post.
func (s *Service) Apply(ctx context.Context, tx *store.Tx, p ledger.Partition, entries []ledger.Entry) error {
	w := &writer{
		tx: tx, room: p.Number(), passes: participant.Passes{},
		places: store.Rows{Table: "room_addresses", Columns: []string{"room", "address", "person", "place", "at"}},
	}
	for _, entry := range entries {
		if err := w.apply(ctx, entry); err != nil {
			return fmt.Errorf("apply entry %d (%s): %w", entry.Seq, entry.Kind, err)
		}
	}
	if err := w.passes.Save(ctx, tx, p); err != nil {
		return err
	}
	if err := tx.Insert(ctx, &w.places); err != nil {
		return err
	}
	return w.saveLikes(ctx)
}

// A writer holds back what a crowd writes until a statement might need to see it.
type writer struct {
	tx     *store.Tx
	room   int64
	likes  like.Changes
	places store.Rows
	passes participant.Passes
}

func (w *writer) saveLikes(ctx context.Context) error {
	return w.likes.Save(ctx, w.tx, Partition(w.room), setLikes, w.room)
}

func (w *writer) apply(ctx context.Context, entry ledger.Entry) error {
	switch kind := entry.Kind; {
	case kind == like.KindLiked, kind == like.KindUnliked:
		from, err := ledger.Decode[arrival](entry)
		if err != nil {
			return err
		}
		w.arrive(from, entry)
		return w.likes.Add(entry)
	case changesPost(kind):
		return w.changePost(ctx, entry)
	case kind == kindSilenced, kind == kindLifted:
		return w.silence(ctx, entry)
	case kind == participant.KindPassChanged:
		return w.passes.Add(entry)
	case kind == event.KindStateChanged:
		return w.changeState(ctx, entry)
	default:
		return fmt.Errorf("a room has no entries of the kind %q", kind)
	}
}

func (w *writer) arrive(from arrival, entry ledger.Entry) {
	if from.NewPlace > 0 {
		w.places.Add(w.room, from.Address, from.Person, from.NewPlace, entry.At.UnixMilli())
	}
}

func (w *writer) changePost(ctx context.Context, entry ledger.Entry) error {
	c, err := ledger.Decode[change](entry)
	switch {
	case err != nil:
	case entry.Kind == kindPosted:
		err = w.addPost(ctx, c, entry)
	case entry.Kind == kindWithdrawn:
		err = w.erasePost(ctx, c)
	default:
		err = w.tx.ExecOne(ctx, `UPDATE room_posts SET state = $4, reviewed = $5, pinned = $6, answered = $7 WHERE room = $1 AND id = $2 AND state = $3`,
			w.room, c.PostID, string(c.Was), string(c.State), c.Reviewed, c.Pinned, c.Answered)
	}
	if err != nil {
		return err
	}
	err = w.tx.ExecOne(ctx, `UPDATE rooms SET shown = $2, waiting = $3, current_post = $4 WHERE id = $1`, w.room, c.Shown, c.Waiting, c.Current)
	if err != nil {
		return err
	}
	return announcePost(ctx, w.tx, w.room, c, entry.At)
}

func (w *writer) addPost(ctx context.Context, c change, entry ledger.Entry) error {
	var text Text
	if err := json.Unmarshal([]byte(entry.Secret), &text); err != nil {
		return err
	}
	w.arrive(c.arrival, entry)
	return w.tx.ExecOne(ctx, `INSERT INTO room_posts (room, id, author, browser, address, name, content, created_at, state)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		w.room, c.PostID, c.Person, c.Browser, c.Address, text.Name, text.Content, entry.At.UnixMilli(), string(c.State))
}

func (w *writer) erasePost(ctx context.Context, c change) error {
	if err := w.saveLikes(ctx); err != nil {
		return err
	}
	if err := like.Drop(ctx, w.tx, Partition(w.room), c.PostID); err != nil {
		return err
	}
	w.tx.NoteErasure()
	return w.tx.ExecOne(ctx, `UPDATE room_posts SET state = $4, name = '', content = '', pinned = FALSE, likes = 0 WHERE room = $1 AND id = $2 AND state = $3`,
		w.room, c.PostID, string(c.Was), string(Withdrawn))
}

func (w *writer) silence(ctx context.Context, entry ledger.Entry) error {
	done, err := ledger.Decode[Silence](entry)
	for person := range strings.FieldsSeq(entry.Secret) {
		switch {
		case err != nil:
		case entry.Kind == kindSilenced:
			err = w.tx.ExecOne(ctx, `INSERT INTO room_silences (room, person, post_id) VALUES ($1, $2, $3)`, w.room, person, done.PostID)
		default:
			err = w.tx.ExecOne(ctx, `DELETE FROM room_silences WHERE room = $1 AND person = $2`, w.room, person)
		}
	}
	return err
}

func (w *writer) changeState(ctx context.Context, entry ledger.Entry) error {
	state, err := participant.ApplyVenue(ctx, w.tx, Partition(w.room), entry)
	if err != nil {
		return err
	}
	r, err := loadRoom(ctx, w.tx, w.room, event.Operators)
	if err != nil {
		return err
	}
	previous := r.State
	r.State = state
	if err := announceState(ctx, w.tx, r, previous, entry.At); err != nil {
		return err
	}
	return w.tx.ExecOne(ctx, `UPDATE rooms SET state = $2 WHERE id = $1`, w.room, string(r.State))
}
