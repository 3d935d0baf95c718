package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

// readiness is "ready", or the code with which /readyz refuses.
func readiness(t *testing.T, site *sitetest.Site) string {
	answer := serveDirectly(t.Context(), site, http.MethodGet, "/readyz", http.Header{})
	if answer.Code == http.StatusOK {
		return "ready"
	}
	var refusal struct{ Error struct{ Code string } }
	testkit.Check(t, json.Unmarshal(answer.Body.Bytes(), &refusal))
	return refusal.Error.Code
}

func awaitReadiness(t *testing.T, site *sitetest.Site, want string) {
	t.Helper()
	testkit.Eventually(t, "/readyz says "+want, func() bool { return readiness(t, site) == want })
}

func limitMemory(t *testing.T, server redis.Cmdable, bytes string) {
	t.Helper()
	testkit.Check(t, server.ConfigSet(t.Context(), "maxmemory", bytes).Err())
}

func TestAFullRedisStopsWritesAndNoRead(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.Real(t))
	reader, author := site.Staff("reader", "admin"), site.User("author")
	followUser(reader, author)
	publishPost(author, "Hello")
	contest, rush := openPoll(t, site, sitetest.Object{"captcha": "none"}), openRush(t, site, nil, "京A888", "京A999")
	contest.give(2, 1)
	rush.hold(reader, "京A888")

	// Every read that the API has, with the first of each thing.
	statuses := func(node *sitetest.Site) map[string]int {
		found := map[string]int{}
		for route := range site.Server.Access() {
			if path, isRead := strings.CutPrefix(route, "GET "); isRead && path != "/ws" && path != "/events" {
				parts := strings.Split(path, "/")
				for i, part := range parts {
					if strings.HasPrefix(part, "{") {
						parts[i] = "1"
					}
				}
				found[path] = reader.At(node).Get(strings.Join(parts, "/")).Status
			}
		}
		return found
	}
	limitMemory(t, site.Store.Redis, "1")
	testkit.Equal(t, "/readyz", readiness(t, site), "redis_unavailable")
	author.Post("/posts", sitetest.Object{"content": "Refused"}).WantError(http.StatusServiceUnavailable, "unavailable")

	newcomer := site.Peer()
	whileFull := statuses(newcomer)
	testkit.Equal(t, "home", readTimeline(reader, "/timelines/home"), []string{"Hello"})
	testkit.Equal(t, "tallies", contest.counts(), []int64{2, 1, 0})
	for _, topic := range []string{"public", "home", "session", "published", contest.topic, rush.topic, rush.topic + "/me", rush.topic + "/console"} {
		testkit.Equal(t, topic+" has a snapshot", reader.Watch(client.WebSocket, topic, "").Next().Snapshot != nil, true)
	}
	testkit.Eventually(t, "both nodes are counted", func() bool {
		return sitetest.Decode[struct{ Nodes int }](reader.Get("/viewers")).Nodes == 2
	})
	// An import goes to SQL, and its contest cannot be read until Redis has followed.
	contest.enter("name\nDi\n")
	testkit.Equal(t, "tallies after a rebuild", contest.counts(), []int64{2, 1, 0, 0})

	limitMemory(t, site.Store.Redis, "0")
	testkit.Equal(t, "/readyz", readiness(t, site), "ready")
	for path, want := range statuses(site) {
		if whileFull[path] != want {
			t.Errorf("%s gave %d while Redis was full, want %d", path, whileFull[path], want)
		}
	}
	publishPost(author, "Again")
	testkit.Equal(t, "home", readTimeline(reader, "/timelines/home"), []string{"Again", "Hello"})
	site.AssertRebuildMatches()
}

// A limit on the database itself leaves room on the disk, so only a write can find it.
func TestANodeIsNotReadyWhileItsDatabaseHasNoRoom(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		fill := `
			CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
			CREATE TRIGGER no_room BEFORE INSERT ON entries EXECUTE FUNCTION refuse()`
		free := `DROP TRIGGER no_room ON entries`
		if site.Store.DB.IsSQLite() {
			fill, free = `PRAGMA max_page_count = 1`, `PRAGMA max_page_count = 1000000`
		}
		run := func(statement string) {
			testkit.Check(t, site.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
				_, err := tx.Exec(t.Context(), statement)
				return err
			}))
		}
		author := site.User("author")
		awaitReadiness(t, site, "ready")

		run(fill)
		refused := postUntilRefused(t, author)
		awaitReadiness(t, site, "sql_unavailable")
		run(free)
		awaitReadiness(t, site, "ready")
		refused().Want(http.StatusCreated)
		site.AssertRebuildMatches()
	}, sitetest.NoRateLimits)
}

// postUntilRefused returns a way to send the refused post again.
func postUntilRefused(t *testing.T, author sitetest.Caller) (post func() sitetest.Answer) {
	t.Helper()
	sent := 0
	post = func() sitetest.Answer {
		return author.WithKey(fmt.Sprint(sent)).Post("/posts", sitetest.Object{"content": strings.Repeat("满", 140)})
	}
	testkit.Eventually(t, "a post is refused", func() bool {
		sent++
		return post().Code() == "unavailable"
	})
	return post
}
