package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/go-redis/redis_rate/v10"

	"hubbub/internal/account"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/ledger"
	"hubbub/server"
	"hubbub/server/httpx"
)

func TestAnIdentityBuysItsAddressNoMoreGuestsOrAccounts(t *testing.T) {
	server.ShrinkAddressLimit(t, redis_rate.Limit{Rate: 1, Period: time.Hour, Burst: 2})
	site := sitetest.Start(t, testkit.BuiltIn(t))
	guest, member := site.Guest(), site.User("member")
	for _, caller := range []sitetest.Caller{site.Nobody, guest, member} {
		for _, path := range []string{"/guests", "/users", "/sessions"} {
			caller.Post(path, credentials("another", sitetest.Password)).WantError(http.StatusTooManyRequests, "rate_limited")
		}
	}
	member.Post("/posts", sitetest.Object{"content": "hello"}).Want(http.StatusCreated)
	site.Admin.Post("/guests", nil).Want(http.StatusCreated)
}

func TestAGuessThatWasNeverJudgedCostsNoTurn(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		for range 120 {
			testkit.Refused(t, site.Server.Guess(t.Context(), ledger.ErrOverloaded), ledger.ErrOverloaded)
		}
		testkit.Check(t, site.Server.Guess(t.Context(), nil))
		verdicts := testkit.AtOnce(20, func(int) error { return site.Server.Guess(t.Context(), account.ErrWrongPassword) })
		testkit.Equal(t, "wrong guesses that were judged", testkit.Count(verdicts, account.ErrWrongPassword), 10)
	})
}

func TestTheCheckListsTheFirstProblemsAndGoesPastABusyPartition(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	site.User("author").Post("/posts", sitetest.Object{"content": "hello"}).Want(http.StatusCreated)
	// This node never serves, so no reconciler mends what the test breaks.
	checker := testkit.Must(server.New(site.Store, server.Config{Patience: time.Second, Options: httpx.Options{Logger: testkit.Logger(t)}}))
	defer checker.Close()
	site.Stop()

	for i := range 60 {
		testkit.Check(t, site.Store.Redis.Set(t.Context(), site.Ledger.Keyspace("feed").Key(fmt.Sprint("stray:", i)), 1, 0).Err())
	}
	// Redis stays ahead of SQL, as it does under a stream of writes.
	testkit.Check(t, site.Store.Redis.HIncrBy(t.Context(), site.Ledger.Keyspace(account.Partition).Key("ledger:meta"), "seq", 1).Err())

	report := testkit.Must(checker.Check(t.Context(), true, func(int64, int64) {}))
	testkit.Equal(t, "found, listed and compared", []int{report.Found, len(report.Problems), report.Compared}, []int{60, 50, 1})
	testkit.Equal(t, "the first is listed", slices.Contains(report.Problems, `feed: stray:0: SQL has nothing, Redis has "1"`), true)
	testkit.Equal(t, "busy", report.Busy, []string{"accounts"})
}
