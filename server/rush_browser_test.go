package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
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

func TestALateDepositBuysABrowserNoSecondPlate(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.User("ada")
		r, shared := openRush(t, site, sitetest.Object{"hold_seconds": 1}, "A1", "A2"), newPhone(site)
		late := r.hold(shared.asGuest(), "A1")
		testkit.Eventually(t, "the hold expires", func() bool { return sitetest.Decode[rush.Standing](shared.Get(r.path+"/me")).Ended != nil })
		r.Admin.Patch(r.path, sitetest.Object{"hold_seconds": 900}).Want(http.StatusOK)
		r.hold(shared.logIn("ada"), "A2")
		revival := r.office("/extensions", sitetest.Object{"seconds": 60, "revive": true})
		testkit.Equal(t, "revived", sitetest.Decode[rush.Extended](revival).Revived, 0)
		paid := r.office(late+"/deposit", sitetest.Object{"reference": "LATE"})
		testkit.Equal(t, "the outcome", sitetest.Decode[sitetest.Object](paid)["outcome"], any("refund_due"))
	})
}

func TestAccountsAndRosterPeopleOnASharedPhoneEachGetAPlate(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.User("ada")
		site.User("bo")
		r, shared := openRush(t, site, sitetest.Object{"entry": "accounts"}, "A1", "A2"), newPhone(site)
		r.hold(shared.logIn("ada"), "A1")
		r.hold(shared.logIn("bo"), "A2")

		r = openRush(t, site, sitetest.Object{"entry": "roster"}, "A1", "A2")
		r.upload("/roster/import", "id,code", "1,CODE-ONE", "2,CODE-TWO").Want(http.StatusOK)
		shared.asGuest().Post(r.path+"/entries", sitetest.Object{"person": "1", "code": "CODE-ONE"}).Want(http.StatusOK)
		r.hold(shared.logIn("ada"), "A1")
		shared.Post(r.path+"/entries", sitetest.Object{"person": "2", "code": "CODE-TWO"}).Want(http.StatusOK)
		r.hold(shared.Caller, "A2")
		shared.Delete(r.path + "/entries/current").Want(http.StatusNoContent)
		r.wantStake(shared.Caller, "nothing")
		site.AssertRebuildMatches()
	})
}
