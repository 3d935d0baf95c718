package server_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/feed"
)

func TestAModeratorWorksThroughTheQueueAndTheAuditLogHasItAll(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ada, troll, moderator := site.User("ada"), site.User("troll"), site.Staff("mo", "operator")
		testkit.Equal(t, "a member's refusal", ada.Watch(client.WebSocket, "reports", "").Next().Error.Code, "forbidden")
		queue := moderator.Watch(client.WebSocket, "reports", "")
		wantTotal := func(total string) {
			t.Helper()
			testkit.Equal(t, "the live queue", string(queue.Next().Snapshot), `{"total":`+total+`}`)
		}
		act := func(answer sitetest.Answer) {
			t.Helper()
			answer.Want(http.StatusNoContent)
			// The log is ordered by the millisecond.
			acted := time.Now().UnixMilli()
			testkit.Eventually(t, "the clock moves", func() bool { return time.Now().UnixMilli() > acted })
		}
		wantTotal("0")
		harmless, insult := publishPost(troll, "harmless"), publishPost(troll, "an insult")
		act(ada.Post(postPath(harmless)+"/reports", sitetest.Object{"reason": "spam"}))
		wantTotal("1")
		act(ada.Post(postPath(insult)+"/reports", sitetest.Object{"reason": "abuse", "note": "It says: an insult"}))
		wantTotal("2")
		ada.Post(postPath(insult)+"/reports", sitetest.Object{"reason": "spam"}).WantError(http.StatusConflict, "already_reported")

		act(moderator.Delete(postPath(harmless) + "/reports"))
		wantTotal("1")
		act(moderator.Put(profilePath(troll)+"/suspension", nil))
		cases := sitetest.Decode[struct {
			Cases []struct {
				feed.Case
				AuthorSuspended bool `json:"author_suspended"`
			}
		}](moderator.Get("/reports")).Cases
		testkit.Equal(t, "the case", []any{len(cases), cases[0].Post, cases[0].Reports[0].Note, cases[0].AuthorSuspended},
			[]any{1, insult, "It says: an insult", true})
		act(moderator.Delete(postPath(insult)))
		wantTotal("0")
		act(moderator.Delete(profilePath(troll) + "/suspension"))
		act(moderator.Delete(postPath(publishPost(moderator, "my own"))))

		testkit.Equal(t, "the audit log", wholeSiteAudit(moderator),
			[]string{"mo restored", "mo post_deleted", "mo suspended", "mo reports_dismissed", "token --admin-token role_changed"})
		testkit.Equal(t, "the log has the text", strings.Contains(string(moderator.Get("/audit").Body), "insult"), false)
		site.AssertRebuildMatches()
	})
}

func wholeSiteAudit(operator sitetest.Caller) (lines []string) {
	for cursor := ""; ; {
		page := sitetest.Decode[struct {
			Entries []struct{ Actor, Action string }
			Next    string
		}](operator.Get("/audit?limit=2&cursor=" + cursor))
		for _, entry := range page.Entries {
			lines = append(lines, entry.Actor+" "+entry.Action)
		}
		if cursor = page.Next; cursor == "" {
			return lines
		}
	}
}
