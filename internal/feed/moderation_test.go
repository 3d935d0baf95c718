package feed_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// queue describes each waiting case as its post's id and its reporters.
func (s *site) queue() []string {
	cases, total, err := s.Queue(s.t.Context(), event.Page{Limit: 100})
	testkit.Check(s.t, err)
	testkit.Equal(s.t, "the queue's total", total, len(cases))
	lines := []string{}
	for _, c := range cases {
		line := fmt.Sprint(c.Post.ID)
		for _, report := range c.Reports {
			line += " " + report.Username
		}
		lines = append(lines, line)
	}
	return lines
}

func (s *site) report(post, by int64) error {
	return s.Report(s.t.Context(), unkeyed, post, by, "spam", "")
}

func TestOnlyItsAuthorOrAModeratorDeletesAPost(t *testing.T) {
	eachSite(t, feed.Options{RecentPosts: 1}, func(t *testing.T, s *site) {
		ctx, moderation, old, own := t.Context(), ledger.Request{Actor: "moderator"}, s.post(small), s.post(reader)
		testkit.Refused(t, s.Delete(t.Context(), unkeyed, old, reader, false), feed.ErrNotAuthor)
		testkit.Refused(t, s.Delete(ctx, moderation, 99, reader, true), feed.ErrNoPost)
		testkit.Check(t, s.Delete(ctx, moderation, own, reader, true))
		errs := testkit.AtOnce(10, func(int) error { return s.Delete(ctx, moderation, old, reader, true) })
		testkit.Equal(t, "deletions and refusals", []int{testkit.Count(errs, nil), testkit.Count(errs, feed.ErrNoPost)}, []int{1, 9})

		audit := testkit.Must(s.Ledger.Audit(ctx, feed.Partition, math.MaxInt64, 10))
		testkit.Equal(t, "acts of moderation", len(audit), 1)
		s.assertConsistent()
	})
}

func TestADeletedPostsTextIsNowhere(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		const secret = "regrettable"
		ctx := t.Context()
		post := testkit.Must(s.Publish(ctx, ledger.Request{Key: "first"}, person(small), feed.Draft{Content: secret}))
		testkit.Check(t, s.Report(ctx, unkeyed, post.ID, reader, "abuse", "It says: "+secret))
		for range 2 {
			testkit.Check(t, s.Delete(ctx, ledger.Request{Key: "delete", Actor: "moderator"}, post.ID, reader, true))
		}

		_, err := s.Post(ctx, post.ID)
		testkit.Refused(t, err, feed.ErrNoPost)
		post.Content, post.Deleted = "", true
		testkit.Equal(t, "the repeated request", testkit.Must(s.Publish(ctx, ledger.Request{Key: "first"}, person(small), feed.Draft{Content: secret})), post)
		testkit.Equal(t, "the replay", s.replay(feed.Public(), realtime.Position{}), []string{`{"type":"post.deleted","post_id":1}`})
		stored := testkit.Must(store.All(ctx, s.Store.DB, store.Value[string],
			`SELECT data FROM entries UNION ALL SELECT content FROM posts UNION ALL SELECT note FROM reports`))
		testkit.Equal(t, "SQL has the text", strings.Contains(strings.Join(stored, " "), secret), false)
		s.assertConsistent()
	})
}

func TestReportsWaitUntilTheyAreDismissedOrThePostGoes(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		ctx, first, second := t.Context(), s.post(small), s.post(small)
		testkit.Check(t, errors.Join(s.report(second, 1), s.report(first, 4), s.report(second, 3)))
		testkit.Equal(t, "the queue", s.queue(), []string{"2 user1 user3", "1 user4"})

		testkit.Check(t, errors.Join(s.Dismiss(ctx, unkeyed, second), s.Dismiss(ctx, unkeyed, second)))
		s.rebuild()
		testkit.Refused(t, s.report(second, 1), feed.ErrAlreadyReported)
		testkit.Check(t, s.report(second, 5))
		testkit.Equal(t, "the queue", s.queue(), []string{"1 user4", "2 user5"})

		testkit.Check(t, s.Delete(ctx, unkeyed, first, small, false))
		testkit.Refused(t, s.report(first, 1), feed.ErrNoPost)
		testkit.Refused(t, s.report(99, 1), feed.ErrNoPost)
		testkit.Equal(t, "the queue", s.queue(), []string{"2 user5"})
		s.assertConsistent()
	})
}

func TestReportsAreBounded(t *testing.T) {
	eachSite(t, feed.Options{MaxOpenReports: 1, MaxReportsPerPost: 2}, func(t *testing.T, s *site) {
		ctx, first, second := t.Context(), s.post(small), s.post(small)
		invalid := fault.InvalidField("", "")
		testkit.Refused(t, s.Report(ctx, unkeyed, first, 1, "boring", ""), invalid)
		testkit.Refused(t, s.Report(ctx, unkeyed, first, 1, "spam", strings.Repeat("a", 501)), invalid)
		testkit.Refused(t, s.Report(ctx, unkeyed, first, 1, "spam", "\x00"), invalid)

		testkit.Check(t, errors.Join(s.report(first, 1), s.report(first, 3), s.report(first, 4)))
		testkit.Equal(t, "the queue", s.queue(), []string{"1 user1 user3"})
		testkit.Refused(t, s.report(second, 1), feed.ErrReportLimit)
		testkit.Check(t, errors.Join(s.Dismiss(ctx, unkeyed, first), s.report(second, 1)))
		s.assertConsistent()
	})
}
