package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/feed"
)

func publishPost(author sitetest.Caller, content string) feed.Post {
	return sitetest.Decode[feed.Post](author.Post("/posts", sitetest.Object{"content": content}).Want(http.StatusCreated))
}

func postPath(post feed.Post) string { return fmt.Sprint("/posts/", post.ID) }

func profilePath(user sitetest.Caller) string { return fmt.Sprint("/users/", user.ID) }

func followUser(reader, author sitetest.Caller) {
	reader.Put(profilePath(author)+"/follow", nil).Want(http.StatusNoContent)
}

func postContents(posts []feed.Post) []string {
	contents := []string{}
	for _, post := range posts {
		contents = append(contents, post.Content)
	}
	return contents
}

func readTimeline(reader sitetest.Caller, path string) []string {
	return postContents(sitetest.Decode[feed.Page](reader.Get(path)).Posts)
}

func TestPostsAreReadInTimelinesAndDeleted(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ada, bo := site.User("ada"), site.User("波")
		testkit.Equal(t, "an empty timeline", string(ada.Get("/timelines/home").Body), `{"posts":[]}`)
		first, second := publishPost(ada, "one"), publishPost(bo, "<b>two</b>")
		third := publishPost(ada.WithKey("k"), "three")
		testkit.Equal(t, "a repeated request", publishPost(ada.WithKey("k"), "three"), third)
		testkit.Equal(t, "the author", []any{second.UserID, second.Username}, []any{bo.ID, "波"})
		testkit.Equal(t, "the post at its link", sitetest.Decode[feed.Post](site.Nobody.Get(postPath(second))), second)

		testkit.Equal(t, "public", readTimeline(site.Nobody, "/timelines/public"), []string{"three", "<b>two</b>", "one"})
		testkit.Equal(t, "a page", readTimeline(site.Nobody, "/timelines/public?before=3&limit=1"), []string{"<b>two</b>"})
		testkit.Equal(t, "before the largest id", len(readTimeline(ada, "/timelines/home?before=9223372036854775807")), 2)
		testkit.Equal(t, "a profile", readTimeline(site.Nobody, profilePath(ada)+"/posts"), []string{"three", "one"})
		followUser(bo, ada)
		testkit.Equal(t, "home", readTimeline(bo, "/timelines/home"), []string{"three", "<b>two</b>", "one"})

		for _, other := range []sitetest.Caller{bo, site.Guest()} {
			other.Delete(postPath(first)).WantError(http.StatusForbidden, "not_your_post")
		}
		ada.Delete(postPath(third)).Want(http.StatusNoContent)
		site.Nobody.Get(postPath(third)).WantError(http.StatusNotFound, "post_not_found")
		testkit.Equal(t, "a repeat after the deletion", publishPost(ada.WithKey("k"), "three").Content, "")
		testkit.Equal(t, "home", readTimeline(bo, "/timelines/home"), []string{"<b>two</b>", "one"})
		site.AssertRebuildMatches()
	})
}

func TestTheFeedRefusesBadRequests(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	ada := site.User("ada")
	escapedFamily := `\ud83d\udc68\u200d\ud83d\udc69\u200d\ud83d\udc67\u200d\ud83d\udc66`
	families := func(count int) []byte { return []byte(`{"content":"` + strings.Repeat(escapedFamily, count) + `"}`) }
	ada.Post("/posts", families(500)).Want(http.StatusCreated)

	ada.Post("/posts", families(501)).WantError(http.StatusUnprocessableEntity, "post_too_long")
	ada.Post("/posts", sitetest.Object{}).WantError(http.StatusUnprocessableEntity, "post_blank")
	ada.Post("/posts", sitetest.Object{"content": " \u200b\n"}).WantError(http.StatusUnprocessableEntity, "post_blank")
	ada.Post("/posts/1/reports", sitetest.Object{"reason": "dull"}).WantError(http.StatusUnprocessableEntity, "invalid_value")
	ada.Put(profilePath(ada)+"/follow", nil).WantError(http.StatusUnprocessableEntity, "cannot_follow_self")
	ada.Put("/users/99/follow", nil).WantError(http.StatusNotFound, "user_not_found")
	for _, path := range []string{"", "/posts", "/followers", "/following"} {
		ada.Get("/users/99"+path).WantError(http.StatusNotFound, "user_not_found")
	}
	for _, query := range []string{"limit=0", "limit=101", "before=-1", "before=x"} {
		ada.Get("/timelines/public?"+query).WantError(http.StatusUnprocessableEntity, "invalid_value")
	}
	site.Admin.Get("/audit?cursor=7").WantError(http.StatusUnprocessableEntity, "invalid_value")
	testkit.Equal(t, "posts", len(readTimeline(ada, "/timelines/public")), 1)
}

func TestProfilesSayWhoFollowsWhom(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ada, adam, bo := site.User("Ada"), site.User("madam"), site.User("bo")
		followUser(adam, ada)
		followUser(bo, ada)
		publishPost(ada, "hello")
		testkit.Equal(t, "the profile", sitetest.Decode[feed.Profile](bo.Get(profilePath(ada))),
			feed.Profile{Counts: feed.Counts{Posts: 1, Followers: 2}, FollowedByMe: true})

		people := func(path string) string {
			return fmt.Sprint(sitetest.Decode[struct {
				Users []struct{ Username string }
				Total int
			}](site.Nobody.Get(path)))
		}
		testkit.Equal(t, "followers", people(profilePath(ada)+"/followers"), "{[{bo} {madam}] 2}")
		testkit.Equal(t, "their second page", people(profilePath(ada)+"/followers?per_page=1&page=2"), "{[{madam}] 2}")
		testkit.Equal(t, "following", people(profilePath(ada)+"/following"), "{[] 0}")
		testkit.Equal(t, "a search", people("/users?q=ADA"), "{[{Ada} {madam}] 2}")
		site.Admin.Put(profilePath(adam)+"/suspension", nil).Want(http.StatusNoContent)
		testkit.Equal(t, "a search after a suspension", people("/users?q=ada"), "{[{Ada}] 1}")
	})
}
