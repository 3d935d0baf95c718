//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
	"hubbub/server"
)

func TestWritesStayLimitedWhileAClusterMasterIsSilent(t *testing.T) {
	t.Parallel()
	// The other shards go on serving, however long the test takes.
	fleet := testkit.Fleet(t, daemon.Cluster, daemon.Security{})
	for _, member := range fleet.Members {
		testkit.Check(t, member.Client.ConfigSet(t.Context(), "cluster-require-full-coverage", "no").Err())
	}
	site := sitetest.Start(t, store.Config{DataDir: t.TempDir(), RedisURL: fleet.URL()}, func(c *server.Config) { c.Patience = 8 * time.Second })
	masterOf := func(key string) *daemon.Member { return testkit.Must(fleet.MasterOf(t.Context(), key)) }

	// The silent master has the author's limit, and nothing else that a post needs.
	var author sitetest.Caller
	var silent *daemon.Member
	for i := 0; silent == nil || silent == masterOf("{feed}") || silent == masterOf("{accounts}"); i++ {
		author = site.User(fmt.Sprint("author", i))
		silent = masterOf(fmt.Sprint("rate:", site.Store.Prefix, "user:", author.ID))
	}
	bystander := site.User("bystander")
	publishPost(author, "Before")
	silent.Signal(syscall.SIGSTOP)
	defer silent.Signal(syscall.SIGCONT)

	answers := map[int]int{}
	testkit.Eventually(t, "a flood of posts is throttled", func() bool {
		for _, status := range testkit.AtOnce(50, func(int) int { return author.Post("/posts", sitetest.Object{"content": "Flood"}).Status }) {
			answers[status]++
		}
		return answers[http.StatusTooManyRequests] > 0
	})
	testkit.Equal(t, "posts were taken until then", answers[http.StatusCreated] > 0, true)
	publishPost(bystander, "Meanwhile")

	const allowedGuesses = 10
	owners := 0
	testkit.Eventually(t, "guesses that cannot be counted are turned away", func() bool {
		owners++
		guess, answers := sitetest.Object{"username": fmt.Sprint("owner", owners), "password": "a wrong password"}, map[int]int{}
		for _, status := range testkit.AtOnce(allowedGuesses+2, func(int) int { return site.Nobody.Post("/sessions", guess).Status }) {
			answers[status]++
		}
		testkit.Equal(t, "guesses judged past the limit", max(answers[http.StatusUnauthorized]-allowedGuesses, 0), 0)
		return answers[http.StatusUnauthorized] == 0 && answers[http.StatusServiceUnavailable] > 0
	})
}
