package server_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"hubbub/internal/account"
	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
	"hubbub/internal/store"
	"hubbub/server"
	"hubbub/server/httpx"
)

// everyDuty begins with none, for those who are limited only to events.
var everyDuty = append([]account.Duty{""}, account.Duties...)

func limitedToken(site *sitetest.Site, duty account.Duty, events ...string) sitetest.Caller {
	made := site.Admin.Post("/tokens", sitetest.Object{"name": "program", "role": "operator", "duty": duty, "events": events})
	return site.Nobody.As(sitetest.Decode[account.Token](made.Want(http.StatusCreated)).Secret)
}

func limitedPerson(site *sitetest.Site, name string, duty account.Duty, events ...string) sitetest.Caller {
	person := site.User(name)
	site.Admin.Patch(fmt.Sprint("/users/", person.ID), sitetest.Object{"role": "operator", "duty": duty, "events": events}).Want(http.StatusOK)
	return person
}

// eventsNumbered names one event of each kind.
func eventsNumbered(site *sitetest.Site, id string) (events []string) {
	for _, entry := range site.Server.Entrances() {
		if entry.Kind != "" {
			events = append(events, entry.Kind+":"+id)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(events)))
}

// makeEventsNumbered makes a draft of each kind, with an id above all that there are.
func makeEventsNumbered(t *testing.T, site *sitetest.Site, id int) []string {
	for kind, path := range map[string]string{"contest": "/contests", "rush": "/rushes", "room": "/rooms"} {
		testkit.Check(t, site.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
			return tx.ExecOne(t.Context(), `INSERT INTO number_gaps (counter, scope, floor, skipped) VALUES ($1, 0, $2, 0)`, kind, id-1)
		}))
		site.Admin.Post(path, sitetest.Object{"title": "A draft"}).Want(http.StatusCreated)
	}
	return eventsNumbered(site, fmt.Sprint(id))
}

// try uses a route or a topic with one id throughout, and gives its refusal and all that it said.
func try(t *testing.T, caller sitetest.Caller, entry server.Entrance, id string) (code, said string) {
	method, path := withIDs(entry.Name, id)
	if method != "TOPIC" {
		answer := caller.Do(method, path, nil)
		return answer.Code(), string(answer.Body)
	}
	stream := testkit.Must(caller.Client.Watch(t.Context(), client.WebSocket, path, ""))
	defer stream.Close()
	frame := testkit.Must(stream.Next())
	if frame.Error != nil {
		return frame.Error.Code, ""
	}
	return "", string(frame.Snapshot)
}

func TestEveryRouteAndTopicKeepsEveryDutyToItsRule(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), sitetest.NoRateLimits)
	unused := maps.Clone(server.DutyRules())
	for _, entry := range site.Server.Entrances() {
		if entry.Rules == nil {
			t.Errorf("%s has no line in duties.txt", entry.Name)
		}
		delete(unused, entry.RuleName)
	}
	testkit.Equal(t, "lines of duties.txt that name nothing", slices.Sorted(maps.Keys(unused)), nil)

	described := testkit.Must(sitetest.Description(t.Context(), site.Nobody.Client)).Paths.Find("/deposits").Post
	testkit.Equal(t, "the described duties", fmt.Sprint(described.Extensions["x-duties"]), "[deposits]")

	own, writes := makeEventsNumbered(t, site, 999), map[account.Duty][]string{}
	for _, duty := range everyDuty {
		callers := map[string]sitetest.Caller{"token": limitedToken(site, duty, own...), "person": limitedPerson(site, "x"+string(duty), duty, own...)}
		if duty != "" {
			callers["everywhere"] = limitedToken(site, duty)
		}
		for _, entry := range site.Server.Entrances() {
			if entry.Access != "operator" && entry.Access != "admin" {
				continue // the next test has these
			}
			rule := slices.Concat(entry.Rules, []httpx.Rule{{}})[0] // any other needs a query
			for name, caller := range callers {
				for _, id := range []string{"999", "998"} {
					inReach := name == "everywhere" || rule.AnyEvent || entry.Kind != "" && id == "999"
					want := entry.Access == "operator" && inReach && slices.Contains(rule.Duties, duty)
					code, _ := try(t, caller, entry, id)
					if code != "forbidden" != want {
						t.Errorf("%s with id %s answers %q to the %s of duty %q", entry.Name, id, code, name, duty)
					}
					if want && duty != "" && name == "everywhere" && id == "999" && !entry.IsRead() {
						writes[duty] = append(writes[duty], entry.Name)
					}
				}
			}
		}
	}

	// The table says who may use a route; this says what a duty may change at all.
	for duty, want := range map[account.Duty]string{account.Read: "", account.Moderate: `
DELETE /posts/{id}/reports
DELETE /rooms/{id}/posts/{post}/silence
DELETE /users/{id}/posts
DELETE /users/{id}/suspension
PATCH /contests/{id}/submissions/{submission}
PATCH /rooms/{id}/posts/{post}
POST /contests/{id}/submissions/reviews
POST /contests/{id}/submissions/{submission}/approve
POST /contests/{id}/submissions/{submission}/reject
POST /rooms/{id}/posts/{post}/approve
POST /rooms/{id}/posts/{post}/reject
PUT /rooms/{id}/posts/{post}/silence
PUT /users/{id}/suspension`, account.Review: `
DELETE /rushes/{id}/reviews/{hold}
PATCH /contests/{id}/submissions/{submission}
POST /contests/{id}/submissions/reviews
POST /contests/{id}/submissions/{submission}/approve
POST /contests/{id}/submissions/{submission}/reject
POST /rushes/{id}/reviews
POST /rushes/{id}/reviews/next`, account.Deposits: `
DELETE /rushes/{id}/holds/{hold}/deposit
PATCH /rushes/{id}/refunds/{deposit}
POST /deposits
POST /rushes/{id}/deposits/import
POST /rushes/{id}/deposits/{deposit}/accept
POST /rushes/{id}/deposits/{deposit}/refund
POST /rushes/{id}/holds/{hold}/deposit`,
	} {
		testkit.Equal(t, "the writes of "+string(duty), strings.Join(slices.Sorted(slices.Values(writes[duty])), "\n"), strings.TrimSpace(want))
	}
}

// rosterRush has a buyer whose second deposit is due back, and another person who waits for review.
func rosterRush(t *testing.T, site *sitetest.Site) testRush {
	r := draftRush(t, site, sitetest.Object{"entry": "roster", "review": true, "price": "500.00", "currency": "CNY"}, "A1", "A2", "A3")
	r.upload("/roster/import", "id,name,code", "ID-BUYER,Name-Buyer,CODE-BUYER", "ID-WAITER,Name-Waiter,CODE-WAITER").Want(http.StatusOK)
	r.office("/open", nil)
	for i, who := range []string{"BUYER", "WAITER"} {
		browser := site.Guest()
		testkit.Check(t, browser.Post(r.path+"/entries", sitetest.Object{"person": "ID-" + who, "code": "CODE-" + who}).Err())
		r.hold(browser, fmt.Sprint("A", i+1))
	}
	r.office("/reviews", sitetest.Object{"hold_ids": []int{1}, "decision": "approve"})
	for _, reference := range []string{"first", "second"} {
		r.office("/holds/1/deposit", sitetest.Object{"reference": r.topic + reference})
	}
	return r
}

func TestNoDutyReadsMoreThanItNeeds(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), sitetest.NoRateLimits)
	r := rosterRush(t, site)
	site.Admin.Put(r.path+"/webhook", sitetest.Object{"url": "http://127.0.0.1:1/HOOK-SECRET"}).Want(http.StatusOK)
	p := openPoll(t, site, sitetest.Object{"captcha": "none", "results": "hidden"})
	site.Guest().Post(p.path+"/votes", sitetest.Object{"candidate_id": p.ids[0]}).Want(http.StatusCreated)
	site.Admin.Post("/contests", sitetest.Object{"title": "DRAFT-TITLE"}).Want(http.StatusCreated)

	markers := []string{"ID-BUYER", "Name-Buyer", "ID-WAITER", "CODE-", "HOOK-SECRET", `"tallies":{"1":1`, `"votes":[1]`, "DRAFT-TITLE"}
	seenBy := func(caller sitetest.Caller) (seen []string) {
		all := string(caller.Get(r.path+"/holds?state=review").Body) + string(caller.Get(p.path+"/tallies?ids=1").Body)
		for _, entry := range site.Server.Entrances() {
			for _, id := range []string{"1", "2"} {
				if entry.IsRead() {
					_, said := try(t, caller, entry, id)
					all += said
				}
			}
		}
		return slices.DeleteFunc(slices.Clone(markers), func(marker string) bool { return !strings.Contains(all, marker) })
	}
	site.Admin.Post("/rooms", sitetest.Object{"title": "Questions"}).Want(http.StatusCreated)
	own, others := eventsNumbered(site, "1"), makeEventsNumbered(t, site, 9)
	testkit.Equal(t, "an admin", seenBy(site.Admin), markers)
	for duty, want := range map[account.Duty][]string{
		"":               markers[:7],
		account.Read:     {"ID-BUYER", "Name-Buyer", "ID-WAITER", `"tallies":{"1":1`, `"votes":[1]`},
		account.Review:   {"ID-WAITER"},
		account.Moderate: {},
		account.Deposits: {},
	} {
		testkit.Equal(t, "the duty "+string(duty), seenBy(limitedToken(site, duty, own...)), want)
		testkit.Equal(t, "elsewhere, the duty "+string(duty), seenBy(limitedPerson(site, "x"+string(duty), duty, others...)), []string{})
	}
}

func TestAPaymentSystemPaysInItsOwnRushAndLearnsNobodysName(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		own, other := rosterRush(t, site), rosterRush(t, site)
		bank := limitedToken(site, account.Deposits, own.topic)
		site.AssertRebuildMatches()
		deposit := func(r testRush, reference, amount string) sitetest.Answer {
			code := sitetest.Decode[rush.HoldRecord](site.Admin.Get(r.path + "/holds/2")).PaymentCode
			site.Admin.Post(r.path+"/reviews", sitetest.Object{"hold_ids": []int{2}, "decision": "approve"})
			testkit.Equal(t, "the code is found", bank.Get("/payment-codes/"+code).Status == http.StatusOK, r.path == own.path)
			return bank.Post("/deposits", sitetest.Object{"payment_code": code, "reference": reference, "amount": amount})
		}
		deposit(other, "elsewhere", "500.00").WantError(http.StatusForbidden, "forbidden")
		testkit.Equal(t, "the other hold", sitetest.Decode[rush.HoldRecord](site.Admin.Get(other.path+"/holds/2")).State, "held")

		deposit(own, "short", "400.00").WantError(http.StatusConflict, "wrong_amount")
		short := sitetest.Decode[struct{ Deposits []rush.DepositRecord }](bank.Get(own.path + "/deposits?status=wrong_amount")).Deposits[0]
		site.Admin.Post(other.path+"/holds/2/cancel", sitetest.Object{"reason": "Name-Waiter has no licence"}).Want(http.StatusOK)
		refund := sitetest.Decode[struct{ Refunds []rush.Refund }](bank.Get(own.path + "/refunds")).Refunds[0]
		for _, answer := range []sitetest.Answer{
			limitedToken(site, account.Deposits, other.topic).Get(other.path + "/holds/2").Want(http.StatusOK),
			bank.Post(fmt.Sprint(own.path, "/deposits/", short.ID, "/accept"), nil).Want(http.StatusOK),
			bank.Patch(fmt.Sprint(own.path, "/refunds/", refund.ID), sitetest.Object{"status": "paid"}).Want(http.StatusOK),
			bank.Post(own.path+"/deposits/import?dry_run=true", []byte("plate,reference\nA1,third\nA2,fourth")).Want(http.StatusOK),
			bank.Post(own.path+"/deposits/import?dry_run=true", []byte("plate,person,reference\nA1,a guess,third")),
		} {
			if said := string(answer.Body); strings.Contains(said, "ID-") || strings.Contains(said, "Name-") {
				t.Errorf("an answer names someone: %s", said)
			}
		}
	})
}

func TestAChangeOfDutyReachesOpenConnectionsOnEveryNode(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, draft := openRush(t, site, nil, "A1"), draftRush(t, site, nil)
		clerk := site.Staff("clerk", "operator").At(site.Peer())
		limit := func(change sitetest.Object) account.Scope {
			return sitetest.Decode[account.User](site.Admin.Patch(fmt.Sprint("/users/", clerk.ID), change).Want(http.StatusOK)).Scope
		}
		open := func(transport client.Transport, topic string) sitetest.Watcher {
			watcher := clerk.Watch(transport, topic, "")
			testkit.Equal(t, "the refusal of "+topic, watcher.Next().Error, nil)
			return watcher
		}
		ending := func(watcher sitetest.Watcher) string {
			for {
				if frame := watcher.Next(); frame.Error != nil {
					return frame.Error.Code
				}
			}
		}
		queue, preview := open(client.WebSocket, r.topic+"/console"), open(client.SSE, draft.topic)
		viewers, session := open(client.SSE, "viewers"), open(client.WebSocket, "session")

		limit(sitetest.Object{"duty": "review", "events": []string{r.topic, r.topic}})
		testkit.Equal(t, "what is outside it", []string{ending(preview), ending(viewers)}, []string{"forbidden", "forbidden"})
		testkit.Equal(t, "the page is told", string(session.Next().Snapshot), "{}")
		r.hold(site.Guest(), "A1")
		testkit.Equal(t, "the queue goes on", len(queue.Next().Events) > 0, true)
		site.AssertRebuildMatches()

		testkit.Equal(t, "the role alone", limit(sitetest.Object{"role": "operator"}), account.Scope{Events: []string{r.topic}, Duty: account.Review})
		testkit.Equal(t, "another duty", limit(sitetest.Object{"duty": "moderate"}), account.Scope{Events: []string{r.topic}, Duty: account.Moderate})
		testkit.Equal(t, "the queue", ending(queue), "forbidden")
		clerk.Post(r.path+"/reviews/next", nil).WantError(http.StatusForbidden, "forbidden")
		testkit.Equal(t, "null", limit(sitetest.Object{"duty": nil}), account.Scope{Events: []string{r.topic}})
		clerk.Post(r.path+"/pause", nil).Want(http.StatusOK)
		limit(sitetest.Object{"role": "member"})
		site.AssertRebuildMatches()
		clerk.Post(r.path+"/open", nil).WantError(http.StatusForbidden, "forbidden")
	})
}

func TestAnOpenSocketFollowsTheDutyThatItsOwnerHasByNow(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r := openRush(t, site, nil, "A1")
	clerk := limitedPerson(site, "clerk", account.Moderate, r.topic)
	socket, _, err := websocket.Dial(t.Context(), site.URL+"/api/v1/ws?token="+liveTokenOf(clerk), nil)
	testkit.Check(t, err)
	defer func() { _ = socket.CloseNow() }()
	mayFollow := func() bool {
		testkit.Check(t, wsjson.Write(t.Context(), socket, sitetest.Object{"op": "subscribe", "topic": r.topic + "/console"}))
		var frame client.Frame
		for frame.Topic == "" {
			testkit.Check(t, wsjson.Read(t.Context(), socket, &frame))
		}
		return frame.Error == nil
	}
	testkit.Equal(t, "as a moderator", mayFollow(), false)
	site.Admin.Patch(fmt.Sprint("/users/", clerk.ID), sitetest.Object{"duty": "review"}).Want(http.StatusOK)
	testkit.Equal(t, "as a clerk", mayFollow(), true)
}

func TestALimitThatMakesNoSenseIsRefused(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	clerk := fmt.Sprint("/users/", site.Staff("clerk", "operator").ID)
	draftRush(t, site, nil, "A1")
	for field, bodies := range map[string][]sitetest.Object{
		"role": {{"role": "admin", "duty": "read"}, {"role": "admin", "events": []string{"rush:1"}}},
		"duty": {{"duty": "everything"}, {"duty": []string{"read"}}},
		"events": {
			{"events": []string{}}, {"events": "rush:1"}, {"events": []string{"rush"}}, {"events": []string{"rushes:1"}}, {"events": []string{""}},
			{"events": []string{"rush:01"}}, {"events": []string{"rush:1,rush:2"}}, {"events": slices.Repeat([]string{"rush:1"}, 101)},
			{"events": []string{"rush:1", "rush:2"}}, {"events": []string{"contest:1"}},
		},
	} {
		for _, body := range bodies {
			testkit.Equal(t, fmt.Sprint(body), site.Admin.Patch(clerk, body).WantError(http.StatusUnprocessableEntity, "invalid_value").Field, field)
			body["name"] = "program"
			testkit.Equal(t, fmt.Sprint(body), site.Admin.Post("/tokens", body).WantError(http.StatusUnprocessableEntity, "invalid_value").Field, field)
		}
	}
}

func TestADeletedEventMayStayInALimitButNotJoinOne(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		kept, deleted := draftRush(t, site, nil, "A1"), draftRush(t, site, nil, "A1")
		both := sitetest.Object{"duty": "review", "events": []string{kept.topic, deleted.topic}}
		clerk := fmt.Sprint("/users/", limitedPerson(site, "clerk", account.Read, deleted.topic).ID)
		site.Admin.Delete(deleted.path).Want(http.StatusNoContent)

		changed := sitetest.Decode[account.User](site.Admin.Patch(clerk, both).Want(http.StatusOK))
		testkit.Equal(t, "the events", changed.Events, []string{kept.topic, deleted.topic})
		site.Admin.Patch(clerk, sitetest.Object{"events": []string{kept.topic}}).Want(http.StatusOK)
		refusal := site.Admin.Patch(clerk, both).WantError(http.StatusUnprocessableEntity, "invalid_value")
		testkit.Equal(t, "it names the event", strings.Contains(refusal.Message, deleted.topic+", which does not exist"), true)
	})
}
