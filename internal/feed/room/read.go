package room

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/store"
)

// PageSize is how many posts a snapshot has in each order.
const PageSize = 20

// A Sort is an order of posts.
type Sort string

// Pinned posts come first, but in Oldest. Top has the answered last, and the earlier of two with the same likes first.
const (
	Newest Sort = "new"
	Top    Sort = "top"
	Oldest Sort = "old"
)

// Each order is that of an index, so a page costs the same in a room of any size. web/room/order.js has the same.
var orders = map[Sort]string{Newest: `pinned DESC, id DESC`, Top: `pinned DESC, answered, likes DESC, id`, Oldest: `pinned, id`}

const (
	postColumns = `id, content, name, created_at, state, likes, pinned, answered`
	selectPosts = `SELECT ` + postColumns + ` FROM room_posts WHERE room = $1`
)

func (p *Post) targets() []any {
	return []any{&p.ID, &p.Content, &p.Name, &p.CreatedAt, &p.State, &p.Likes, &p.Pinned, &p.Answered}
}

func scanPost(row store.Row) (p Post, err error) {
	err = row.Scan(p.targets()...)
	return p, err
}

func loadPost(ctx context.Context, q store.Querier, room, id int64) (Post, error) {
	post, err := scanPost(q.Row(ctx, selectPosts+` AND id = $2`, room, id))
	return post, store.OrMissing(err, ErrNoPost)
}

func selectPage(ctx context.Context, q store.Querier, room int64, state State, sort Sort, page event.Page) ([]Post, error) {
	return store.All(ctx, q, scanPost, selectPosts+` AND state = $2 ORDER BY `+orders[sort]+` LIMIT $3 OFFSET $4`, room, string(state), page.Limit, page.Offset)
}

// A Query selects posts: by default the newest that are shown.
type Query struct {
	State State
	Sort  Sort
	event.Page
}

// A Page is some posts, and how many there are like them.
type Page struct {
	Posts []Post `json:"posts"`
	Total int64  `json:"total"`
}

var errShownOnly = fault.Forbidden("forbidden", "Only operators may list posts that are not shown.")

// Posts lists a room's posts.
func (s *Service) Posts(ctx context.Context, id int64, audience event.Audience, q Query) (Page, error) {
	q.State, q.Sort = cmp.Or(q.State, Shown), cmp.Or(q.Sort, Newest)
	if err := cmp.Or(event.OneOf("state", q.State, Shown, Waiting, Rejected), event.OneOf("sort", q.Sort, Newest, Top, Oldest)); err != nil {
		return Page{}, err
	}
	if q.State != Shown && audience == event.Public {
		return Page{}, errShownOnly
	}
	return readSnapshot(ctx, s, id, audience, func(tx *store.Tx, r Room) (page Page, err error) {
		if page.Posts, err = selectPage(ctx, tx, id, q.State, q.Sort, q.Page); err != nil {
			return page, err
		}
		switch q.State {
		case Shown:
			page.Total = r.Shown
		case Waiting:
			page.Total = r.Waiting
		default:
			page.Total, err = store.Value[int64](tx.Row(ctx, `SELECT count(*) FROM room_posts WHERE room = $1 AND state = $2`, id, string(q.State)))
		}
		if err == nil && q.State == Rejected {
			err = noteSilenced(ctx, tx, id, page.Posts)
		}
		return page, err
	})
}

// noteSilenced is not for posts that are shown, which silencing someone would then tie together.
func noteSilenced(ctx context.Context, tx *store.Tx, room int64, posts []Post) error {
	ids := make([]int64, len(posts))
	for i, post := range posts {
		ids[i] = post.ID
	}
	silenced, err := store.All(ctx, tx, store.Value[int64], `SELECT id FROM room_posts p JOIN room_silences s ON s.room = p.room AND s.person = p.author
		WHERE p.room = $1 AND id = ANY($2)`, room, ids)
	for i, id := range ids {
		posts[i].Silenced = slices.Contains(silenced, id)
	}
	return err
}

// Silenced lists the posts that people are silenced for, newest first.
func (s *Service) Silenced(ctx context.Context, id int64, page event.Page) (Page, error) {
	if _, err := s.Get(ctx, id, event.Operators); err != nil {
		return Page{}, err
	}
	const silences = ` FROM room_silences WHERE room = $1`
	posts, total, err := event.ReadPage(ctx, s.db, page, func(row store.Row) (Post, error) {
		post, err := scanPost(row)
		post.Silenced = true
		return post, err
	}, `SELECT count(DISTINCT post_id)`+silences, selectPosts+` AND id IN (SELECT post_id`+silences+`) ORDER BY id DESC`, id)
	return Page{Posts: posts, Total: int64(total)}, err
}

// Post finds one post that the audience may see.
func (s *Service) Post(ctx context.Context, id, post int64, audience event.Audience) (Post, error) {
	found, err := loadPost(ctx, s.db, id, post)
	if err == nil && (found.State == Withdrawn || found.State != Shown && audience == event.Public) {
		return Post{}, ErrNoPost
	}
	return found, err
}

// An export reads this many rows at a time, and holds no connection while its reader is slow.
const exportPageSize = 1000

// Export has every post that has not been withdrawn, oldest first, with times in the room's zone.
// With shownOnly it leaves out those that wait or were rejected.
func (s *Service) Export(ctx context.Context, id int64, shownOnly bool) (event.Export, error) {
	r, err := s.Get(ctx, id, event.Operators)
	header := []string{"id", "time", "name", "content", "state", "likes", "pinned", "answered"}
	return event.ExportInPages(header, func(last Post) ([]Post, error) {
		return store.All(ctx, s.db, scanPost, selectPosts+` AND id > $2 AND state <> 'withdrawn' AND (NOT $4 OR state = 'shown')
			ORDER BY id LIMIT $3`, id, last.ID, exportPageSize, shownOnly)
	}, func(p Post) []any {
		return []any{p.ID, p.CreatedAt.In(r.Zone()), p.Name, p.Content, string(p.State), p.Likes, event.YesOrNo(p.Pinned), event.YesOrNo(p.Answered)}
	}), err
}
