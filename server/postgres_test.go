package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

func TestANodeFollowsItsAddressToAPromotedPostgreSQL(t *testing.T) {
	t.Parallel()
	var fates sync.WaitGroup // they mostly wait, so they run side by side however few the cores are
	defer fates.Wait()
	for fate, befall := range map[string]func(t *testing.T, site *sitetest.Site, old *daemon.Postgres, address *testkit.Proxy){
		"the old one comes back as a standby": func(t *testing.T, site *sitetest.Site, old *daemon.Postgres, _ *testkit.Proxy) {
			testkit.Check(t, old.Demote())
			testkit.Equal(t, "/readyz", readiness(t, site), "sql_unavailable")
		},
		"the old one is made read-only": func(t *testing.T, site *sitetest.Site, old *daemon.Postgres, _ *testkit.Proxy) {
			testkit.Check(t, old.Exec(t.Context(), `ALTER SYSTEM SET default_transaction_read_only = on`))
			testkit.Check(t, old.Exec(t.Context(), `SELECT pg_reload_conf()`))
			awaitReadiness(t, site, "sql_unavailable")
		},
		"the old one goes silent": func(_ *testing.T, _ *sitetest.Site, _ *daemon.Postgres, address *testkit.Proxy) {
			address.Silence()
		},
	} {
		fates.Go(func() {
			t.Run(fate, func(t *testing.T) {
				old, err := daemon.StartPostgres("fsync=off")
				testkit.Require(t, err)
				t.Cleanup(old.Close)
				database, address := testkit.Must(url.Parse(testkit.Must(old.NewDatabase(t.Context())))), testkit.NewProxy(t, daemon.Loopback(old.Port))
				database.Host = address.Addr
				site := sitetest.Start(t, store.Config{DatabaseURL: database.String(), RedisURL: testkit.Redis(t).URL()})
				author := site.User("author")
				publishPost(author, "Before")
				watcher := site.Nobody.Watch(client.WebSocket, "public", "")
				watcher.Next()
				standby := testkit.Must(old.StartStandby(old.Port))
				t.Cleanup(standby.Close)

				testkit.Check(t, standby.Promote(t.Context()))
				befall(t, site, old, address)
				address.Redirect(daemon.Loopback(standby.Port))
				moved := time.Now()
				testkit.Eventually(t, "a post is taken", func() bool {
					return author.WithKey("k").Post("/posts", sitetest.Object{"content": "After"}).Status == http.StatusCreated
				})
				awaitReadiness(t, site, "ready")
				// Letting each query on the old server time out would also recover, but much later.
				if took := time.Since(moved); took > 15*time.Second {
					t.Errorf("it recovered only after %v", took)
				} else {
					t.Log("it recovered after", took)
				}
				testkit.Equal(t, "the connection from before", nextPostEvents(t, watcher, 1), []string{"After"})
				testkit.Equal(t, "the posts", readTimeline(author, "/timelines/home"), []string{"After", "Before"})
				site.AssertRebuildMatches()
			})
		})
	}
}

func TestThreeBusyNodesShareTheTwentyConnectionsOfADefaultPgBouncer(t *testing.T) {
	t.Parallel()
	stores := testkit.Real(t)
	database := testkit.Must(url.Parse(stores.DatabaseURL))
	bouncer, err := daemon.StartPgBouncer(testkit.Must(strconv.Atoi(database.Port())))
	testkit.Require(t, err)
	t.Cleanup(bouncer.Close)
	database.Host = daemon.Loopback(bouncer.Port)
	stores.DatabaseURL = database.String()
	nodes := []*sitetest.Site{sitetest.Start(t, stores), sitetest.Start(t, stores), sitetest.Start(t, stores)}
	author := nodes[0].User("author")

	// Each node in turn comes to want more than its twelve readers, and never lets one be idle.
	busy, rest := context.WithCancel(t.Context())
	var reading sync.WaitGroup
	defer reading.Wait()
	defer rest()
	for i, node := range nodes {
		var served atomic.Int64
		for range 14 {
			reading.Go(func() {
				count := sync.OnceFunc(func() { served.Add(1) })
				for busy.Err() == nil {
					if node.Store.DB.Row(busy, `SELECT pg_sleep(0.05)`).Scan(new(any)) == nil {
						count()
					}
				}
			})
		}
		testkit.Eventually(t, fmt.Sprint("every reader is served on node ", i), func() bool { return served.Load() == 14 })
	}
	for i, node := range nodes {
		publishPost(author.At(node), fmt.Sprint("From ", i))
	}
	rest()
	for _, node := range nodes {
		awaitReadiness(t, node, "ready")
		testkit.Equal(t, "the posts", readTimeline(author.At(node), "/timelines/home"), []string{"From 2", "From 1", "From 0"})
	}
	nodes[0].AssertRebuildMatches()
}
