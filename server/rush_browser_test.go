package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/rush"
	"hubbub/internal/testkit"
	"hubbub/internal/testkit/sitetest"
)

// stake puts a standing in a few words.
func stake(s rush.Standing) string {
	words := "nothing"
	if s.Hold != nil {
		words = s.Hold.Plate
	} else if s.Position != nil {
		words = fmt.Sprint("#", *s.Position)
	}
	if s.Elsewhere {
		words += " elsewhere"
	}
	return words
}

func (r testRush) wantStake(who sitetest.Caller, want string) {
	r.t.Helper()
	testkit.Equal(r.t, "the standing", stake(sitetest.Decode[rush.Standing](who.Get(r.path+"/me"))), want)
}

func (r testRush) wantNoSecondPlate(who sitetest.Caller, query string) {
	r.t.Helper()
	who.Post(r.path+"/claims"+query, sitetest.Object{"plate": "A2"}).WantError(http.StatusConflict, "already_has_plate")
	who.Post(r.path+"/draws"+query, nil).WantError(http.StatusConflict, "already_has_plate")
}

func TestABrowserHasOnePlateLoggedInOrNot(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ada, _ := site.User("ada"), site.User("bo")
		r, shared := openRush(t, site, nil, "A1", "A2"), newPhone(site)
		hold := r.hold(shared.logIn("ada"), "A1")
		r.wantNoSecondPlate(shared.Caller, "?as=guest")
		r.wantNoSecondPlate(shared.logIn("bo"), "")
		shared.asGuest().Delete(r.path + "/entries/current").Want(http.StatusNoContent)
		site.AssertRebuildMatches()
		r.Admin.Patch(r.path, sitetest.Object{"title": "Rebuilt"}).Want(http.StatusOK)
		r.wantNoSecondPlate(shared.Caller, "")
		r.wantStake(shared.Caller, "A1 elsewhere")
		shared.Delete(r.path+hold).WantError(http.StatusForbidden, "not_holder")

		watcher := shared.Watch(client.SSE, r.topic+"/me", "")
		next := func() string {
			var standing rush.Standing
			testkit.Check(t, json.Unmarshal(watcher.Next().Snapshot, &standing))
			return stake(standing)
		}
		testkit.Equal(t, "the snapshot", next(), "A1 elsewhere")
		ada.Delete(r.path + hold).Want(http.StatusNoContent)
		testkit.Equal(t, "once the account has given it up", next(), "nothing")

		hold = r.hold(shared.Caller, "A1")
		r.wantNoSecondPlate(shared.logIn("bo"), "")
		r.wantStake(shared.Caller, "A1")
		shared.Delete(r.path + hold).Want(http.StatusNoContent)
		site.AssertRebuildMatches()
	})
}

func TestABrowserHasOnePlaceInLine(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.User("ada")
		r, shared := openRush(t, site, nil, "A1"), newPhone(site)
		r.hold(site.Guest(), "A1")
		draw := func(who sitetest.Caller) {
			t.Helper()
			testkit.Equal(t, "the place", string(who.Post(r.path+"/draws", nil).Want(http.StatusAccepted).Body), `{"position":1}`)
		}
		draw(shared.asGuest())
		draw(shared.logIn("ada"))
		shared.Delete(r.path + "/draws").Want(http.StatusNoContent)
		r.wantStake(shared.Caller, "nothing")

		draw(shared.Caller)
		draw(shared.asGuest())
		r.wantStake(shared.Caller, "#1 elsewhere")
		shared.Delete(r.path+"/draws").WantError(http.StatusForbidden, "not_holder")
		site.AssertRebuildMatches()
	})
}
