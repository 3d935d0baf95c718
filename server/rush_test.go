package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/internal/captcha"
	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
)

// A testRush is a rush for guests, with no captcha unless its settings name one.
type testRush struct {
	*sitetest.Site
	t           *testing.T
	path, topic string
}

func draftRush(t *testing.T, site *sitetest.Site, settings sitetest.Object, plates ...string) testRush {
	t.Helper()
	body := sitetest.Object{"title": "Plates", "entry": "guests", "captcha": "none"}
	maps.Copy(body, settings)
	id := sitetest.Decode[rush.Rush](site.Admin.Post("/rushes", body).Want(http.StatusCreated)).ID
	r := testRush{Site: site, t: t, path: fmt.Sprint("/rushes/", id), topic: fmt.Sprint("rush:", id)}
	if len(plates) > 0 {
		r.upload("/plates/import?resell=true", append([]string{"plate"}, plates...)...).Want(http.StatusOK)
	}
	return r
}

func openRush(t *testing.T, site *sitetest.Site, settings sitetest.Object, plates ...string) testRush {
	t.Helper()
	r := draftRush(t, site, settings, plates...)
	r.office("/open", nil)
	return r
}

func (r testRush) upload(path string, lines ...string) sitetest.Answer {
	return r.Admin.Post(r.path+path, []byte(strings.Join(lines, "\n")))
}

func (r testRush) office(path string, body any) sitetest.Answer {
	r.t.Helper()
	return r.Admin.Post(r.path+path, body).Want(http.StatusOK)
}

func (r testRush) claim(who sitetest.Caller, plate string) sitetest.Answer {
	return who.Post(r.path+"/claims", sitetest.Object{"plate": plate})
}

// hold claims a plate, and gives the hold's path under the rush.
func (r testRush) hold(who sitetest.Caller, plate string) string {
	r.t.Helper()
	return fmt.Sprint("/holds/", sitetest.Decode[rush.Hold](r.claim(who, plate).Want(http.StatusCreated)).ID)
}

func (r testRush) pay(hold, reference string) string {
	r.t.Helper()
	return sitetest.Decode[map[string]string](r.office(hold+"/deposit", sitetest.Object{"reference": reference}))["outcome"]
}

func (r testRush) plates(query string) rush.PlatePage {
	r.t.Helper()
	return sitetest.Decode[rush.PlatePage](r.Admin.Get(r.path + "/plates?" + query))
}

// hear reads frames until an event has all the parts, and checks each against a schema of the API.
func (r testRush) hear(watcher sitetest.Watcher, schema string, parts ...string) client.Frame {
	r.t.Helper()
	for {
		frame := watcher.Next()
		testkit.Equal(r.t, "the frame's error", frame.Error, nil)
		for _, event := range frame.Events {
			r.conform(event, schema)
			if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(string(event), part) }) {
				return frame
			}
		}
	}
}

func (r testRush) conform(data json.RawMessage, schema string) string {
	r.t.Helper()
	var value any
	testkit.Check(r.t, json.Unmarshal(data, &value))
	document := testkit.Must(sitetest.Description(r.t.Context(), r.Nobody.Client))
	testkit.Check(r.t, document.Components.Schemas[schema].Value.VisitJSON(value))
	return string(data)
}

func TestARushFromItsDraftToItsSales(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		opens := time.Now().Add(time.Hour)
		r, ann, bob := draftRush(t, site, sitetest.Object{"opens_at": opens}, "京A12345", "京A888"), site.Guest(), site.Guest()
		for _, path := range []string{"", "/plates", "/me", "/captcha"} {
			ann.Get(r.path+path).WantError(http.StatusNotFound, "not_found")
		}
		testkit.Equal(t, "the public's list", string(ann.Get("/rushes").Body), `{"rushes":[],"total":0}`)
		testkit.Equal(t, "the draft's topic", ann.Watch(client.WebSocket, r.topic, "").Next().Error.Code, "not_found")
		r.conform(site.Admin.Watch(client.SSE, r.topic, "").Next().Snapshot, "RushBoard")

		r.office("/open", nil)
		r.claim(ann, "京A888").WantError(http.StatusConflict, "not_open")
		board, mine := site.Nobody.Watch(client.WebSocket, r.topic, ""), bob.Watch(client.SSE, r.topic+"/me", "")
		settings := testkit.Must(json.Marshal(sitetest.Decode[rush.Rush](site.Nobody.Get(r.path).Want(http.StatusOK)).Settings))
		testkit.Equal(t, "the board", r.conform(board.Next().Snapshot, "RushBoard"),
			`{"state":"scheduled","counts":{"free":2,"held":0,"sold":0},"plates":"ff","settings":`+string(settings)+`}`)
		site.Admin.Patch(r.path, sitetest.Object{"opens_at": nil}).Want(http.StatusOK)
		console := site.Admin.Watch(client.WebSocket, r.topic+"/console", "")
		r.conform(console.Next().Snapshot, "RushFigures")
		for _, watcher := range []*sitetest.Watcher{&board, &mine} {
			*watcher = bob.Watch(client.WebSocket, watcher.Next().Topic, "")
			watcher.Next()
		}

		first := r.hold(ann, "京a·888")
		r.hear(board, "RushBoardEvent", `{"type":"plates.changed","counts":{"free":1,"held":1,"sold":0},"free":[],"held":[2],"sold":[]}`)
		r.claim(bob, "京A888").WantError(http.StatusConflict, "plate_taken")
		r.claim(ann, "京A12345").WantError(http.StatusConflict, "already_has_plate")
		r.claim(site.Nobody, "京A12345").WantError(http.StatusUnauthorized, "unauthenticated")
		site.Guest().Post(r.path+"/draws", nil).Want(http.StatusCreated)
		testkit.Equal(t, "bob's draw", string(bob.Post(r.path+"/draws", nil).Want(http.StatusAccepted).Body), `{"position":1}`)
		r.hear(mine, "StandingEvent", `{"type":"position.changed","position":1}`)

		bob.Delete(r.path+first).WantError(http.StatusForbidden, "not_holder")
		ann.Delete(r.path + first).Want(http.StatusNoContent)
		r.hear(mine, "StandingEvent", `"hold.changed"`, `"plate":"京A888"`, `"state":"held"`)
		bobs := fmt.Sprint("/holds/", sitetest.Decode[rush.Standing](bob.Get(r.path+"/me")).Hold.ID)
		bob.Post(r.path+bobs+"/deposit", sitetest.Object{"reference": "x"}).WantError(http.StatusForbidden, "forbidden")
		testkit.Equal(t, "the outcome", r.pay(bobs, "PAY-1"), "sold")
		r.hear(mine, "StandingEvent", `"state":"sold","expires_at":null`)
		r.hear(console, "RushFigures", `"counts":{"free":0,"held":1,"sold":1},"waiting":0`)
		bob.Delete(r.path+bobs).WantError(http.StatusConflict, "sale_final")

		r.office("/close", nil)
		r.hear(board, "RushBoardEvent", `{"type":"state.changed","state":"closed"}`)
		testkit.Equal(t, "the console for a guest", ann.Watch(client.WebSocket, r.topic+"/console", "").Next().Error.Code, "forbidden")
		site.AssertRebuildMatches()
	})
}

func TestARushKeepsItsOpeningTimeHoweverOftenItIsSaved(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r := draftRush(t, site, sitetest.Object{"opens_at": "2099-05-01T10:00:00+08:00", "time_zone": "Asia/Shanghai"})
	for range 3 {
		site.Admin.Patch(r.path, sitetest.Decode[rush.Settings](site.Admin.Get(r.path))).Want(http.StatusOK)
	}
	saved := sitetest.Decode[sitetest.Object](site.Admin.Get(r.path))
	testkit.Equal(t, "the opening", fmt.Sprint(saved["opens_at"], " ", saved["time_zone"]), "2099-05-01T02:00:00Z Asia/Shanghai")
}

func TestARushOpensByPushAndEarlyClaimsGainAndCostNothing(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r, eager, neighbour := openRush(t, site, nil, "A1"), site.Guest(), site.Guest()
	r.office("/pause", nil)
	for range 100 {
		r.claim(eager, "A1").WantError(http.StatusConflict, "not_open")
	}
	site.Admin.Patch(r.path, sitetest.Object{"opens_at": time.Now().Add(2 * time.Second)}).Want(http.StatusOK)
	pages := make([]sitetest.Watcher, 500)
	for i := range pages {
		pages[i] = site.Nobody.Watch(client.WebSocket, r.topic, "")
	}
	for _, page := range pages {
		page.Next()
	}
	r.office("/open", nil)
	for _, page := range pages {
		r.hear(page, "RushBoardEvent", `"state":"open"`)
	}
	r.hold(neighbour, "A1")
}

func TestRushGuestsSolveACaptchaByDefault(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r, guest := openRush(t, site, sitetest.Object{"captcha": nil}, "A1"), site.Guest()
	r.claim(guest, "A1").WantError(http.StatusForbidden, "captcha_required")
	pow := sitetest.Decode[struct{ Challenge captcha.Pow }](guest.Get(r.path + "/captcha")).Challenge
	guest.Post(r.path+"/claims", sitetest.Object{"plate": "A1", "captcha": captcha.Solve(pow)}).Want(http.StatusCreated)
}

func TestPaymentInstructionsKeepTheirLines(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		const text = "窗口 3 \"Fees\"\n\thttps://pay.example/?a=1&b=2 💳"
		r := draftRush(t, site, sitetest.Object{"payment_instructions": strings.ReplaceAll(text+"\n", "\n", "\r\n")}, "A1")
		instructions := func(answer sitetest.Answer) string { return sitetest.Decode[rush.Rush](answer).PaymentInstructions }
		testkit.Equal(t, "as the rush opens", instructions(r.office("/open", nil)), text)
		longest := strings.Repeat("付", 1000)
		site.Admin.Patch(r.path, sitetest.Object{"payment_instructions": longest}).Want(http.StatusOK)
		testkit.Equal(t, "after a change", instructions(site.Nobody.Get(r.path)), longest)
	})
}

func TestWrongRushRequestsAreRefusedByName(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r, guest := openRush(t, site, nil, "1-12", "11-2"), site.Guest()
	for field, values := range map[string][]any{
		"title": {""}, "entry": {"all"}, "confirm": {"clerk"}, "hold_seconds": {0, 1e12, "9"}, "wait_seconds": {-1}, "review_seconds": {0},
		"premium_pattern":      {"(", strings.Repeat("8", 201), strings.Repeat("8{900}", 9)},
		"payment_instructions": {"a\x1bb", strings.Repeat("付", 1001)},
	} {
		for _, value := range values {
			testkit.Equal(t, "the field", site.Admin.Patch(r.path, sitetest.Object{field: value}).WantError(422, "invalid_value").Field, field)
		}
	}
	for _, query := range []string{"page=0", "per_page=1001", "state=gone", "tier=gold", "spread=2", "q=" + strings.Repeat("1", 2000)} {
		guest.Get(r.path+"/plates?"+query).WantError(http.StatusUnprocessableEntity, "invalid_value")
	}
	r.claim(guest, " ").WantError(http.StatusUnprocessableEntity, "invalid_value")
	r.claim(guest, "112").WantError(http.StatusUnprocessableEntity, "ambiguous_plate")
	r.claim(guest, "9").WantError(http.StatusNotFound, "unknown_plate")
	hold := r.hold(guest, "1 12")
	site.Admin.Post(r.path+hold+"/deposit", sitetest.Object{"reference": " "}).WantError(http.StatusUnprocessableEntity, "invalid_value")
	site.Admin.Post(r.path+"/holds/9/deposit", sitetest.Object{"reference": "x"}).WantError(http.StatusNotFound, "unknown_hold")
	site.Admin.Patch(r.path, sitetest.Object{"entry": "roster"}).WantError(http.StatusConflict, "entry_fixed")
	site.Admin.Delete(r.path+"/plates").WantError(http.StatusConflict, "not_draft")
	for _, path := range []string{"", "/plates", "/batches", "/holds", "/holds/1", "/holds.csv", "/history", "/activity", "/refunds", "/roster", "/audit"} {
		site.Admin.Get("/rushes/9"+path).WantError(http.StatusNotFound, "not_found")
	}
	guest.Post("/rushes/9/claims", sitetest.Object{"plate": "1"}).WantError(http.StatusNotFound, "not_found")
	guest.Post("/rushes/9/draws", nil).WantError(http.StatusNotFound, "not_found")
}
