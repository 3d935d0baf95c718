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
	"hubbub/internal/store"
)

func credentials(username, password string) sitetest.Object {
	return sitetest.Object{"username": username, "password": password}
}

func sessionFrom(answer sitetest.Answer) client.Session {
	return sitetest.Decode[client.Session](answer.Want(http.StatusCreated))
}

func logInAs(site *sitetest.Site, username, password string) sitetest.Caller {
	return site.Nobody.As(sessionFrom(site.Nobody.Post("/sessions", credentials(username, password))).Token)
}

// usernameOf is whom the site takes a caller for, or "" for no user.
func usernameOf(caller sitetest.Caller) string {
	return sitetest.Decode[struct{ User account.User }](caller.Get("/session")).User.Username
}

func TestUsernamesAreUniqueAfterFolding(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		for name, twin := range map[string]string{"Reader": "ｒｅａｄｅｒ", "Straße": "STRASSE", "café": "cafe\u0301", "读·者": " 读·者 ", "ΟΔΟΣ": "οδος"} {
			site.User(name)
			site.Nobody.Post("/users", credentials(twin, sitetest.Password)).WantError(http.StatusConflict, "username_taken")
			testkit.Equal(t, "who logged in", usernameOf(logInAs(site, twin, sitetest.Password)), name)
		}
		for _, name := range []string{"", " ", "·", "two words", "zero\u200bwidth", "tab\tbed", strings.Repeat("长", 65)} {
			site.Nobody.Post("/users", credentials(name, sitetest.Password)).WantError(http.StatusUnprocessableEntity, "invalid_username")
		}
		site.Nobody.Post("/users", credentials("brief", "1234567")).WantError(http.StatusUnprocessableEntity, "invalid_password")

		site.DeleteKeys(account.Partition, "user:username")
		site.Nobody.Post("/users", credentials("reader", sitetest.Password)).WantError(http.StatusConflict, "username_taken")
		site.DeleteKeys(account.Partition, "global:userid")
		testkit.Equal(t, "the next id", site.User("sixth").ID, 6)
		site.AssertRebuildMatches()
	})
}

func TestARepeatedSignUpChecksThePassword(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		keyed := site.Nobody.WithKey("once")
		first := sessionFrom(keyed.Post("/users", credentials("reader", sitetest.Password)))
		site.EmptyRedis()
		again := sessionFrom(keyed.Post("/users", credentials("reader", sitetest.Password)))
		testkit.Equal(t, "the user", again.User, first.User)
		testkit.Equal(t, "the new token's user", usernameOf(site.Nobody.As(again.Token)), "reader")
		keyed.Post("/users", credentials("reader", "another password")).WantError(http.StatusUnprocessableEntity, "idempotency_key_reused")
		keyed.Post("/users", credentials("writer", sitetest.Password)).WantError(http.StatusUnprocessableEntity, "idempotency_key_reused")
	})
}

func TestEndedSessionsStayEnded(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		phone, laptop := site.User("reader"), logInAs(site, "reader", sitetest.Password)
		phone.Delete("/sessions/current").Want(http.StatusNoContent)
		site.AssertRebuildMatches()
		for _, lose := range []func(){func() {}, site.EmptyRedis, func() { site.DeleteKeys(account.Partition, "user:userid:1") }} {
			lose()
			phone.Delete("/sessions/current").WantError(http.StatusUnauthorized, "unauthenticated")
			testkit.Equal(t, "the other session", usernameOf(laptop), "reader")
		}

		tablet := logInAs(site, "reader", sitetest.Password)
		change := sitetest.Object{"current_password": "not the password", "password": "a newer password"}
		laptop.Put("/password", change).WantError(http.StatusForbidden, "wrong_current_password")
		change["current_password"] = sitetest.Password
		renewed := site.Nobody.As(sessionFrom(laptop.Put("/password", change)).Token)
		testkit.Equal(t, "sessions", []string{usernameOf(laptop), usernameOf(tablet), usernameOf(renewed)}, []string{"", "", "reader"})
		site.Nobody.Post("/sessions", credentials("reader", sitetest.Password)).WantError(http.StatusUnauthorized, "wrong_password")
		site.Nobody.Post("/sessions", credentials("nobody", sitetest.Password)).WantError(http.StatusUnauthorized, "wrong_password")

		tablet = logInAs(site, "reader", "ａ newer password")
		renewed.Delete("/sessions").Want(http.StatusNoContent)
		testkit.Equal(t, "sessions", []string{usernameOf(tablet), usernameOf(renewed)}, []string{"", ""})
		site.AssertRebuildMatches()
	})
}

func TestTheSetupLinkMakesOneAdmin(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		token := strings.TrimPrefix(testkit.Must(site.Server.SetupPath(t.Context())), "/setup#")
		setUp := func(token, username string) sitetest.Answer {
			return site.Nobody.Post("/setup", sitetest.Object{"token": token, "username": username, "password": sitetest.Password})
		}
		setUp(site.Guest().Client.Token, "intruder").WantError(http.StatusForbidden, "link_spent")
		codes := testkit.AtOnce(3, func(i int) string { return setUp(token, fmt.Sprint("admin", i)).Code() })
		testkit.Equal(t, "refusals", strings.Join(codes, ""), "link_spentlink_spent")
		testkit.Equal(t, "the link afterwards", testkit.Must(site.Server.SetupPath(t.Context())), "")

		site.Admin.Patch("/users/1", sitetest.Object{"role": "member"}).WantError(http.StatusConflict, "last_admin")
		site.Staff("second", "admin").Patch("/users/1", sitetest.Object{"role": "member"}).Want(http.StatusOK)
		site.Admin.Patch("/users/9", sitetest.Object{"role": "member"}).WantError(http.StatusNotFound, "user_not_found")
		site.Admin.Patch("/users/1", sitetest.Object{"role": "king"}).WantError(http.StatusUnprocessableEntity, "invalid_value")
		site.AssertRebuildMatches()
	})
}

func TestAResetLinkWorksOnce(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		reader := site.User("reader")
		link := sitetest.Decode[struct{ URL string }](site.Admin.Post("/users/1/reset-link", nil)).URL
		reset := sitetest.Object{"token": strings.TrimPrefix(link, site.URL+"/reset#"), "password": "a newer password"}
		testkit.Equal(t, "the link's token as a session", usernameOf(site.Nobody.As(reset["token"].(string))), "")
		site.Nobody.Post("/password/reset", reset).Want(http.StatusCreated)
		site.Nobody.Post("/password/reset", reset).WantError(http.StatusForbidden, "link_spent")
		testkit.Equal(t, "sessions", []string{usernameOf(reader), usernameOf(logInAs(site, "reader", "a newer password"))}, []string{"", "reader"})
	})
}

func TestSuspensionNeedsAHigherRole(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		reader, moderator := site.User("reader"), site.Staff("moderator", "operator")
		moderator.Put("/users/2/suspension", nil).WantError(http.StatusForbidden, "outranked")
		moderator.Put("/users/1/suspension", sitetest.Object{"reason": "spam"}).Want(http.StatusNoContent)
		testkit.Equal(t, "the session", usernameOf(reader), "")
		site.Nobody.Post("/sessions", credentials("reader", sitetest.Password)).WantError(http.StatusForbidden, "suspended")
		site.Admin.Patch("/users/1", sitetest.Object{"role": "admin"}).WantError(http.StatusConflict, "still_suspended")

		listed := func(query string) (names []string) {
			for _, user := range sitetest.Decode[struct{ Users []account.User }](moderator.Get("/accounts?" + query)).Users {
				names = append(names, user.Username)
			}
			return names
		}
		testkit.Equal(t, "listings", [][]string{listed("suspended=true"), listed("role=operator"), listed("q=DER"), listed("q=%25"), listed("per_page=1&page=2")},
			[][]string{{"reader"}, {"moderator"}, {"moderator", "reader"}, nil, {"reader"}})
		site.AssertRebuildMatches()

		moderator.Delete("/users/1/suspension").Want(http.StatusNoContent)
		testkit.Equal(t, "sessions", []string{usernameOf(reader), usernameOf(logInAs(site, "reader", sitetest.Password))}, []string{"", "reader"})
	})
}

func TestOnlyAdminsMakeAccountsWhileSignUpIsClosed(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.Admin.Patch("/site", sitetest.Object{"signup_open": false}).Want(http.StatusOK)
		site.EmptyRedis()
		site.Nobody.Post("/users", credentials("reader", sitetest.Password)).WantError(http.StatusForbidden, "signup_closed")
		testkit.Equal(t, "signup_open", sitetest.Decode[sitetest.Object](site.Nobody.Get("/session"))["signup_open"], any(false))
		made := site.Admin.Post("/users", credentials("reader", sitetest.Password)).Want(http.StatusCreated)
		testkit.Equal(t, "the admin's new cookie", made.Header.Get("Set-Cookie"), "")
		site.Admin.Patch("/site", sitetest.Object{"signup_open": true}).Want(http.StatusOK)
		site.User("writer")
	})
}

func TestAPITokensAreRevocableAndNoSecretIsStoredInTheClear(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		create := func() account.Token {
			return sitetest.Decode[account.Token](site.Admin.WithKey("k").Post("/tokens", sitetest.Object{"name": "payment system"}))
		}
		token := create()
		testkit.Equal(t, "the repeat", create(), token)
		program := site.Nobody.As(token.Secret)
		site.DeleteKeys(account.Partition, "tokens")
		program.Get("/accounts").Want(http.StatusOK)
		program.Get("/tokens").WantError(http.StatusForbidden, "forbidden")
		site.AssertRebuildMatches()

		site.Nobody.WithKey("k").Post("/users", credentials("reader", sitetest.Password)).Want(http.StatusCreated)
		rows := func(query string) []string {
			return testkit.Must(store.All(t.Context(), site.Store.DB, store.Value[string], query))
		}
		stored := strings.Join(rows(`SELECT data FROM entries UNION ALL SELECT name || hash FROM api_tokens`), "") + string(site.Admin.Get("/tokens").Body)
		for _, secret := range append(rows(`SELECT auth_secret FROM users`), strings.Split(token.Secret, ".")[2], sitetest.Password, "argon2") {
			testkit.Equal(t, secret+" is stored or listed", strings.Contains(stored, secret), false)
		}

		site.Admin.Delete("/tokens/1").Want(http.StatusNoContent)
		site.Admin.Delete("/tokens/2").WantError(http.StatusNotFound, "token_not_found")
		program.Get("/accounts").WantError(http.StatusUnauthorized, "unauthenticated")
		site.AssertRebuildMatches()
	})
}

func TestGuessingIsThrottledAcrossNodesButLoggingInIsNot(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.User("reader")
		site.User("neighbour")
		for range 12 {
			logInAs(site, "reader", sitetest.Password)
		}
		nodes := []sitetest.Caller{site.Nobody, site.Peer().Nobody}
		codes := testkit.AtOnce(20, func(i int) string { return nodes[i%2].Post("/sessions", credentials("READER", "a wrong guess")).Code() })
		testkit.Equal(t, "guesses that were tried", strings.Count(strings.Join(codes, " "), "wrong_password"), 10)
		throttled := site.Nobody.Post("/sessions", credentials("reader", sitetest.Password))
		throttled.WantError(http.StatusTooManyRequests, "too_many_guesses")
		testkit.Equal(t, "it says when to retry", throttled.Header.Get("Retry-After") != "", true)
		logInAs(site, "neighbour", sitetest.Password)
	})
}
