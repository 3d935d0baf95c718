package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/erasure"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// siteTables belong to no event. Each says what an erasure of an account does with it.
var siteTables = map[string]string{
	"users": "empties the row", "revoked_sessions": "deletes", "email_codes": "deletes",
	"posts": "deletes the text", "reports": "deletes the note", "follows": "deletes", "blocks": "deletes",
	"notifications": "deletes", "notifications_read": "deletes", "profile_counts": "brings to zero",

	"site": "", "site_history": "", "site_settings": "", "account_settings": "", "api_tokens": "", "candidate_ids": "",
	"outbox_mail_outage": "", "goose_db_version": "", "event_erasures": "", "erasures_to_repeat": "",
	// The ledger deletes from these two.
	"partitions": "", "entries": "removes reasons",
}

var (
	eventColumn  = regexp.MustCompile(`^(part|rush|contest_id|room|event|owner)$`)
	personColumn = regexp.MustCompile(`^(person|voter|caller|partner|author|browser|cast_by|user_id|liker|name|email|contact|subject|content|note|reason)$`)
	// These have no participant's name or words.
	impersonalColumns = []string{"candidates.name", "voids.reason"}
)

// A table that is added must be given to a kind's Erasure, or be listed above once erasure knows of it.
func TestNoTableIsLeftOutOfDeletionOrErasure(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	kinds, columns := site.Server.ErasureKinds(), site.Columns()
	for table := range siteTables {
		testkit.Equal(t, table+" exists", columns[table] != nil, true)
	}
	for table, names := range columns {
		owners := slices.DeleteFunc(slices.Clone(kinds), func(k erasure.Kind) bool { return !slices.Contains(k.Names(), table) })
		erased, isTheSites := siteTables[table]
		if len(owners) == 0 && !isTheSites {
			t.Errorf("no deletion of an event removes rows of %s", table)
		}
		for _, name := range names {
			column := table + "." + name
			switch {
			case isTheSites && eventColumn.MatchString(name) && !slices.Contains([]string{"entries", "event_erasures", "erasures_to_repeat"}, table):
				t.Errorf("%s names an event, whose deletion leaves it", column)
			case isTheSites && erased == "" && (name == "user_id" || name == "person"):
				t.Errorf("%s names a person, whose erasure leaves it", column)
			case personColumn.MatchString(name) && !slices.Contains(impersonalColumns, column):
				for _, k := range owners {
					if !k.Covers(table, name) {
						t.Errorf("erasing a %s's people leaves %s", k.Name, column)
					}
				}
			}
		}
	}
}

func TestADeletedEventLeavesNoRowOrKey(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p, r := s.markedEvents()
		p.submit(s.Guest(), object{"contact": "zq9ann@example.org", "photo": smallPicture(40)}).Want(http.StatusCreated)
		s.Admin.Post(p.path+"/voids", object{"candidate_id": p.ids[0], "reason": "zq9ann"})
		lottery := openRush(t, s.Site, object{"start": "lottery", "opens_at": time.Now().Add(time.Hour)}, "L1")
		s.Guest().Post(lottery.path+"/tickets", object{"choices": []string{"L1"}}).Want(http.StatusCreated)
		paths := []string{p.path, r.path, lottery.path, s.markedRoom(s.Guest(), "zq9ann")}
		for _, path := range paths {
			s.Admin.Patch(path, object{"title": "Zq9ann’s event", "description": "By zq9ann"}).Want(http.StatusOK)
			s.Admin.Put(path+"/banner", smallPicture(300)).Want(http.StatusOK)
			s.Admin.Post(path+"/codes", object{"count": 2})
		}
		kept := s.setAside()
		s.wantFound("zq9ann", "contests.title", "rushes.title", "room_posts.name", "entries.data", "roster.name", "users.subject", "/rushes")

		peer := s.Peer()
		for _, path := range paths {
			peer.Nobody.Get(path).Want(http.StatusOK)
			watcher := peer.Nobody.Watch(client.SSE, strings.NewReplacer("/contests/", "contest:", "/rushes/", "rush:", "/rooms/", "room:").Replace(path), "")
			watcher.Next()
			s.Admin.Delete(path).WantError(http.StatusConflict, "confirmation_required")
			s.Admin.Delete(path+"?confirm=Another").WantError(http.StatusConflict, "confirmation_required")
			s.Nobody.Get(path).Want(http.StatusOK)
			for range 2 {
				s.Admin.WithKey("once").Delete(path + "?confirm=Zq9ann’s+event").Want(http.StatusNoContent)
			}
			s.Admin.Delete(path).WantError(http.StatusNotFound, "not_found")
			testkit.Equal(t, "a viewer", watcher.Next().Error.Code, "not_found")
			for route := range s.Server.Access() {
				method, target := withIDs(strings.Replace(route, "{id}", path[strings.LastIndex(path, "/")+1:], 1), "1")
				if strings.HasPrefix(target+"/", path+"/") {
					for _, who := range []sitetest.Caller{peer.Admin, peer.Guest()} {
						answer := who.Do(method, target, nil)
						// An arrival joins several reads, and leaves out those that are refused.
						isEmpty := strings.HasSuffix(target, "/arrival") && !strings.Contains(string(answer.Body), path)
						if answer.Status < 400 && !isEmpty || answer.Status >= 500 {
							t.Errorf("%s of a deleted event answers %d %s", route, answer.Status, answer.Body)
						}
					}
				}
			}
		}
		peer.Stop()
		s.cursors = nil
		s.wantGone("zq9ann")
		for _, kind := range s.Server.ErasureKinds() {
			testkit.Equal(t, "what names a "+kind.Name, s.Search(kind.Name+":"), nil)
			for _, table := range kind.Names() {
				if table != "payment_references" && table != "number_gaps" {
					testkit.Equal(t, "rows of "+table, s.count(table), 0)
				}
			}
		}
		testkit.Equal(t, "gaps within events", s.count(`number_gaps WHERE scope > 0`), 0)
		testkit.Equal(t, "deletions in the audit log", strings.Count(string(s.Admin.Get("/audit").Body), `"area":"deletions"`), len(paths))

		next := openRush(t, s.Site, nil, "A1")
		testkit.Equal(t, "its number is new", slices.Contains(paths, next.path), false)
		refusal := s.Admin.Post(next.path+next.hold(s.Guest(), "A1")+"/deposit", object{"reference": "bank-a1"}).WantError(http.StatusConflict, "reference_used")
		testkit.Contains(t, refusal.Message, "deleted")
		s.Admin.Delete(draftPoll(t, s.Site, object{}).path).Want(http.StatusNoContent)
		s.wantRestorable(kept)
	})
}

// A node may die after the first transaction. Any other then finds the mark, and finishes.
func TestAnInterruptedDeletionIsFinished(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := openPoll(t, site, object{"captcha": "none"})
		p.give(3, 2)
		site.Stop()
		kinds := site.Server.ErasureKinds()
		kind := kinds[slices.IndexFunc(kinds, func(k erasure.Kind) bool { return k.Name == "contest" })]
		testkit.Check(t, site.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Exec(t.Context(), `INSERT INTO event_erasures VALUES ('contest:1', TRUE, 'secret')`)
			return errors.Join(err, kind.Remove(t.Context(), tx, 1), ledger.DropWatermark(t.Context(), tx, kind.Partition(1)))
		}))
		testkit.Contains(t, strings.Join(site.Search("contest:1"), " "), "entries.part", "redis {contest:1}")
		site.Peer().Nobody.Get(p.path).WantError(http.StatusNotFound, "not_found")
		testkit.Eventually(t, "the rest goes", func() bool { return site.Search("contest:1") == nil })
		testkit.Equal(t, "ballots", site.Search("guest:"), nil)
	})
}

func TestVotesThatCrossADeletionEndCleanly(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p, other := openPoll(t, site, object{"captcha": "none"}), openPoll(t, site, object{"captcha": "none"})
		peer := site.Peer()
		const voters = 60
		for i, answer := range testkit.AtOnce(voters+1, func(i int) sitetest.Answer {
			if i == voters/2 {
				return site.Admin.Delete(p.path + "?confirm=Best+stall")
			}
			voter := peer.Guest()
			other.vote(voter, 0)
			return p.vote(voter, 0)
		}) {
			testkit.Equal(t, fmt.Sprint("answer ", i, ": ", answer.Status), slices.Contains([]int{201, 204, 404}, answer.Status), true)
		}
		testkit.Equal(t, "the other contest", other.counts()[0], voters)
		testkit.Equal(t, "what is left", site.Search(p.topic), nil)
		site.AssertRebuildMatches()
	})
}
