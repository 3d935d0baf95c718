package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
	"hubbub/internal/store"
	"hubbub/server"
)

func TestAStoppedServerCostsNoPayerTheirPlate(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, ann, bob := openRush(t, site, sitetest.Object{"hold_seconds": 5}, "P1"), site.Guest(), site.Guest()
		hold := r.hold(ann, "P1")
		bob.Post(r.path+"/draws", nil).Want(http.StatusAccepted)
		site.Stop()
		time.Sleep(5 * time.Second)
		site.EmptyRedis()
		r.Site = site.Peer(func(c *server.Config) { c.MinOutage = 0 }) // the real one

		testkit.Equal(t, "Ann's deposit", r.pay(hold, "r"), "sold")
		outages := sitetest.Decode[struct{ Outages []rush.Outage }](r.Admin.Get(r.path + "/outages").Want(http.StatusOK)).Outages
		if len(outages) == 0 || outages[0].Seconds < 3 {
			t.Errorf("the outages are %+v", outages)
		}
		if history := string(r.Admin.Get(r.path + "/history.csv").Body); !strings.Contains(history, "hold.extended") {
			t.Errorf("the history is %s", history)
		}
		r.AssertRebuildMatches()
	})
}

func TestASuspendedWaiterIsDealtNoPlate(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, ann := openRush(t, site, nil, "P1"), site.Guest()
		hold := r.hold(ann, "P1")
		bob, cy, di := site.User("bob"), site.User("cyd"), site.User("dia")
		for _, waiter := range []sitetest.Caller{bob, cy, di} {
			waiter.Post(r.path+"/draws", nil).Want(http.StatusAccepted)
		}
		// As if a node had died just after committing this suspension.
		testkit.Check(t, site.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
			return tx.ExecOne(t.Context(), `UPDATE users SET suspended = TRUE WHERE id = $1`, cy.ID)
		}))
		testkit.Eventually(t, "it reaches the rush", func() bool {
			return testkit.Must(store.Value[int](site.Store.DB.Row(t.Context(), `SELECT count(*) FROM rush_bars`))) == 1
		})
		suspension := func(who sitetest.Caller) string { return fmt.Sprint("/users/", who.ID, "/suspension") }
		site.Admin.Put(suspension(di), nil).Want(http.StatusNoContent)
		site.Admin.Delete(suspension(di)).Want(http.StatusNoContent)
		site.Admin.Put(suspension(bob), nil).Want(http.StatusNoContent)
		ann.Delete(r.path + hold).Want(http.StatusNoContent)
		testkit.Equal(t, "the next holder", sitetest.Decode[rush.HoldRecord](site.Admin.Get(r.path+"/holds/2")).Name, "dia")
	})
}
