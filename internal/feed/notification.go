package feed

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// What a person is told of.
const (
	notifiedReply  = "reply"
	notifiedLike   = "like"
	notifiedFollow = "follow"
)

const (
	// MaxUnread is where the count of unread notifications stops.
	MaxUnread = 1000
	// namedLikers is how many of a post's likers its notification names.
	namedLikers = 3
)

var markReadScript = scripts.Script("mark_read.lua")

// An Actor is someone in a user's own lists. Public says whether the user can open their profile.
type Actor struct {
	ID       int64  `json:"id"`
	Username string `json:"username"`
	Public   bool   `json:"public"`
}

// A Notification tells a user of a reply, of a new follower, or of all the likes of one post.
type Notification struct {
	// ID grows with time. A new like gives its notification a new one.
	ID        int64      `json:"id"`
	Type      string     `json:"type"`
	CreatedAt event.Time `json:"created_at"`
	Unread    bool       `json:"unread"`
	// People are the latest of Count.
	People []Actor `json:"people"`
	Count  int64   `json:"count"`
	// Post is the reply, or the post that was liked.
	Post *Post `json:"post,omitempty"`

	subject int64
}

// A NotificationPage is a run of a user's notifications, from new to old.
type NotificationPage struct {
	Notifications []Notification `json:"notifications"`
	Unread        int            `json:"unread"`
}

const lastRead = `coalesce((SELECT seq FROM notifications_read WHERE user_id = $1), 0)`

// Notifications returns those just before an id, or the newest for zero.
func (s *Service) Notifications(ctx context.Context, user, before int64, limit int) (page NotificationPage, err error) {
	err = s.db.Snapshot(ctx, func(tx *store.Tx) error {
		if page.Unread, err = countUnread(ctx, tx, user); err != nil {
			return err
		}
		page.Notifications, err = store.All(ctx, tx, scanNotification, `SELECT seq, kind, subject, actor, at, seq > `+lastRead+`
			FROM notifications WHERE user_id = $1 AND seq < $2 ORDER BY seq DESC LIMIT $3`, user, cmp.Or(before, beforeAll), limit)
		if err != nil {
			return err
		}
		return attachPosts(ctx, tx, user, page.Notifications)
	})
	if err != nil {
		return page, err
	}
	var mentions []mention
	for _, n := range page.Notifications {
		for i := range n.People {
			mentions = append(mentions, n.People[i].mention())
		}
		if n.Post != nil {
			mentions = append(mentions, n.Post.mentions()...)
		}
	}
	return page, s.fillNames(ctx, mentions)
}

// MarkRead marks a user's notifications as read up to an id, or all of them for zero.
func (s *Service) MarkRead(ctx context.Context, request ledger.Request, user, through int64) error {
	_, err := s.do(ctx, request, markReadScript, arguments{change: change{UserID: user, Through: through}})
	return err
}

func countUnread(ctx context.Context, q store.Querier, user int64) (int, error) {
	return store.Value[int](q.Row(ctx,
		`SELECT count(*) FROM (SELECT 1 FROM notifications WHERE user_id = $1 AND seq > `+lastRead+` LIMIT $2) AS unread`, user, MaxUnread))
}

func scanNotification(row store.Row) (n Notification, err error) {
	var actor int64
	err = row.Scan(&n.ID, &n.Type, &n.subject, &actor, &n.CreatedAt, &n.Unread)
	n.People = []Actor{}
	if n.Type != notifiedLike { // replying and following are public acts
		n.People, n.Count = []Actor{{ID: actor, Public: true}}, 1
	}
	return n, err
}

// tellingLikes selects the likes that are news to the user $1: neither their own, nor from the other side of a block.
const (
	likerID      = `CAST(substr(likes.person, length('user:') + 1) AS BIGINT)`
	tellingLikes = `FROM likes WHERE part = '` + string(Partition) + `' AND ` + likerID + ` <> $1
		AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker = $1 AND blocked = ` + likerID + `)
		AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocked = $1 AND blocker = ` + likerID + `)`
)

// attachPosts gives notifications their posts, and those of likes their people.
func attachPosts(ctx context.Context, tx *store.Tx, user int64, notifications []Notification) error {
	// A user's own reply is no news to them, so a post has one notification at most.
	ids, liked, byPost := []int64{}, []int64{}, map[int64]*Notification{}
	for i, n := range notifications {
		if n.Type != notifiedFollow {
			ids, byPost[n.subject] = append(ids, n.subject), &notifications[i]
		}
		if n.Type == notifiedLike {
			liked = append(liked, n.subject)
		}
	}
	posts, err := store.All(ctx, tx, scanPost, selectPosts+` WHERE id = ANY($1)`, ids)
	if err != nil {
		return err
	}
	for _, post := range posts {
		byPost[post.ID].Post = &post
	}
	return tx.Each(ctx, func(row store.Row) error {
		var post, count int64
		var liker Actor
		if err := row.Scan(&post, &count, &liker.ID, &liker.Public); err != nil {
			return err
		}
		n := byPost[post]
		n.People, n.Count = append(n.People, liker), count
		return nil
	}, `SELECT post_id, total, liker, EXISTS (`+PublicPeople+` AND person.user_id = liker) FROM (
			SELECT post_id, `+likerID+` AS liker, count(*) OVER (PARTITION BY post_id) AS total,
				row_number() OVER (PARTITION BY post_id ORDER BY at DESC, person DESC) AS place
			`+tellingLikes+` AND post_id = ANY($2)
		) AS ranked WHERE place <= $3 ORDER BY place`, user, liked, namedLikers)
}
