package feed_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const crowd = 6

func TestTimelinesThreadsAndNotificationsEqualPlainSQLAfterAnyConcurrentMix(t *testing.T) {
	t.Parallel()
	for _, pushLimit := range []int{0, 2, 200} {
		t.Run(fmt.Sprint("push limit ", pushLimit), func(t *testing.T) {
			options := feed.Options{PushLimit: pushLimit, ListLength: 6, RecentPosts: 40}
			eachSite(t, options, func(t *testing.T, s *site) {
				nodes := []*site{s, s.peer(options)}
				for round := range 4 {
					testkit.Check(t, errors.Join(testkit.AtOnce(crowd, func(actor int) error {
						random := rand.New(rand.NewPCG(uint64(pushLimit), uint64(round*crowd+actor)))
						for range 30 {
							if err := nodes[actor%2].actAtRandom(random, round%2 == 0); err != nil {
								return fmt.Errorf("round %d, actor %d: %w", round, actor, err)
							}
						}
						return nil
					})...))
					s.assertTimelines(crowd)
					s.assertThreads()
					s.assertNotifications(crowd)
					s.assertConsistent()
				}
			})
		})
	}
}

// actAtRandom takes one step. Without upheaval, timelines live long enough to be pushed to and trimmed.
func (s *site) actAtRandom(random *rand.Rand, upheaval bool) error {
	ctx, me := s.t.Context(), 1+random.Int64N(crowd)
	other, somePost := 1+(me+random.Int64N(crowd-1))%crowd, 1+random.Int64N(120)
	// The first posts get most of the attention, and are soon too old for Redis.
	popular := 1 + random.Int64N(somePost)
	switch roll := random.IntN(100); {
	case upheaval && roll < 1:
		return s.Ledger.Rebuild(ctx, feed.Partition)
	case upheaval && roll < 2:
		return s.Store.Redis.FlushAll(ctx).Err()
	case upheaval && roll < 16:
		return unless(s.Follow(ctx, unkeyed, me, other), feed.ErrBlocked, feed.ErrUnblockFirst)
	case upheaval && roll < 23:
		return s.Unfollow(ctx, unkeyed, me, other)
	case upheaval && roll < 26:
		return s.Block(ctx, unkeyed, me, other)
	case upheaval && roll < 31:
		return s.Unblock(ctx, unkeyed, me, other)
	case upheaval && roll < 32:
		_, err := s.Clear(ctx, unkeyed, other)
		return err
	case roll < 42:
		_, err := s.Publish(ctx, unkeyed, person(me), feed.Draft{Content: "hello"})
		return err
	case roll < 56:
		_, err := s.Publish(ctx, unkeyed, person(me), feed.Draft{Content: "indeed", ReplyTo: popular})
		return unless(err, feed.ErrNoPost, feed.ErrBlocked, feed.ErrUnblockFirst)
	case roll < 70:
		return unless(s.Like(ctx, unkeyed, popular, me), feed.ErrNoPost, feed.ErrBlocked, feed.ErrUnblockFirst)
	case roll < 76:
		return unless(s.Unlike(ctx, unkeyed, popular, me), feed.ErrNoPost)
	case roll < 81:
		return unless(s.Delete(ctx, unkeyed, somePost, me, true), feed.ErrNoPost)
	case roll < 84:
		return unless(s.Report(ctx, unkeyed, somePost%10+1, me, "spam", ""), feed.ErrNoPost, feed.ErrAlreadyReported)
	case roll < 86:
		return unless(s.Dismiss(ctx, unkeyed, somePost%10+1), feed.ErrNoPost)
	default:
		posts, err := s.readAll(feed.Home(me), 5+random.IntN(10))
		for i := 1; i < len(posts); i++ {
			if posts[i].ID >= posts[i-1].ID {
				return fmt.Errorf("the home of %d is out of order: %v", me, idsOf(posts))
			}
		}
		return err
	}
}

// assertThreads compares each post's thread with the parents in plain SQL.
func (s *site) assertThreads() {
	s.t.Helper()
	parents := map[int64]int64{}
	testkit.Check(s.t, s.Store.DB.Each(s.t.Context(), func(row store.Row) error {
		var id, parent int64
		err := row.Scan(&id, &parent)
		parents[id] = parent
		return err
	}, `SELECT id, reply_to FROM posts`))
	live := s.selectIDs(`SELECT id FROM posts WHERE NOT deleted ORDER BY id`)
	above, below := map[int64][]int64{}, map[int64][]int64{}
	for _, id := range live {
		for up := parents[id]; up != 0; up = parents[up] {
			if below[up] = append(below[up], id); slices.Contains(live, up) {
				above[id] = slices.Insert(above[id], 0, up)
			}
		}
	}
	for _, id := range live {
		if len(above[id])+len(below[id]) > 0 {
			thread := testkit.Must(s.Thread(s.t.Context(), feed.Viewer{}, id, 0))
			testkit.Equal(s.t, fmt.Sprint("the thread of ", id), fmt.Sprint(idsOf(thread.Ancestors), idsOf(thread.Replies)), fmt.Sprint(above[id], below[id]))
		}
	}
}

// assertNotifications checks that users 1 to count are told only of what still stands, and of all of it
// unless a block has come between.
func (s *site) assertNotifications(count int64) {
	s.t.Helper()
	const events = `SELECT kind || ' ' || subject FROM (
			SELECT 'reply' AS kind, id AS subject, user_id AS actor, reply_to_user AS owner FROM posts WHERE NOT deleted
			UNION ALL SELECT 'follow', follower, follower, followee FROM follows
			UNION ALL SELECT 'like', id, CAST(substr(person, 6) AS BIGINT), user_id FROM posts JOIN likes ON post_id = id
		) AS events WHERE owner = $1 AND actor <> $1 AND NOT (actor = ANY($2))`
	for user := int64(1); user <= count; user++ {
		page := testkit.Must(s.Notifications(s.t.Context(), user, 0, 1000))
		testkit.Equal(s.t, "the unread", page.Unread, len(page.Notifications))
		var told []string
		for _, n := range page.Notifications {
			if subject := n.People[0].ID; n.Post == nil {
				told = append(told, fmt.Sprint(n.Type, " ", subject))
			} else {
				told = append(told, fmt.Sprint(n.Type, " ", n.Post.ID))
			}
		}
		without := func(people []int64) []string {
			return testkit.Must(store.All(s.t.Context(), s.Store.DB, store.Value[string], events, user, people))
		}
		most, least := without(s.selectIDs(acrossBlocks, user)), without(s.everParted(user))
		if !isSubset(told, most) || !isSubset(least, told) {
			s.t.Fatalf("user %d is told of %q, want at least %q and at most %q", user, told, least, most)
		}
	}
}

// everParted lists those who have been on the other side of a block from a user.
func (s *site) everParted(user int64) []int64 {
	others := []int64{}
	for _, data := range testkit.Must(store.All(s.t.Context(), s.Store.DB, store.Value[[]byte], `SELECT data FROM entries WHERE kind = 'blocked'`)) {
		block := testkit.Must(ledger.Decode[struct {
			Blocker int64 `json:"user_id"`
			Blocked int64 `json:"blocked"`
		}](ledger.Entry{Data: data}))
		if block.Blocker == user || block.Blocked == user {
			others = append(others, block.Blocker, block.Blocked)
		}
	}
	return others
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}

func unless(err error, expected ...error) error {
	if slices.ContainsFunc(expected, func(target error) bool { return errors.Is(err, target) }) {
		return nil
	}
	return err
}
