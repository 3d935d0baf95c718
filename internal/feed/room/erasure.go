package room

import (
	"context"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Erasure says where rooms keep their rows and their people. One person's posts are withdrawn. Where
// everyone is erased, the posts that were shown stay without their names, as the room's result.
func (s *Service) Erasure() erasure.Kind {
	authors := erasure.Column{Table: "room_posts", Name: "author", Event: "room"}
	itsLikes := `part = ` + Kind.PartSQL("$1")
	// Only a withdrawn post may be empty.
	const emptied, hasText = `name = '', content = '…'`, `state <> 'withdrawn' AND (name <> '' OR content <> '…')`
	return erasure.Kind{
		Tables: event.Tables{
			Kind: Kind,
			Used: `SELECT 1 FROM room_posts WHERE room = $1`,
			Rows: append(event.RowsOf("room", "room_posts", "room_addresses", "room_silences"), store.Change{Table: "likes", Where: itsLikes}),
		},
		Lists: s.Lists,
		Acts:  []erasure.Column{authors, {Table: "likes", Name: "person", Event: "part"}},
		Mentions: []erasure.Column{
			{Table: "room_addresses", Name: "person", Event: "room"}, {Table: "room_silences", Name: "person", Event: "room"},
		},
		Links: []store.Change{
			{Table: "room_posts", Set: emptied, Where: `room = $1 AND state <> 'shown' AND ` + hasText},
			{Table: "room_posts", Set: `name = '', browser = ''`, Where: `room = $1 AND (name <> '' OR browser <> '')`},
			{Table: "likes", Set: `browser = ''`, Where: itsLikes + ` AND browser <> ''`},
		},
		Things: authors, ThingFields: []string{"post_id"}, TextField: "post",
		Finished:  s.Finished,
		Withdraw:  s.withdrawAll,
		Withdrawn: []store.Change{{Table: "room_posts", Set: emptied, Where: `room = $1 AND author ` + erasure.People + ` AND ` + hasText}},
		Export:    s.exportOwn,
	}
}

func (s *Service) withdrawAll(ctx context.Context, id int64, people []string) error {
	posts, err := store.All(ctx, s.db, func(row store.Row) (p postArgs, err error) {
		err = row.Scan(&p.PostID, &p.ID)
		return p, err
	}, `SELECT id, author FROM room_posts WHERE room + 0 = $1 AND author = ANY($2) AND state <> 'withdrawn'`, id, people)
	if err != nil {
		return err
	}
	const atOnce = 32
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, p := range posts {
		group.Go(func() error { return s.Withdraw(ctx, ledger.Request{}, id, p.PostID, p.Caller) })
	}
	return group.Wait()
}

// exportOwn is Me with all of the posts.
func (s *Service) exportOwn(ctx context.Context, id int64, caller participant.Caller) (any, error) {
	return readSnapshot(ctx, s, id, event.Operators, func(tx *store.Tx, r Room) (Me, error) {
		me, err := readMe(ctx, tx, r, caller)
		if err == nil {
			me.Posts, err = store.All(ctx, tx, scanPost, selectOwnPosts+` ORDER BY id`, id, me.ids)
		}
		return me, err
	})
}
