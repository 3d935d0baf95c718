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
)

func resetLinkFor(site *sitetest.Site, user int64) string {
	link := sitetest.Decode[struct{ URL string }](site.Admin.Post(fmt.Sprintf("/users/%d/reset-link", user), nil))
	_, token, _ := strings.Cut(link.URL, "#")
	return token
}

func setupLinkOf(t *testing.T, site *sitetest.Site) string {
	return strings.TrimPrefix(testkit.Must(site.Server.SetupPath(t.Context())), "/setup#")
}

func checkLink(site *sitetest.Site, token string) sitetest.Answer {
	return site.Nobody.Post("/link-checks", sitetest.Object{"token": token})
}

func enteredBy(site *sitetest.Site, answer sitetest.Answer) sitetest.Caller {
	return site.Nobody.As(sitetest.Decode[client.Session](answer.Want(http.StatusCreated)).Token)
}

func TestALinkWhoseAnswerWasLostCanBeSentAgain(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ann := site.User("ann")
		for path, token := range map[string]string{"/setup": setupLinkOf(t, site), "/password/reset": resetLinkFor(site, ann.ID)} {
			body := sitetest.Object{"token": token, "password": "a newer password"}
			if path == "/setup" {
				body["username"] = "organiser"
			}
			checkLink(site, token).Want(http.StatusNoContent)
			var entered sitetest.Caller
			for _, try := range testkit.AtOnce(3, func(int) sitetest.Answer { return ann.WithKey("k").Post(path, body) }) {
				entered = enteredBy(site, try)
			}
			// Its cookie may have arrived, or not.
			for _, browser := range []sitetest.Caller{entered, site.Nobody} {
				enteredBy(site, browser.WithKey("k").Post(path, body)).Get("/timelines/home").Want(http.StatusOK)
			}
			checkLink(site, token).WantError(http.StatusForbidden, "link_spent")
			site.Nobody.WithKey("another").Post(path, body).WantError(http.StatusForbidden, "link_spent")
			body["password"] = "a stranger's guess"
			testkit.Equal(t, "the key with another password", site.Nobody.WithKey("k").Post(path, body).Code(), "idempotency_key_reused")
		}
		for _, token := range []string{"", "nonsense", site.Guest().Client.Token} {
			checkLink(site, token).WantError(http.StatusForbidden, "link_spent")
		}
		site.AssertRebuildMatches()
	})
}

func TestAWriteThatEndsItsOwnAccessCanBeSentAgain(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.Staff("keeper", "admin")
		leaving := site.Staff("leaving", "admin")
		token := sitetest.Decode[account.Token](site.Admin.Post("/tokens", sitetest.Object{"name": "Own", "role": "admin"}))
		change := sitetest.Object{"current_password": sitetest.Password, "password": "a newer password"}
		ann := site.User("ann")
		for _, write := range []struct {
			caller       sitetest.Caller
			method, path string
			body         any
			done, later  int
		}{
			{ann, http.MethodPut, "/password", change, http.StatusCreated, http.StatusUnauthorized},
			{site.User("bob"), http.MethodDelete, "/sessions", nil, http.StatusNoContent, http.StatusUnauthorized},
			{site.User("cy"), http.MethodDelete, "/sessions/current", nil, http.StatusNoContent, http.StatusUnauthorized},
			{site.Nobody.As(token.Secret), http.MethodDelete, fmt.Sprint("/tokens/", token.ID), nil, http.StatusNoContent, http.StatusUnauthorized},
			{leaving, http.MethodPatch, fmt.Sprint("/users/", leaving.ID), sitetest.Object{"role": "member"}, http.StatusOK, http.StatusForbidden},
		} {
			write.caller.WithKey("k").Do(write.method, write.path, write.body).Want(write.done)
			write.caller.WithKey("k").Do(write.method, write.path, write.body).Want(write.done)
			write.caller.WithKey("another").Do(write.method, write.path, write.body).Want(write.later)
			site.Nobody.WithKey("k").Do(write.method, write.path, write.body).Want(http.StatusUnauthorized)
		}
		enteredBy(site, ann.WithKey("k").Put("/password", change)).Get("/timelines/home").Want(http.StatusOK)
		change["password"] = "a stranger's guess"
		testkit.Equal(t, "the key with another password", ann.WithKey("k").Put("/password", change).Code(), "idempotency_key_reused")
		testkit.Equal(t, "the audit log names the revoked token",
			strings.Count(string(site.Admin.Get("/audit").Body), `"name":"Own"`), 2)
		site.AssertRebuildMatches()
	})
}
