package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// wantTotals adds each text to a list's address, and checks how many rows that finds.
func wantTotals(t *testing.T, caller sitetest.Caller, path string, totals map[string]int) {
	t.Helper()
	for typed, want := range totals {
		got := sitetest.Decode[struct{ Total int }](caller.Get(path + url.QueryEscape(typed))).Total
		if got != want {
			t.Errorf("%s%s finds %d, want %d", path, typed, got, want)
		}
	}
}

func TestEverySearchForgivesTheSameThings(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		const name = "Søren.O'Brien-Weiß"
		soren := site.User(name)
		publishPost(soren, "hello")
		p := draftPoll(t, site, sitetest.Object{})
		p.enter("name\nAda\n" + name + "\n")
		open := openRush(t, site, nil, "A1", "A2")
		open.hold(soren, "A1")
		open.hold(site.Guest(), "A2")
		listed := draftRush(t, site, sitetest.Object{"entry": "roster"})
		listed.upload("/roster/import", "id,name", "1,Ada", "2,"+name).Want(http.StatusOK)

		for _, path := range []string{
			"/users?q=", "/accounts?q=", p.path + "/candidates?q=", p.path + "/candidates?all=true&sort=votes&q=",
			open.path + "/holds?person=", open.path + "/history?person=", listed.path + "/roster?q=",
		} {
			wantTotals(t, site.Admin, path, map[string]int{
				"O’Brien": 1, "weiss SOREN": 1, "ＯＢＲＩＥＮ": 1, "“Sören”": 1, "soren ada": 0, "%": 0, "'": 0, strings.Repeat("ab ", 60): 0,
			})
		}
		wantTotals(t, site.Admin, p.path+"/candidates?q=", map[string]int{"No. 2": 1, "#2": 1, "2 号": 1, "第２号": 1, "No. 2 O’Brien": 1, "No. 1 O’Brien": 0})
	})
}

func TestHoldsAndPlatesAreFoundByWhatTheirTablesShow(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r := openRush(t, site, nil, "京AB2234", "京AB223", "MÜ-AB 7", "12")
		r.hold(site.User("Bobby_Li"), "京AB2234")
		r.hold(site.Guest(), "京AB223")
		guest := sitetest.Decode[rush.HoldRecord](site.Admin.Get(r.path + "/holds/2")).Person
		shown := guest[len(guest)-6:]
		wantTotals(t, site.Admin, r.path+"/holds?person=", map[string]int{
			"Bobby": 1, "Guest " + shown: 1, "访客 " + shown: 1, strings.ToLower(shown): 1, guest: 1, "user:1": 1, "user:": 0, "user": 0,
		})
		wantTotals(t, site.Admin, r.path+"/holds?plate=", map[string]int{"AB22": 2, "京ab223": 1, "2234 京": 1, "ZZ": 0})
		wantTotals(t, site.Admin, r.path+"/history?hold_id=", map[string]int{"#2": 1, "2号": 1, "#3": 0})
		wantTotals(t, site.Nobody, r.path+"/plates?q=", map[string]int{"mu ab": 1, "No. 12": 1, "第12号": 1, "B 22": 2, "No. 13": 0})

		r = openRush(t, site, sitetest.Object{"entry": "roster"}, "A1")
		r.upload("/roster/import", "id,name,code", "AB22,Ann,CODE-ONE", "AB221,Bob Li,CODE-TWO").Want(http.StatusOK)
		bob := site.Guest()
		bob.Post(r.path+"/entries", sitetest.Object{"person": "AB221", "code": "CODE-TWO"}).Want(http.StatusOK)
		r.hold(bob, "A1")
		wantTotals(t, site.Admin, r.path+"/holds?person=", map[string]int{"li bob": 1, "b22": 1, "AB221": 1, "AB22": 0})
	})
}

func TestBallotsAreSelectedByWhatTheirTableShows(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := openPoll(t, site, sitetest.Object{"captcha": "none"})
		p.give(3)
		guest := sitetest.Decode[contest.BallotPage](site.Admin.Get(p.path + "/ballots")).Ballots[1]
		short, label := guest.Address[:8], guest.Voter[:len("guest:")+8]
		wantTotals(t, site.Admin, p.path+"/ballots?address=", map[string]int{short: 3, strings.ToUpper(short): 3, guest.Address: 3, short[:2]: 0})
		wantTotals(t, site.Admin, p.path+"/ballots?voter=", map[string]int{label: 1, strings.ToLower(label): 1, guest.Voter: 1, "guest:": 0, " ": 0})
		testkit.Equal(t, "bursts", len(sitetest.Decode[contest.BurstReport](site.Admin.Get(p.path+"/bursts?address="+short)).Addresses), 1)

		preview := sitetest.Decode[contest.VoidPreview](site.Admin.Post(p.path+"/voids?dry_run=true", sitetest.Object{"voter": label}))
		twin := contest.Vote{By: participant.Caller{ID: label + "TWIN"}, CandidateID: p.ids[0]}
		testkit.Must(contest.New(site.Ledger).Vote(t.Context(), ledger.Request{}, ledger.Partition(p.topic).Number(), twin))
		site.Admin.Post(p.path+"/voids", sitetest.Object{"voter": label, "reason": "x"}).WantError(http.StatusUnprocessableEntity, "ambiguous_label")
		void := sitetest.Decode[contest.Void](site.Admin.Post(p.path+"/voids", sitetest.Object{"voter": label, "last_id": preview.LastID, "reason": "x"}))
		testkit.Equal(t, "what was voided", []any{preview.Matched, void.Matched, void.Selection.Voter}, []any{int64(1), int64(1), guest.Voter})
		site.Admin.Delete(fmt.Sprint(p.path, "/voids/", void.ID)).Want(http.StatusOK)
		site.AssertRebuildMatches()
	})
}

func TestWhatTheFirstReleaseStoredIsFound(t *testing.T) {
	t.Parallel()
	stores := testkit.BuiltIn(t)
	testkit.Check(t, os.WriteFile(store.SQLitePath(stores.DataDir), unzipped("testdata/releases/0.1/hubbub.db.gz"), 0o600))
	site := sitetest.Start(t, stores)
	for path, typed := range map[string]string{
		"/accounts?q=": "RÉADER", "/contests/1/candidates?q=": "owl night", "/rushes/1/roster?q=": "0002 second", "/rushes/1/holds?person=": "fir",
	} {
		wantTotals(t, site.Admin, path, map[string]int{typed: 1})
	}
}
