package feed

import (
	"context"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// MemberData says how to take a user out of the feed, and what it has of them.
func (s *Service) MemberData() erasure.MemberData {
	return erasure.MemberData{Name: "feed", Erase: s.erase, EraseSetAside: eraseSetAside, Export: s.export}
}

// privateRows are what only SQL has of the user $1. Their reports stay for the moderators, without the notes.
var privateRows = []store.Change{
	{Table: "reports", Set: `note = ''`, Where: `user_id = $1 AND note <> ''`},
	{Table: "images", Where: `owner = '` + uploadOwners + `' || CAST($1 AS BIGINT)`, Step: 10},
	{Table: "notifications", Where: `user_id = $1`},
	{Table: "notifications_read", Where: `user_id = $1`},
}

func applyAll(ctx context.Context, db *store.DB, user int64, changes []store.Change) error {
	for _, change := range changes {
		if err := change.Apply(ctx, db, user); err != nil {
			return err
		}
	}
	return nil
}

// erase undoes what a user did as they could have themselves, so that the feed never has to wait for it.
func (s *Service) erase(ctx context.Context, person string) error {
	user := participant.UserNumber(person)
	if _, err := s.Clear(ctx, ledger.Request{}, user); err != nil {
		return err
	}
	for query, undo := range map[string]func(context.Context, ledger.Request, int64, int64) error{
		`SELECT follower, followee FROM follows WHERE follower = $1 OR followee = $1`:                                  s.Unfollow,
		`SELECT blocker, blocked FROM blocks WHERE blocker = $1 OR blocked = $1`:                                       s.Unblock,
		`SELECT post_id, CAST($1 AS BIGINT) FROM likes WHERE part = 'feed' AND person = 'user:' || CAST($1 AS BIGINT)`: s.Unlike,
	} {
		pairs, err := store.All(ctx, s.db, func(row store.Row) (pair [2]int64, err error) {
			err = row.Scan(&pair[0], &pair[1])
			return pair, err
		}, query, user)
		if err != nil {
			return err
		}
		const atOnce = 32
		var group errgroup.Group
		group.SetLimit(atOnce)
		for _, pair := range pairs {
			group.Go(func() error { return undo(ctx, ledger.Request{}, pair[0], pair[1]) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return applyAll(ctx, s.db, user, privateRows)
}

// eraseSetAside leaves empty posts, so that every count still adds up. If that database is ever restored, erase follows.
func eraseSetAside(ctx context.Context, kept *store.DB, person string) error {
	const own = ` FROM posts WHERE user_id = $1 AND NOT deleted`
	return applyAll(ctx, kept, participant.UserNumber(person), append([]store.Change{
		{Table: "entries", Where: `part = 'feed' AND seq IN (SELECT seq` + own + `)`},
		{Table: "images", Where: `owner IN (SELECT 'post:' || id` + own + `)`},
		{Table: "reports", Set: `note = ''`, Where: `note <> '' AND post_id IN (SELECT id` + own + `)`},
		{Table: "posts", Set: `content = '…', pictures = ''`, Where: `user_id = $1 AND NOT deleted AND (content <> '…' OR pictures <> '')`},
	}, privateRows...))
}

// A download has this many of the newest of each thing.
const maxExported = 100_000

// ownData is the feed's part of a person's download. Other people are only numbers in it.
type ownData struct {
	Posts     []Post      `json:"posts"`
	Following []int64     `json:"following"`
	Followers []int64     `json:"followers"`
	Blocked   []int64     `json:"blocked"`
	Liked     []int64     `json:"liked"`
	Reports   []ownReport `json:"reports"`
}

type ownReport struct {
	PostID    int64      `json:"post_id"`
	Reason    string     `json:"reason"`
	Note      string     `json:"note"`
	CreatedAt event.Time `json:"created_at"`
}

func (s *Service) export(ctx context.Context, person string) (_ any, err error) {
	var data ownData
	user := participant.UserNumber(person)
	if data.Posts, err = store.All(ctx, s.db, scanPost, selectPosts+` WHERE user_id = $1 AND NOT deleted ORDER BY id DESC LIMIT $2`, user, maxExported); err != nil {
		return nil, err
	}
	for list, query := range map[*[]int64]string{
		&data.Following: `SELECT followee FROM follows WHERE follower = $1 ORDER BY seq DESC`,
		&data.Followers: `SELECT follower FROM follows WHERE followee = $1 ORDER BY seq DESC`,
		&data.Blocked:   `SELECT blocked FROM blocks WHERE blocker = $1 ORDER BY seq DESC`,
		&data.Liked:     `SELECT post_id FROM likes WHERE part = 'feed' AND person = 'user:' || CAST($1 AS BIGINT) ORDER BY at DESC`,
	} {
		if *list, err = store.All(ctx, s.db, store.Value[int64], query+` LIMIT $2`, user, maxExported); err != nil {
			return nil, err
		}
	}
	data.Reports, err = store.All(ctx, s.db, func(row store.Row) (r ownReport, err error) {
		err = row.Scan(&r.PostID, &r.Reason, &r.Note, &r.CreatedAt)
		return r, err
	}, `SELECT post_id, reason, note, created_at FROM reports WHERE user_id = $1 ORDER BY seq DESC LIMIT $2`, user, maxExported)
	return data, err
}
