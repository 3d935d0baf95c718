package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
	"hubbub/server"
	"hubbub/server/httpx"
)

func TestANodeRidesOutEitherStoreGoingDown(t *testing.T) {
	t.Parallel()
	cache := testkit.Redis(t)
	database, err := daemon.StartPostgres("fsync=off")
	testkit.Require(t, err)
	t.Cleanup(database.Close)
	site := sitetest.Start(t, store.Config{RedisURL: cache.URL(), DatabaseURL: testkit.Must(database.NewDatabase(t.Context()))})
	author := site.User("author")
	watchers := []sitetest.Watcher{author.Watch(client.WebSocket, "home", ""), site.Nobody.Watch(client.SSE, "public", "")}
	for _, watcher := range watchers {
		watcher.Next()
	}
	probe := func(path string) string {
		answer := serveDirectly(t.Context(), site, http.MethodGet, path, http.Header{})
		return fmt.Sprint(answer.Code, " ", answer.Body)
	}

	for code, outage := range map[string]struct {
		stop  func()
		start func() error
	}{"redis_unavailable": {func() { cache.Kill() }, cache.Start}, "sql_unavailable": {database.Crash, database.Start}} {
		outage.stop()
		post := func() sitetest.Answer { return author.WithKey(code).Post("/posts", sitetest.Object{"content": code}) }
		refused := post()
		refused.WantError(http.StatusServiceUnavailable, "unavailable")
		testkit.Equal(t, "Retry-After", refused.Header.Get("Retry-After"), "1")
		testkit.Equal(t, "/healthz", probe("/healthz"), "200 ok\n")
		if ready := probe("/readyz"); !strings.HasPrefix(ready, `503 {"error":{"code":"`+code) {
			t.Fatalf("/readyz says %s, want %s", ready, code)
		}

		testkit.Check(t, outage.start())
		testkit.Eventually(t, "the post is taken", func() bool { return post().Status == http.StatusCreated })
		testkit.Eventually(t, "the node is ready", func() bool { return probe("/readyz") == "200 ready\n" })
		for _, watcher := range watchers {
			events := watcher.Next().Events
			testkit.Equal(t, "the connection from before gets the post once", len(events) == 1 && bytes.Contains(events[0], []byte(code)), true)
		}
	}
}

func TestViewersAreCountedAcrossNodesAndPushed(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.Real(t))
	peer := site.Peer()
	console := site.Admin.Watch(client.WebSocket, "viewers", "")
	until := func(want string) {
		for string(console.Next().Snapshot) != want { // Next ends the test if it never comes
		}
	}
	site.Nobody.Watch(client.SSE, "public", "")
	leaver := peer.Nobody.Watch(client.WebSocket, "public", "")
	until(`{"nodes":2,"connections":3,"topics":{"public":2}}`)
	leaver.Close()
	until(`{"nodes":2,"connections":2,"topics":{"public":1}}`)
	peer.Stop()
	until(`{"nodes":1,"connections":2,"topics":{"public":1}}`)
}

func TestAStoppedNodeLeavesNoCountOfItsViewers(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		peer := site.Peer()
		reports := func() string {
			return fmt.Sprint(site.Store.Redis.HVals(t.Context(), site.Store.Prefix+"viewers").Val())
		}
		peer.Nobody.Watch(client.SSE, "public", "")
		testkit.Eventually(t, "the peer reports its viewer", func() bool { return strings.Contains(reports(), "public") })
		peer.Stop()
		testkit.Equal(t, "its report is left", strings.Contains(reports(), "public"), false)
	})
}

func TestAFullNodeSaysSo(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), func(c *server.Config) { c.MaxConnections = 1 })
	site.Nobody.Watch(client.SSE, "public", "").Next()
	for _, transport := range client.Transports {
		_, err := site.Nobody.Client.Watch(t.Context(), transport, "public", "")
		refusal, _ := errors.AsType[*client.Error](err)
		testkit.Equal(t, "the refusal", fmt.Sprint(refusal.Status, refusal.Code), "503too_many_connections")
	}

	site.Admin.Post("/contests", sitetest.Object{"title": "A vote"}).Want(http.StatusCreated)
	var uploads sync.WaitGroup
	var unfinished []*io.PipeWriter
	for range httpx.MaxSlowRequests {
		body, sending := io.Pipe()
		request := httptest.NewRequest(http.MethodPost, "/api/v1/contests/1/candidates/import", body)
		request.Header.Set("Authorization", "Bearer "+sitetest.AdminToken)
		request.RemoteAddr = "127.0.0.1:1"
		uploads.Go(func() { site.Server.ServeHTTP(httptest.NewRecorder(), request) })
		testkit.Must(sending.Write([]byte("name\n"))) // it returns once the handler is reading
		unfinished = append(unfinished, sending)
	}
	site.Admin.Get("/site/check").WantError(http.StatusServiceUnavailable, "overloaded")
	site.Staff("other", "admin").Get("/site/check").Want(http.StatusOK)
	for _, sending := range unfinished {
		sending.CloseWithError(io.ErrUnexpectedEOF)
	}
	uploads.Wait()
	site.Admin.Get("/site/check").Want(http.StatusOK)
}

func TestMetricsAndLogsTellWhatHappenedAndKeepSecrets(t *testing.T) {
	t.Parallel()
	var logged bytes.Buffer
	site := sitetest.Start(t, testkit.BuiltIn(t), func(c *server.Config) {
		c.Logger = slog.New(slog.NewJSONHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	author := site.User("author")
	watcher := site.Nobody.Watch(client.SSE, "public", "")
	watcher.Next()
	metricsHave := func(line string) bool {
		answer := httptest.NewRecorder()
		site.Server.Diagnostics().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		return strings.Contains(answer.Body.String(), line+"\n")
	}
	// The hub may read a post from SQL before pub/sub brings it. That counts as a gap, and has no lag.
	var posted sitetest.Answer
	posts := 0
	testkit.Eventually(t, "a post comes by pub/sub", func() bool {
		posted = author.Post("/posts?typed=hunter2", sitetest.Object{"content": "hello"}).Want(http.StatusCreated)
		posts++
		watcher.Next()
		return metricsHave(fmt.Sprint("hubbub_gaps_repaired_total ", posts-1))
	})
	site.Nobody.Get("/tokens").Want(http.StatusUnauthorized)

	for _, want := range []string{
		`hubbub_connections{transport="sse"} 1`, fmt.Sprint(`hubbub_commit_lag_seconds_count{kind="feed"} `, posts), `hubbub_delivery_lag_seconds_count 1`,
		`hubbub_rebuilds_total{cause="missing",kind="feed"} 1`, `hubbub_refusals_total{code="unauthenticated"} 1`,
	} {
		testkit.Eventually(t, "the metrics have "+want, func() bool { return metricsHave(want) })
	}
	for _, private := range []string{"/metrics", "/debug/pprof/"} {
		testkit.Equal(t, private+" on the public address", serveDirectly(t.Context(), site, http.MethodGet, private, http.Header{}).Code, http.StatusNotFound)
	}

	site.Stop()
	line := fmt.Sprintf(`"id":%q,"method":"POST","path":"/api/v1/posts","status":201`, posted.Header.Get("X-Request-Id"))
	testkit.Equal(t, "the log has "+line, strings.Contains(logged.String(), line), true)
	for _, secret := range []string{"hunter2", author.Client.Token, sitetest.Password} {
		testkit.Equal(t, "the log has "+secret, strings.Contains(logged.String(), secret), false)
	}
}
