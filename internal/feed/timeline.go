package feed

import (
	"cmp"
	"context"
	"math"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	// PageSize is the length of a snapshot, and of a page that asks for no other.
	PageSize = 40
	// MaxPageSize is the most that a page may ask for.
	MaxPageSize = 100
)

var (
	timelineScript = scripts.Script("timeline.lua", "recent.lua", "replies.lua", "walk.lua", "pull.lua")
	settleScript   = scripts.Script("settle.lua")
)

// A Timeline selects posts, which are always read from new to old.
type Timeline struct {
	kind   string
	user   int64
	viewer Viewer
}

const (
	timelinePublic = "public"
	timelineUser   = "user"
	timelineHome   = "home"
)

// Public is everyone's posts.
func Public() Timeline { return Timeline{kind: timelinePublic} }

// By is one author's posts.
func By(author int64) Timeline { return Timeline{kind: timelineUser, user: author} }

// Home is a reader's own posts, and those of everyone they follow.
func Home(reader int64) Timeline { return Timeline{kind: timelineHome, user: reader} }

// For leaves out the posts that a block keeps from a viewer. A home timeline has none, since a block ends follows.
func (t Timeline) For(viewer Viewer) Timeline {
	t.viewer = viewer
	return t
}

// A Page is a run of a timeline's posts.
type Page struct {
	Posts []Post `json:"posts"`
}

func (p *Page) mentions() []mention { return mentionsIn(p.Posts) }

// Read returns the posts just before an id, or the newest for zero. Only the last page is short.
func (s *Service) Read(ctx context.Context, t Timeline, before int64, limit int) (Page, error) {
	var older []Post
	posts, bound, err := s.readRecent(ctx, t, before, limit)
	before = cmp.Or(before, beforeAll)
	switch {
	case redis.IsOOMError(err): // a home timeline is brought up to date as it is read, which takes room
		posts, err = s.readOlder(ctx, t, before, limit)
	case err == nil && len(posts) < limit && bound > 0:
		older, err = s.readOlder(ctx, t, min(before, bound+1), limit-len(posts))
	}
	if err != nil {
		return Page{}, err
	}
	posts = append(posts, older...)
	return Page{posts}, s.fillNames(ctx, mentionsIn(posts))
}

// readRecent returns what Redis has of a page. It has all of the timeline that is newer than bound.
func (s *Service) readRecent(ctx context.Context, t Timeline, before int64, limit int) (posts []Post, bound int64, err error) {
	entry, err := s.do(ctx, ledger.Request{}, timelineScript, arguments{
		change: change{UserID: t.user}, Timeline: t.kind, Before: before, Limit: limit, Viewer: t.viewer.ID, Operator: t.viewer.Operator,
	})
	recent, err := event.Result[struct {
		Posts []struct {
			change
			At      int64 `json:"at"` // in milliseconds, which an event.Time does not decode
			Likes   int64 `json:"likes"`
			Replies int64 `json:"replies"`
		} `json:"posts"`
		Bound int64 `json:"bound"`
	}](entry, err)
	if err != nil {
		return nil, 0, err
	}
	posts = make([]Post, 0, limit)
	for _, found := range recent.Posts {
		post, err := found.post(event.Time(found.At))
		if err != nil {
			return nil, 0, err
		}
		post.Likes, post.Replies = found.Likes, found.Replies
		posts = append(posts, post)
	}
	return posts, recent.Bound, nil
}

func (s *Service) readOlder(ctx context.Context, t Timeline, before int64, limit int) ([]Post, error) {
	// In a burst, a list can be trimmed of posts that SQL has yet to receive.
	committed, err := newestPostID(ctx, s.db)
	if err == nil && committed < before-1 {
		_, err = s.do(ctx, ledger.Request{}, settleScript, arguments{})
	}
	if err != nil {
		return nil, err
	}
	authors, err := t.authors(ctx, s.db)
	if err != nil {
		return nil, err
	}
	hidden, err := t.viewer.hidden(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return selectPage(ctx, s.db, authors, hidden, before, limit)
}

// authors returns whose posts a timeline has. Nil stands for everyone.
func (t Timeline) authors(ctx context.Context, q store.Querier) ([]int64, error) {
	switch t.kind {
	case timelineHome:
		followed, err := store.All(ctx, q, store.Value[int64], `SELECT followee FROM follows WHERE follower = $1`, t.user)
		return append(followed, t.user), err
	case timelineUser:
		return []int64{t.user}, nil
	default:
		return nil, nil
	}
}

const beforeAll = math.MaxInt64

func selectPage(ctx context.Context, q store.Querier, authors, hidden []int64, before int64, limit int) ([]Post, error) {
	const earlier, newestFirst = selectPosts + ` WHERE NOT deleted AND id < $1 AND NOT (user_id = ANY($3))`, ` ORDER BY id DESC LIMIT $2`
	switch len(authors) {
	case 0:
		return store.All(ctx, q, scanPost, earlier+newestFirst, before, limit, hidden)
	case 1: // the index then has the order too
		return store.All(ctx, q, scanPost, earlier+` AND user_id = $4`+newestFirst, before, limit, hidden, authors[0])
	default:
		return store.All(ctx, q, scanPost, earlier+` AND user_id = ANY($4)`+newestFirst, before, limit, hidden, authors)
	}
}

// newestPostID is the id after which the next post comes.
func newestPostID(ctx context.Context, q store.Querier) (int64, error) {
	return store.Value[int64](q.Row(ctx, `SELECT greatest(coalesce((SELECT max(id) FROM posts), 0), `+store.PostNumbers.FloorSQL("0")+`)`))
}
