package feed_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	reader = iota + 1
	small
	popular
	stranger
)

// smallAndPopular gives the reader one author on each side of a push limit of 1.
func (s *site) smallAndPopular() {
	s.follow(reader, small, popular)
	s.follow(stranger, popular)
}

func TestSmallAuthorsPushAndPopularOnesArePulled(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1}, func(t *testing.T, s *site) {
		s.smallAndPopular()
		testkit.Equal(t, "a new home", s.ids(feed.Home(reader)), []int64{})
		for _, author := range []int64{small, popular, reader, stranger} {
			s.post(author)
		}
		testkit.Equal(t, "pushed", s.list("receivepost:1"), []string{"3", "1", "0"})
		testkit.Equal(t, "pulled before a read", s.list("pull:1"), []string{"0"})

		ctx, queries := store.CountQueries(t.Context())
		testkit.Equal(t, "home", idsOf(testkit.Must(s.Read(ctx, feed.Home(reader), 0, 10)).Posts), []int64{3, 2, 1})
		testkit.Equal(t, "SQL queries", queries.Load(), 0)
		testkit.Equal(t, "pulled", s.list("pull:1"), []string{"2", "0"})
	})
}

func TestAPushLimitOfZeroPullsAll(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		s.ids(feed.Home(reader))
		s.post(reader)
		testkit.Equal(t, "pushed", s.list("receivepost:1"), []string{"0"})
		testkit.Equal(t, "home", s.ids(feed.Home(reader)), []int64{1})
	})
}

func TestUnfollowingPurgesAndFollowingBackfills(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1}, func(t *testing.T, s *site) {
		s.smallAndPopular()
		for _, author := range []int64{small, popular, reader, small, popular} {
			s.post(author)
			s.ids(feed.Home(reader))
		}
		testkit.Check(t, errors.Join(s.Unfollow(t.Context(), unkeyed, reader, small), s.Unfollow(t.Context(), unkeyed, reader, popular)))
		testkit.Equal(t, "home without them", s.ids(feed.Home(reader)), []int64{3})
		s.post(small)
		s.follow(reader, popular, small, small)
		testkit.Equal(t, "home with them again", s.ids(feed.Home(reader)), []int64{6, 5, 4, 3, 2, 1})
		s.assertConsistent()
	})
}

func TestCrossingThePushLimitLosesAndRepeatsNothing(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1}, func(t *testing.T, s *site) {
		pullsAll, pushesAll := s.peer(feed.Options{}), s.peer(feed.Options{PushLimit: 200})
		s.follow(reader, popular)
		for _, readsInBetween := range []bool{true, false} {
			for _, step := range []func(){
				func() { s.follow(stranger, popular) },
				func() { pushesAll.post(popular) },
				func() { testkit.Check(t, s.Unfollow(t.Context(), unkeyed, stranger, popular)) },
				func() { pullsAll.post(popular) },
			} {
				s.post(popular)
				step()
				s.post(popular)
				if readsInBetween {
					s.assertTimelines(stranger)
				}
			}
		}
		s.assertTimelines(stranger)
		testkit.Equal(t, "posts at home", len(s.ids(feed.Home(reader))), 20)
	})
}

func TestTrimmedListsContinueInSQL(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1, ListLength: 4, RecentPosts: 20}, func(t *testing.T, s *site) {
		s.smallAndPopular()
		s.ids(feed.Home(reader))
		for range 9 {
			s.post(small)
			s.post(popular)
			s.post(stranger)
			s.ids(feed.Home(reader))
		}
		for _, key := range []string{"receivepost:1", "pull:1", "posts:2"} {
			testkit.Equal(t, "the length of "+key, len(s.list(key)), 4)
		}
		s.assertTimelines(stranger)
		for _, id := range []int64{26, 25, 23, 22, 20, 19, 17, 16, 8, 7, 1} {
			testkit.Check(t, s.Delete(t.Context(), unkeyed, id, 0, true))
		}
		s.assertTimelines(stranger)
		testkit.Check(t, s.Unfollow(t.Context(), unkeyed, reader, popular))
		s.assertTimelines(stranger)
		s.assertConsistent()

		s.rebuild()
		hashes := testkit.Must(s.Store.Redis.Keys(t.Context(), "*post:postid:*").Result())
		testkit.Equal(t, "posts in Redis", len(hashes), 20)
		s.assertTimelines(stranger)
	})
}

func TestAHomeOfThousandsOfAuthorsFillsToItsFullLength(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		const authors = 2100
		s.seed(`INSERT INTO follows SELECT 1, n + 1, n FROM numbers`, authors)
		s.seed(`INSERT INTO posts (id, user_id, content, created_at, seq) SELECT n, n + 1, 'b', 0, 0 FROM numbers`, authors)
		s.post(authors + 1)
		posts := testkit.Must(s.readAll(feed.Home(reader), feed.MaxPageSize))
		testkit.Equal(t, "posts", len(posts), authors+1)
		for i, post := range posts {
			testkit.Equal(t, "an id", post.ID, int64(authors+1-i))
		}
		testkit.Equal(t, "the list's length", len(s.list("pull:1")), 1000)
	})
}

// seed runs a statement that may select n, from 1 to count, from numbers. It then rebuilds.
func (s *site) seed(statement string, count int) {
	s.t.Helper()
	testkit.Must(s.Ledger.Edit(s.t.Context(), feed.Partition, ledger.Request{}, "seeded", func(edit *ledger.Edit) (any, error) {
		edit.Rebuild()
		tx := edit.Tx
		_, err := tx.Exec(s.t.Context(),
			`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1) `+statement, count)
		return struct{}{}, err
	}))
}

// postUncommitted has posts decided while SQL is locked. They are committed once release is called.
func (s *site) postUncommitted(author int64, count int) (release func()) {
	ctx, locked, released := s.t.Context(), make(chan struct{}), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		_ = s.Store.DB.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE partitions SET seq = seq`)
			close(locked)
			<-released
			return err
		})
	})
	<-locked
	newest := func() int {
		return testkit.Must(s.Store.Redis.Get(ctx, s.Ledger.Keyspace(feed.Partition).Key("global:postid")).Int())
	}
	want := newest() + count
	for range count {
		running.Go(func() { s.post(author) })
	}
	testkit.Eventually(s.t, "the posts are decided", func() bool { return newest() == want })
	return func() {
		close(released)
		running.Wait()
	}
}

func TestATimelineThatRefillsBeforeACommitHasThePost(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1}, func(t *testing.T, s *site) {
		s.follow(reader, small)
		s.post(small)
		s.rebuild()
		release := s.postUncommitted(small, 1)
		s.ids(feed.Home(reader))
		release()
		testkit.Equal(t, "home", s.ids(feed.Home(reader)), []int64{2, 1})
	})
}

func TestAPageWaitsForPostsThatAreTrimmedBeforeTheirCommit(t *testing.T) {
	eachSite(t, feed.Options{ListLength: 2}, func(t *testing.T, s *site) {
		s.post(small)
		release := s.postUncommitted(small, 5)
		ctx, queries := store.CountQueries(t.Context())
		page := make(chan feed.Page)
		go func() { page <- testkit.Must(s.Read(ctx, feed.By(small), 0, 10)) }()
		testkit.Eventually(t, "the read turns to SQL", func() bool { return queries.Load() > 0 })
		release()
		testkit.Equal(t, "the page", idsOf((<-page).Posts), []int64{6, 5, 4, 3, 2, 1})
	})
}

func TestLosingAnyKeyChangesNoAnswer(t *testing.T) {
	eachSite(t, feed.Options{PushLimit: 1}, func(t *testing.T, s *site) {
		ctx := t.Context()
		s.smallAndPopular()
		reported, gone := s.post(small), s.post(popular)
		testkit.Check(t, errors.Join(s.Report(ctx, unkeyed, reported, reader, "spam", ""), s.Delete(ctx, unkeyed, gone, popular, false)))
		s.assertTimelines(stranger)

		prefix := string(s.Ledger.Keyspace(feed.Partition))
		for _, key := range testkit.Must(s.Store.Redis.Keys(ctx, prefix+"*").Result()) {
			name := strings.TrimPrefix(key, prefix)
			if strings.HasPrefix(name, "ledger:") {
				continue
			}
			t.Log("losing", name)
			unread := s.post(popular)
			s.DeleteKeys(feed.Partition, name)
			pushed := s.post(small)
			s.assertTimelines(stranger)

			testkit.Refused(t, s.Delete(ctx, unkeyed, gone, popular, false), feed.ErrNoPost)
			testkit.Refused(t, s.Report(ctx, unkeyed, reported, reader, "spam", ""), feed.ErrAlreadyReported)
			testkit.Check(t, errors.Join(
				s.Report(ctx, unkeyed, pushed, reader, "spam", ""),
				s.Delete(ctx, unkeyed, unread, popular, false), s.Delete(ctx, unkeyed, pushed, small, false),
				s.Unfollow(ctx, unkeyed, stranger, popular), s.Follow(ctx, unkeyed, stranger, popular),
			))
			s.assertConsistent()
			s.assertTimelines(stranger)
		}
	})
}
