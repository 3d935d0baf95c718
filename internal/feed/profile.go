package feed

import (
	"context"
	"fmt"

	"hubbub/internal/store"
)

// PublicPeople is a query for the ids of those who have posted or follow someone. Everyone else has
// done nothing in public, and is in no public list, count or profile.
const PublicPeople = `SELECT user_id FROM profile_counts person WHERE ` + isPublic

const (
	isPublic = `(person.posts > 0 OR person.following > 0 OR EXISTS (SELECT 1 FROM posts WHERE user_id = person.user_id AND deleted))`
	// A follower is public by following, so only the other side of a follow needs this.
	followeeIsPublic = `EXISTS (` + PublicPeople + ` AND person.user_id = followee)`
)

// A Viewer is whoever asks about people. ID is zero unless they are logged in.
type Viewer struct {
	ID       int64
	Operator bool
}

// Counts are the figures on a profile.
type Counts struct {
	Posts     int64 `json:"posts"`
	Followers int64 `json:"followers"`
	Following int64 `json:"following"`
}

// A Profile is what the feed knows of a user, as one viewer sees it.
type Profile struct {
	Counts       Counts `json:"counts"`
	FollowedByMe bool   `json:"followed_by_me"`
	FollowsMe    bool   `json:"follows_me"`
	BlockedByMe  bool   `json:"blocked_by_me"`
	BlocksMe     bool   `json:"blocks_me"`
	// Public is also true of someone whom the viewer knew by name when they blocked them.
	Public bool `json:"-"`
}

// Profiles describes users to a viewer. Private people are counted only for operators and their own follower.
// It leaves out those with no part in the feed, whose Profile is the zero one.
func (s *Service) Profiles(ctx context.Context, viewer Viewer, users []int64) (map[int64]Profile, error) {
	targets := func(user *int64, p *Profile) []any {
		return []any{user, &p.Counts.Posts, &p.Counts.Followers, &p.Counts.Following, &p.FollowedByMe, &p.FollowsMe, &p.BlockedByMe, &p.BlocksMe, &p.Public}
	}
	return store.MapInto(ctx, s.db, `SELECT user_id, posts, followers,
			CASE WHEN $3 OR user_id = $1 THEN following
				ELSE (SELECT count(*) FROM follows WHERE follower = shown.user_id AND `+followeeIsPublic+`) END,
			EXISTS (SELECT 1 FROM follows WHERE follower = $1 AND followee = user_id),
			EXISTS (SELECT 1 FROM follows WHERE follower = user_id AND followee = $1),
			EXISTS (SELECT 1 FROM blocks WHERE blocker = $1 AND blocked = user_id),
			EXISTS (SELECT 1 FROM blocks WHERE blocker = user_id AND blocked = $1),
			EXISTS (`+PublicPeople+` AND person.user_id = shown.user_id)
				OR EXISTS (SELECT 1 FROM blocks WHERE blocker = $1 AND blocked = user_id AND known)
		FROM profile_counts shown WHERE user_id = ANY($2)`, targets, viewer.ID, users, viewer.Operator)
}

// Recount counts posts, follows, likes and replies afresh, and names each profile and post that says otherwise.
func (s *Service) Recount(ctx context.Context) ([]string, error) {
	profiles, err := s.recountProfiles(ctx)
	if err != nil {
		return nil, err
	}
	posts, err := store.All(ctx, s.db, func(row store.Row) (string, error) {
		var post, likes, replies int64
		err := row.Scan(&post, &likes, &replies)
		return fmt.Sprintf("post %d is off by %+d likes and %+d replies", post, likes, replies), err
	}, `SELECT id, sum(likes), sum(replies) FROM (
			SELECT id, likes, replies FROM posts WHERE likes <> 0 OR replies <> 0
			UNION ALL SELECT post_id, -1, 0 FROM likes WHERE part = $1
			UNION ALL SELECT reply_to, 0, -1 FROM posts WHERE reply_to <> 0 AND NOT deleted
		) AS counted
		GROUP BY id HAVING sum(likes) <> 0 OR sum(replies) <> 0 ORDER BY id`, string(Partition))
	return append(profiles, posts...), err
}

func (s *Service) recountProfiles(ctx context.Context) ([]string, error) {
	return store.All(ctx, s.db, func(row store.Row) (string, error) {
		var user int64
		var off Counts
		err := row.Scan(&user, &off.Posts, &off.Followers, &off.Following)
		return fmt.Sprintf("the profile of user %d is off by %+d posts, %+d followers and %+d following",
			user, off.Posts, off.Followers, off.Following), err
	}, `SELECT user_id, sum(posts), sum(followers), sum(following) FROM (
			SELECT user_id, posts, followers, following FROM profile_counts
			UNION ALL SELECT user_id, -1, 0, 0 FROM posts WHERE NOT deleted
			UNION ALL SELECT followee, 0, -1, 0 FROM follows
			UNION ALL SELECT follower, 0, 0, -1 FROM follows
		) AS counted
		GROUP BY user_id HAVING sum(posts) <> 0 OR sum(followers) <> 0 OR sum(following) <> 0 ORDER BY user_id`)
}

// countChanges gathers what a group of entries does to profiles.
type countChanges map[int64]Counts

func (c countChanges) add(user int64, change Counts) {
	sum := c[user]
	c[user] = Counts{sum.Posts + change.Posts, sum.Followers + change.Followers, sum.Following + change.Following}
}

func (c countChanges) save(ctx context.Context, tx *store.Tx) error {
	rows := store.Increments("profile_counts", "user_id", "posts, followers, following")
	for user, change := range c {
		rows.Add(user, change.Posts, change.Followers, change.Following)
	}
	return tx.Insert(ctx, rows)
}
