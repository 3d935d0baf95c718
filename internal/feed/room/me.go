package room

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// maxOwnPosts bounds a snapshot. Those that wait come first, so none of them is left out.
const maxOwnPosts = 40

const selectOwnPosts = `SELECT ` + postColumns + ` FROM room_posts WHERE room + 0 = $1 AND author = ANY($2) AND state <> 'withdrawn'`

// Me is where a caller stands in a room.
type Me struct {
	// Refusal is the code with which their posts and likes would be refused, if they are not admitted or are silenced.
	Refusal string `json:"refusal,omitempty"`
	// Name is a roster person's.
	Name  string  `json:"name,omitempty"`
	Posts []Post  `json:"posts"`
	Liked []int64 `json:"liked"`
	// Provisional says that some of those likes are in no count. It does not tell a script that its address is blocked.
	Provisional bool `json:"provisional"`

	// ids are all that the caller's acts may carry.
	ids []string
}

// Me reads the caller's own posts and likes.
func (s *Service) Me(ctx context.Context, id int64, audience event.Audience, caller participant.Caller) (Me, error) {
	return readSnapshot(ctx, s, id, audience, func(tx *store.Tx, r Room) (Me, error) { return readMe(ctx, tx, r, caller) })
}

func readMe(ctx context.Context, tx *store.Tx, r Room, caller participant.Caller) (me Me, err error) {
	person, err := r.admission().Identify(ctx, tx, Partition(r.ID), caller)
	if refusal, refused := fault.As(err); refused {
		me.Refusal = refusal.Code
	} else if err != nil {
		return me, err
	}
	me.ids = slices.DeleteFunc(slices.Compact([]string{person, caller.ID, caller.Browser}), func(id string) bool { return id == "" })
	me.Posts, err = store.All(ctx, tx, scanPost, selectOwnPosts+` ORDER BY state <> 'waiting', id DESC LIMIT $3`, r.ID, me.ids, maxOwnPosts)
	if err != nil {
		return me, err
	}
	if me.Name, err = participant.RosterName(ctx, tx, Partition(r.ID), person); err != nil {
		return me, err
	}
	// As the scripts have it, a browser stands for its account only where guests take part.
	// Where accounts do, it brings only the likes that it gave as a guest.
	acting, likers := []string{person}, []string{person}
	switch {
	case r.Entry == participant.Guests:
		acting, likers = me.ids, me.ids
	case r.Entry == participant.Accounts && person != "":
		likers = me.ids
	}
	return me, me.readActs(ctx, tx, r.ID, acting, likers)
}

func (me *Me) readActs(ctx context.Context, tx *store.Tx, room int64, ids, likers []string) error {
	silenced, err := store.Value[bool](tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM room_silences WHERE room = $1 AND person = ANY($2))`, room, ids))
	if err != nil {
		return err
	}
	if silenced {
		me.Refusal = ErrSilenced.Code
	}
	me.Liked, err = store.All(ctx, tx, func(row store.Row) (post int64, err error) {
		var counted bool
		err = row.Scan(&post, &counted)
		me.Provisional = me.Provisional || !counted
		return post, err
	}, `SELECT post_id, counted FROM likes WHERE part || '' = $1 AND person = ANY($3)
		UNION SELECT post_id, counted FROM likes WHERE part || '' = $1 AND browser = ANY($2) AND browser <> '' ORDER BY 1`, string(Partition(room)), ids, likers)
	return err
}
