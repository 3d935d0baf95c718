package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"hubbub/internal/account"
	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
)

func peopleAt(viewer sitetest.Caller, path string) string {
	return fmt.Sprint(sitetest.Decode[struct {
		Users []struct{ Username string }
		Total int
	}](viewer.Get(path)))
}

func TestSomeoneWhoHasOnlyVotedIsNotPublic(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		quiet, fan, author := site.User("quiet"), site.User("fan"), site.User("author")
		openPoll(t, site, sitetest.Object{"captcha": "none"}).vote(quiet, 0).Want(http.StatusCreated)
		author.Delete(postPath(publishPost(author, "soon gone"))).Want(http.StatusNoContent)
		followUser(fan, author)
		followUser(fan, quiet)

		for _, viewer := range []sitetest.Caller{site.Nobody, site.Guest(), fan} {
			testkit.Equal(t, "everyone", peopleAt(viewer, "/users"), "{[{author} {fan}] 2}")
			testkit.Equal(t, "a search", peopleAt(viewer, "/users?q=quiet"), "{[] 0}")
			testkit.Equal(t, "whom the fan follows", peopleAt(viewer, profilePath(fan)+"/following?per_page=1"), "{[{author}] 1}")
			for _, path := range []string{"", "/followers", "/following"} {
				viewer.Get(profilePath(quiet)+path).WantError(http.StatusNotFound, "user_not_found")
			}
			testkit.Equal(t, "their posts", string(viewer.Get(profilePath(quiet)+"/posts").Body), `{"posts":[]}`)
		}
		testkit.Equal(t, "the fan's public count", sitetest.Decode[feed.Profile](author.Get(profilePath(fan))).Counts.Following, 1)
		testkit.Equal(t, "for an operator", peopleAt(site.Admin, "/users"), "{[{author} {fan} {quiet}] 3}")
		testkit.Equal(t, "follows for an operator", peopleAt(site.Admin, profilePath(fan)+"/following"), "{[{quiet} {author}] 2}")
		testkit.Equal(t, "their own followers", peopleAt(quiet, profilePath(quiet)+"/followers"), "{[{fan}] 1}")

		watcher := fan.Watch(client.SSE, fmt.Sprint("user:", quiet.ID), "")
		testkit.Equal(t, "their topic", string(watcher.Next().Snapshot), `{"posts":[]}`)
		publishPost(quiet, "hello")
		testkit.Equal(t, "the follower's home", readTimeline(fan, "/timelines/home"), []string{"hello"})
		testkit.Equal(t, "once they have posted", peopleAt(site.Nobody, profilePath(fan)+"/following"), "{[{quiet} {author}] 2}")

		fan.Delete(profilePath(quiet) + "/follow").Want(http.StatusNoContent)
		fan.Delete(profilePath(author) + "/follow").Want(http.StatusNoContent)
		site.Nobody.Get(profilePath(fan)).WantError(http.StatusNotFound, "user_not_found")
	})
}

func TestSomeoneWhoIsBeingErasedLeavesNoBlankFollower(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.Real(t))
	author, fan, leaver := site.User("author"), site.User("fan"), site.User("leaver")
	followUser(fan, author)
	followUser(leaver, author)

	// This is the request's own write. The follows are undone some time after it.
	testkit.Check(t, account.New(site.Ledger, account.HashCost{}).Erase(t.Context(), ledger.Request{}, leaver.ID))
	testkit.Contains(t, peopleAt(author, profilePath(author)+"/followers"), "[{fan}]")
}

func TestRolesAndSuspensionsAreNotPublic(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	boss, spammer, member := site.Staff("boss", "admin"), site.User("spammer"), site.User("member")
	followUser(boss, spammer)
	followUser(spammer, boss)
	boss.Put(profilePath(spammer)+"/suspension", nil).Want(http.StatusNoContent)
	for _, path := range []string{"/users?q=boss", profilePath(boss), profilePath(spammer), profilePath(boss) + "/followers", profilePath(boss) + "/following"} {
		for viewer, told := range map[*sitetest.Caller]bool{&site.Nobody: false, &member: false, &site.Admin: true} {
			body := string(viewer.Get(path).Want(http.StatusOK).Body)
			testkit.Equal(t, path, []bool{strings.Contains(body, `"role"`), strings.Contains(body, `"suspended"`)}, []bool{told, told})
		}
	}
	testkit.Equal(t, "one's own role", sitetest.Decode[sitetest.Object](member.Get(profilePath(member)))["role"], any("member"))
}
