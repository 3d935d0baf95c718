package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/outbox"
	"hubbub/internal/rush"
	"hubbub/server"
)

func TestARushClerksDay(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r := openRush(t, site, sitetest.Object{"entry": "accounts", "review": true}, "A1", "A2", "A3")
		ann, bob, cy := site.User("ann"), site.User("bob"), site.User("cyd")
		holds := []string{r.hold(ann, "A1"), r.hold(bob, "A2"), r.hold(cy, "A3")}
		testkit.Equal(t, "the first case", sitetest.Decode[rush.HoldRecord](r.office("/reviews/next", nil)).Name, "ann")
		r.office("/reviews/next", nil)
		ownCases := func() (names string) {
			for _, hold := range sitetest.Decode[struct{ Holds []rush.HoldRecord }](site.Admin.Get(r.path + "/reviews/mine")).Holds {
				names += hold.Name + " "
			}
			return names
		}
		testkit.Equal(t, "the cases taken", ownCases(), "ann bob ")
		site.Admin.Delete(r.path + "/reviews/1").Want(http.StatusNoContent)
		testkit.Equal(t, "the case kept", ownCases(), "bob ")
		site.Admin.Post(r.path+"/reviews", sitetest.Object{"hold_ids": []int{3}, "decision": "reject"}).WantError(422, "invalid_value")
		r.office("/reviews", sitetest.Object{"hold_ids": []int{3}, "decision": "reject", "reason": "No permit"})
		r.office("/reviews", sitetest.Object{"hold_ids": []int{1, 2}, "decision": "approve"})
		site.Admin.Post(r.path+"/reviews/next", nil).Want(http.StatusNoContent)
		testkit.Equal(t, "the cases left", ownCases(), "")
		testkit.Equal(t, "the reason", sitetest.Decode[rush.Standing](cy.Get(r.path+"/me")).Ended.Reason, "No permit")
		testkit.Equal(t, "the extension", string(r.office("/extensions", sitetest.Object{"seconds": 60}).Body), `{"extended":2,"revived":0}`)

		ann.Delete(r.path + holds[0]).Want(http.StatusNoContent)
		r.hold(cy, "A1")
		testkit.Equal(t, "outcomes", r.pay(holds[0], "PAY-1")+" "+r.pay(holds[1], "PAY-2"), "refund_due sold")
		site.Admin.Delete(r.path + holds[1]).Want(http.StatusNoContent)
		r.office("/holds/4/cancel", sitetest.Object{"reason": "Asked by phone"})
		var refunds []string
		for _, row := range r.export("refunds") {
			refunds = append(refunds, fmt.Sprint(row[:6]))
		}
		testkit.Equal(t, "refunds", refunds, []string{
			fmt.Sprintf("[PAY-1 1 A1 user:%d ann plate_gone]", ann.ID), fmt.Sprintf("[PAY-2 2 A2 user:%d bob sale_cancelled]", bob.ID),
		})

		var story []string
		for _, row := range r.export("history") {
			if row[3] == "2" {
				story = append(story, row[2]+":"+row[8])
			}
		}
		testkit.Equal(t, "the exported history of a hold", fmt.Sprint(story),
			"[hold.created: hold.approved: hold.extended: sale.completed:PAY-2 sale.cancelled:PAY-2 refund.due:PAY-2]")

		for query, want := range map[string]int{
			"/holds": 4, "/holds?state=cancelled": 2, "/holds?person=cyd": 2, "/holds?plate=a-1&person=ann": 1, "/holds?plate=Z9": 0,
			"/history?hold_id=2": 6, "/history?plate=A3": 2, "/refunds": 2,
		} {
			testkit.Equal(t, "the total of "+query, sitetest.Decode[struct{ Total int }](site.Admin.Get(r.path+query)).Total, want)
		}
		var sum rush.Point
		for _, point := range sitetest.Decode[rush.Activity](site.Admin.Get(r.path + "/activity")).Points {
			sum.Claims, sum.Sales, sum.Ended = sum.Claims+point.Claims, sum.Sales+point.Sales, sum.Ended+point.Ended
		}
		testkit.Equal(t, "activity", sum, rush.Point{Claims: 4, Sales: 1, Ended: 4})
		testkit.Equal(t, "the audit log", fmt.Sprint(sitetest.Decode[struct{ Entries []struct{ Action string } }](site.Admin.Get(r.path+"/audit")).Entries),
			"[{released} {released} {deposited} {deposited} {holds_extended} {reviewed} {reviewed} {case_returned} {case_taken} {case_taken} "+
				"{state_changed} {plates_imported} {created}]")
		site.AssertRebuildMatches()
	})
}

func TestARushWebhookGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		bodies := make(chan json.RawMessage, 10)
		payments := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path == "/wrong" {
				http.NotFound(w, request)
				return
			}
			bodies <- testkit.Must(io.ReadAll(request.Body))
		}))
		t.Cleanup(payments.Close)
		r, guest := openRush(t, site, sitetest.Object{"confirm": "holder"}, "A1"), site.Guest()
		site.Admin.Get(r.path+"/webhook").WantError(http.StatusNotFound, "no_webhook")
		site.Admin.Put(r.path+"/webhook", sitetest.Object{"url": payments.URL + "/wrong"}).Want(http.StatusOK)
		guest.Post(r.path+r.hold(guest, "A1")+"/confirm", nil).Want(http.StatusOK)
		testkit.Eventually(t, "the failure shows", func() bool { return sitetest.Decode[outbox.Status](site.Admin.Get(r.path+"/webhook")).Failure != nil })
		r.office("/webhook/retry", nil)
		site.Admin.Post(r.path+"/webhook/skip", sitetest.Object{"event_id": 2}).WantError(http.StatusConflict, "not_failing")

		site.Stop()
		r.Site = site.Peer()
		r.Admin.Put(r.path+"/webhook", sitetest.Object{"url": payments.URL}).Want(http.StatusOK)
		testkit.Eventually(t, "both are delivered", func() bool { return len(bodies) >= 2 })
		for _, want := range []string{"hold.created", "sale.completed"} {
			var event rush.Event
			testkit.Check(t, json.Unmarshal([]byte(r.conform(<-bodies, "HoldEvent")), &event))
			testkit.Equal(t, "the event", event.Type, want)
		}
		r.Admin.Delete(r.path + "/webhook").Want(http.StatusNoContent)
	})
}

func TestAnOpenPageKeepsItsPlaceInARushLine(t *testing.T) {
	t.Parallel()
	// A stall that could outlast the wait is an outage.
	site := sitetest.Start(t, testkit.BuiltIn(t), func(c *server.Config) { c.MinOutage = 2 * time.Second })
	r, stays, goes := openRush(t, site, sitetest.Object{"wait_seconds": 4}), site.Guest(), site.Guest()
	stays.Watch(client.WebSocket, r.topic+"/me", "").Next()
	position := func(who sitetest.Caller) string {
		return fmt.Sprint(sitetest.Decode[sitetest.Object](who.Get(r.path + "/me"))["position"])
	}
	stays.Post(r.path+"/draws", nil).Want(http.StatusAccepted)
	goes.Post(r.path+"/draws", nil).Want(http.StatusAccepted)
	testkit.Eventually(t, "the later wait lapses", func() bool { return position(goes) == "<nil>" })
	testkit.Equal(t, "the open page's position", position(stays), "1")
	stays.Delete(r.path + "/draws").Want(http.StatusNoContent)
	testkit.Equal(t, "after leaving", position(stays), "<nil>")
}
