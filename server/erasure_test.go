package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
	"hubbub/internal/store"
	"hubbub/server"
)

type object = sitetest.Object

func smallPicture(width int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 30)))
	return file.Bytes()
}

// A search looks for a marker wherever the site keeps or shows anything.
// Markers have a 9, which no random key in base32 has.
type search struct {
	*machine
	// cursors are from before the marker was planted, by topic.
	cursors map[string]string
}

func eachSearch(t *testing.T, test func(t *testing.T, s *search), configure ...func(*server.Config)) {
	eachMachine(t, func(t *testing.T, m *machine) { test(t, &search{m, map[string]string{}}) }, append(configure, sitetest.SignedLinks)...)
}

func (s *search) follow(topics ...string) {
	for _, topic := range topics {
		watcher := s.Admin.Watch(client.WebSocket, topic, "")
		s.cursors[topic] = watcher.Next().Cursor
		watcher.Close()
	}
}

// setAside restores the site from a backup of this moment, so that a second database has all of it.
func (s *search) setAside() (kept string) { return s.restore(s.backUp()) }

// shown gives the routes that an admin can read, and the topics, that show a marker.
func (s *search) shown(marker string) (places []string) {
	for route := range s.Server.Access() {
		for _, id := range []string{"1", "2"} {
			method, path := withIDs(route, id)
			if method != http.MethodGet || path == "/ws" || path == "/events" || path == "/site/check" || strings.HasSuffix(path, ".xlsx") || id == "2" && !strings.Contains(route, "{") {
				continue
			}
			if bytes.Contains(bytes.ToLower(s.Admin.Get(path).Body), []byte(marker)) {
				places = append(places, path)
			}
		}
	}
	for topic, cursor := range s.cursors {
		for _, from := range []string{cursor, ""} {
			watcher := s.Admin.Watch(client.WebSocket, topic, from)
			if frame := watcher.Next(); strings.Contains(strings.ToLower(fmt.Sprintf("%s %s", frame.Snapshot, frame.Events)), marker) {
				places = append(places, "topic "+topic)
			}
			watcher.Close()
		}
	}
	return places
}

// wantFound keeps the test honest: the marker must have reached these places first.
func (s *search) wantFound(marker string, places ...string) {
	s.t.Helper()
	s.AssertRebuildMatches() // Redis has been loaded
	found := slices.Concat(s.Search(marker), s.shown(marker))
	for _, place := range places {
		if !slices.Contains(found, place) {
			s.t.Errorf("%s was never in %s, but only in %v", marker, place, found)
		}
	}
	if !slices.ContainsFunc(testkit.SearchFolder(s.stores.DataDir, marker), func(file string) bool { return strings.Contains(file, "replaced") }) {
		s.t.Errorf("%s was never in a database that is set aside", marker)
	}
}

func (s *search) wantGone(marker string) {
	s.t.Helper()
	testkit.Equal(s.t, "where "+marker+" is kept", s.Search(marker), nil)
	testkit.Equal(s.t, "where "+marker+" is shown", s.shown(marker), nil)
	s.awaitFolderWithout(marker)
	s.AssertRebuildMatches()
}

func (s *search) awaitFolderWithout(marker string) {
	s.t.Helper()
	testkit.Eventually(s.t, marker+" leaves the folder", func() bool { return testkit.SearchFolder(s.stores.DataDir, marker) == nil })
}

// wantRestorable checks that the database which was set aside has stayed sound. It leaves the site on it.
func (s *search) wantRestorable(kept string) {
	s.restore(kept)
	s.AssertRebuildMatches()
}

func (s *search) logIn(username string) sitetest.Caller {
	session := sitetest.Decode[client.Session](s.Nobody.Post("/sessions", object{"username": username, "password": sitetest.Password}))
	user := s.Nobody.As(session.Token)
	user.ID = session.User.ID
	return user
}

// stalledHook keeps an event's webhook messages waiting.
func stalledHook(t *testing.T, site *sitetest.Site, path string) {
	setHook(t, site, path).answer.Store(http.StatusServiceUnavailable)
}

// troubleAndBuy has a person lose two holds, each for a reason, and buy a third plate. The rush has review.
func (r testRush) troubleAndBuy(who sitetest.Caller, reason string, plates ...string) {
	r.t.Helper()
	decide := func(hold, decision, reason string) {
		r.office("/reviews", object{"hold_ids": []int64{testkit.Must(parseHold(hold))}, "decision": decision, "reason": reason})
	}
	decide(r.hold(who, plates[0]), "reject", reason)
	r.Admin.Post(r.path+r.hold(who, plates[0])+"/cancel", object{"reason": reason}).Want(http.StatusOK)
	hold := r.hold(who, plates[0])
	decide(hold, "approve", "")
	r.pay(hold, "BANK-"+plates[0])
	r.pay(hold, "TWICE-"+plates[0])
}

// markedRoom has two of a person's posts, one of them shown and liked, and gives its path.
func (s *search) markedRoom(who sitetest.Caller, marker string) string {
	path := fmt.Sprint("/rooms/", idOf(s.Admin.Post("/rooms", object{"title": "Questions", "captcha": "none"})))
	s.Admin.Post(path+"/open", nil).Want(http.StatusOK)
	stalledHook(s.t, s.Site, path)
	who.Post(path+"/posts", object{"content": "Never shown, by " + marker, "name": marker}).Want(http.StatusCreated)
	shown := fmt.Sprint(path, "/posts/", idOf(who.Post(path+"/posts", object{"content": "Why?", "name": marker})))
	s.Admin.Post(shown+"/approve", nil).Want(http.StatusOK)
	who.Put(shown+"/like", nil).Want(http.StatusNoContent)
	return path
}

func parseHold(path string) (id int64, err error) {
	_, err = fmt.Sscanf(path, "/holds/%d", &id)
	return id, err
}

func (s *search) wantCounts(votes, sold int64) {
	s.t.Helper()
	total := sitetest.Decode[struct{ Total int64 }](s.Nobody.Get("/contests/1")).Total
	testkit.Equal(s.t, "votes and sales", []int64{total, sitetest.Decode[rush.Rush](s.Nobody.Get("/rushes/1")).Counts.Sold}, []int64{votes, sold})
	testkit.Equal(s.t, "refunds with their cause", int64(bytes.Count(s.Admin.Get("/rushes/1/refunds.csv").Body, []byte("paid_twice"))), sold)
}

func TestAnErasedMemberIsNowhere(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p := openPoll(t, s.Site, object{"captcha": "none", "voters": "accounts", "submissions": true})
		r := openRush(t, s.Site, object{"entry": "accounts", "review": true}, "A1", "A2")
		stalledHook(t, s.Site, r.path)
		ann, bob := s.User("Zq9Ann"), s.User("bob")
		user := fmt.Sprint("/users/", ann.ID)
		s.follow("public", "reports", p.topic+"/submissions", r.topic+"/console")

		picture := sitetest.Decode[object](ann.Post("/pictures", smallPicture(40)))["id"]
		ann.Post("/pictures", smallPicture(41)).Want(http.StatusCreated)
		own := idOf(ann.Post("/posts", object{"content": "I am zq9ann", "pictures": []object{{"id": picture, "alt": "zq9ann at home"}}}))
		bobs := fmt.Sprint("/posts/", idOf(bob.Post("/posts", object{"content": "Hello", "reply_to": own})))
		ann.Put(bobs+"/like", nil).Want(http.StatusNoContent)
		ann.Post(bobs+"/reports", object{"reason": "spam", "note": "says zq9ann"})
		bob.Post(fmt.Sprint("/posts/", own, "/reports"), object{"reason": "spam", "note": "quotes zq9ann"})
		ann.Put(fmt.Sprint("/users/", bob.ID, "/follow"), nil).Want(http.StatusNoContent)
		bob.Put(user+"/follow", nil).Want(http.StatusNoContent)
		s.User("cy").Put(user+"/block", nil).Want(http.StatusNoContent)
		p.vote(ann, 0).Want(http.StatusCreated)
		entry := idOf(p.submit(ann, object{"name": "zq9ann", "category": "zq9ann", "occupation": "zq9ann", "contact": "zq9ann@example.org", "photo": smallPicture(42)}))
		s.Admin.Post(fmt.Sprint(p.path, "/submissions/", entry, "/reject"), object{"reason": "Dear zq9ann"}).Want(http.StatusOK)
		p.submit(ann, object{"contact": "zq9ann again"}).Want(http.StatusCreated)
		r.troubleAndBuy(ann, "zq9ann has no licence", "A1")
		r.troubleAndBuy(bob, "bob has no licence", "A2")
		s.markedRoom(ann, "zq9ann")
		s.follow("room:1", "room:1/queue")
		s.Admin.Put(user+"/suspension", object{"reason": "zq9ann was rude"}).Want(http.StatusNoContent)
		s.Admin.Do(http.MethodDelete, user+"/suspension", object{"reason": "zq9ann is sorry"}).Want(http.StatusNoContent)
		kept := s.setAside()
		s.wantFound("zq9ann", "users.username", "users.search", "posts.content", "posts.pictures", "reports.note", "entries.data", "submissions.contact",
			"submissions.reason", "rush_holds.reason", "rush_events.reason", "outbox_messages.body", "redis {accounts}:user:username",
			"/audit", "/rushes/1/holds.csv", "/contests/1/voters", "topic public", "room_posts.name", "room_posts.content", "topic room:1")

		ann, bob = s.logIn("zq9ann").WithKey("once"), s.logIn("bob")
		download := ann.Get("/me/data").Want(http.StatusOK)
		testkit.Contains(t, string(download.Body), `"username": "Zq9Ann"`, "I am zq9ann", "zq9ann at home", "says zq9ann", "zq9ann@example.org",
			`"candidate": "Ada"`, "BANK-A1", "zq9ann has no licence", "Never shown, by zq9ann")
		testkit.Equal(t, "others in a download", bytes.Contains(download.Body, []byte("bob")) || bytes.Contains(download.Body, []byte("quotes")), false)

		bob.Delete(user).WantError(http.StatusForbidden, "forbidden")
		session := ann.Watch(client.WebSocket, "session", "")
		session.Next()
		ann.Delete(user).Want(http.StatusNoContent)
		ann.Delete(user).Want(http.StatusNoContent)
		testkit.Equal(t, "her live session", session.Next().Error.Code, "unauthenticated")
		ann.Get("/me/data").Want(http.StatusUnauthorized)
		s.Admin.Get(user).WantError(http.StatusNotFound, "user_not_found")
		s.wantGone("zq9ann")
		s.wantCounts(1, 2)
		testkit.Contains(t, strings.Join(s.Search("bob has no licence"), " "), "entries.data", "outbox_messages.body", "rush_holds.reason")
		for _, table := range []string{"images", "follows", "blocks", "likes", "notifications"} {
			testkit.Equal(t, table, s.count(table), 0)
		}
		testkit.Equal(t, "her name is free", s.User("zq9ann").ID > ann.ID, true)
		s.wantRestorable(kept)
	})
}

func (s *search) count(table string) int {
	return testkit.Must(store.Value[int](s.Store.DB.Row(s.t.Context(), `SELECT count(*) FROM `+table)))
}

func TestErasingOneselfBuysNoSecondVoteOrPlate(t *testing.T) {
	inbox := testkit.Mailpit(t)
	eachSearch(t, func(t *testing.T, s *search) {
		mailbox := fmt.Sprint("zq9mail", time.Now().UnixNano(), "@example.org")
		for way, logIn := range map[string]func() sitetest.Caller{
			"sso":   func() sitetest.Caller { return s.SSO("zq9sso-subject", "Zq9sso Name") },
			"email": func() sitetest.Caller { return s.Nobody.ByEmail(inbox, mailbox) },
		} {
			marker := map[string]string{"sso": "zq9sso", "email": "zq9mail"}[way]
			// They first come after the backup, so the two databases know them by different ids.
			backup := s.backUp()
			logIn()
			s.restore(backup)
			p := openPoll(t, s.Site, object{"captcha": "none", "voters": way})
			r := openRush(t, s.Site, object{"entry": way}, "A1", "A2")
			person := logIn()
			p.vote(person, 0).Want(http.StatusCreated)
			r.hold(person, "A1")
			s.wantFound(marker, "users.subject", "users.username")

			person.Delete(fmt.Sprint("/users/", person.ID)).Want(http.StatusNoContent)
			s.wantGone(marker)
			testkit.Check(t, s.Server.Tidy(t.Context(), time.Now().AddDate(1, 0, 0)))
			again := logIn()
			p.vote(again, 1).WantError(http.StatusConflict, "already_voted")
			r.claim(again, "A2").WantError(http.StatusConflict, "already_has_plate")
			s.AssertRebuildMatches()

			// Once no unfinished event knows them, nothing does.
			s.Admin.Delete(fmt.Sprint("/users/", again.ID)).Want(http.StatusNoContent)
			for _, path := range []string{p.path + "?confirm=Best+stall", r.path + "?confirm=Plates"} {
				s.Admin.Delete(path).Want(http.StatusNoContent)
			}
			testkit.Check(t, s.Server.Tidy(t.Context(), time.Now().Add(2*time.Minute)))
			testkit.Equal(t, "hashes", s.count(`users WHERE folded LIKE '`+way+` %'`), 0)
			stranger := logIn()
			testkit.Equal(t, "they are someone new", stranger.ID != again.ID, true)
			s.Admin.Delete(fmt.Sprint("/users/", stranger.ID)).Want(http.StatusNoContent)
			s.AssertRebuildMatches()
		}
	}, sitetest.MailTo(inbox))
}

func TestAnErasedWaiterIsDealtNoPlate(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r := openRush(t, site, object{"entry": "accounts"}, "A1")
	holder, erased, next := site.User("holder"), site.User("erased"), site.User("next")
	hold := r.hold(holder, "A1")
	for _, waiter := range []sitetest.Caller{erased, next} {
		waiter.Post(r.path+"/draws", nil).Want(http.StatusAccepted)
	}
	site.Admin.Delete(fmt.Sprint("/users/", erased.ID)).Want(http.StatusNoContent)
	holder.Delete(r.path + hold).Want(http.StatusNoContent)
	testkit.Eventually(t, "the next is dealt it", func() bool { return sitetest.Decode[rush.Standing](next.Get(r.path+"/me")).Hold != nil })
	site.AssertRebuildMatches()
}

const markedRoster = "person,name,email,code\nzq9ann-110101,Zq9ann Name,zq9ann@example.org,ZQ9ANNCODE\nzq9bob-110102,Zq9bob Name,zq9bob@example.org,ZQ9BOBCODE\nzq9cy-110103,Zq9cy,,"

// markedEvents has the marked roster vote and buy. Ann comes by the organiser's login, and Bob with his code.
func (s *search) markedEvents() (*poll, testRush) {
	p := draftPoll(s.t, s.Site, object{"captcha": "none", "voters": "roster", "submissions": true})
	p.enter("name\nAda\nBo\n")
	r := draftRush(s.t, s.Site, object{"entry": "roster", "review": true}, "A1", "A2", "A3")
	ann, bob := s.SSO("zq9ann-110101", "Zq9ann Name"), s.Guest()
	for _, path := range []string{p.path, r.path} {
		s.Admin.Post(path+"/roster/import", []byte(markedRoster)).Want(http.StatusOK)
		s.Admin.Post(path+"/open", nil).Want(http.StatusOK)
		s.Admin.Patch(path+"/roster/zq9ann-110101", object{"name": "Zq9ann Right", "reason": "zq9ann was misspelt"}).Want(http.StatusOK)
		bob.Post(path+"/entries", object{"person": "zq9bob-110102", "code": "ZQ9BOBCODE"}).Want(http.StatusOK)
		stalledHook(s.t, s.Site, path)
	}
	s.follow(r.topic+"/console", p.topic+"/results")
	p.vote(ann, 0).Want(http.StatusCreated)
	p.vote(bob, 1).Want(http.StatusCreated)
	r.troubleAndBuy(ann, "zq9ann has no licence", "A1")
	r.troubleAndBuy(bob, "zq9bob has no licence", "A2")
	testkit.Contains(s.t, string(bob.Get("/me/data").Body), "zq9bob-110102", "zq9bob@example.org", `"candidate": "Bo"`, "BANK-A2")
	return p, r
}

func TestAPersonErasedFromTheirRostersIsNowhere(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p, r := s.markedEvents()
		kept := s.setAside()
		s.wantFound("zq9ann", "roster.person", "roster.bare_id", "roster.name", "roster.email", "roster.code", "users.subject", "entries.data",
			"rush_events.reason", "outbox_messages.body", "/rushes/1/audit", "/rushes/1/history.csv", "/contests/1/voters.csv")

		for _, path := range []string{p.path, r.path} {
			erase := s.Admin.WithKey("once")
			erase.Delete(path + "/roster/ZQ9ANN-110101?erase=true").Want(http.StatusNoContent)
			erase.Delete(path + "/roster/ZQ9ANN-110101?erase=true").Want(http.StatusNoContent)
			s.Admin.Delete(path+"/roster/zq9ann-110101?erase=true").WantError(http.StatusNotFound, "unknown_person")
			s.Admin.Delete(path + "/roster/zq9cy-110103?erase=true").Want(http.StatusNoContent)
		}
		s.wantGone("zq9ann")
		s.wantCounts(2, 2)

		// The old sheet brings back the one who did nothing, but gives the other no second plate.
		again := s.Admin.Post(r.path+"/roster/import", []byte(markedRoster)).Want(http.StatusOK)
		testkit.Contains(t, string(again.Body), "erased_people")
		var listed []string
		for _, person := range sitetest.Decode[struct{ People []participant.RosterPerson }](s.Admin.Get(r.path + "/roster")).People {
			listed = append(listed, person.Person)
		}
		testkit.Equal(t, "the roster", listed, []string{"zq9bob-110102", "zq9cy-110103"})
		s.wantRestorable(kept)
	})
}

func TestAFinishedEventForgetsAllItsPeople(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p, r := s.markedEvents()
		p.submit(s.Guest(), object{"contact": "zq9guest@example.org", "photo": smallPicture(40)}).Want(http.StatusCreated)
		open := openPoll(t, s.Site, object{"captcha": "none"})
		sale := openRush(t, s.Site, object{"review": true}, "B1", "B2")
		member, visitor := s.User("member"), s.SSO("zq9visitor", "Zq9visitor")
		for i, person := range []sitetest.Caller{member, visitor} {
			open.vote(person, i).Want(http.StatusCreated)
			sale.troubleAndBuy(person, "zq9reason", fmt.Sprint("B", i+1))
		}
		titles := map[string]string{p.path: "Best+stall", r.path: "Plates", open.path: "best+stall", sale.path: "Plates"}
		questions := s.markedRoom(member, "zq9asker")
		titles[questions] = "Questions"
		s.Admin.Delete(p.path+"/people?confirm=Best+stall").WantError(http.StatusConflict, "not_finished")
		for path := range titles {
			s.Admin.Post(path+"/close", nil).Want(http.StatusOK)
		}
		kept := s.setAside()
		s.wantFound("zq9", "roster.name", "users.subject", "submissions.contact", "rush_holds.reason", "outbox_messages.body")
		results := func() string {
			return fmt.Sprintf("%s", [][]byte{s.Admin.Get(open.path + "/results.csv").Body, s.Nobody.Get(p.path + "/receipts.csv").Want(http.StatusOK).Body})
		}
		before := results()

		for path, title := range titles {
			s.Admin.Delete(path+"/people").WantError(http.StatusConflict, "confirmation_required")
			s.Admin.Delete(path + "/people?confirm=" + title).Want(http.StatusNoContent)
			s.Admin.Post(path+"/open", nil).WantError(http.StatusConflict, "people_erased")
		}
		for _, marker := range []string{"zq9ann", "zq9bob", "zq9cy", "zq9guest", "zq9visitor", "zq9reason", "zq9asker"} {
			testkit.Equal(t, marker, s.Search(marker), nil)
		}
		s.wantGone("zq9ann")
		s.wantCounts(2, 2)
		testkit.Contains(t, string(s.Nobody.Get(questions+"/posts").Body), `"content":"Why?"`, `"likes":1`)
		testkit.Equal(t, "results and receipts", results(), before)
		testkit.Equal(t, "what leads to a user", s.Search(`user:1`), nil)
		testkit.Equal(t, "the member's events", sitetest.Decode[struct{ Events []any }](s.logIn("member").Get("/me/data")).Events, []any{})
		testkit.Equal(t, "secrets of pseudonyms", s.count(`event_erasures WHERE secret <> ''`), 0)
		// SQLite's files may have been wiped between two of the erasures.
		s.awaitFolderWithout("zq9visitor")
		s.awaitFolderWithout("zq9guest")
		s.wantRestorable(kept)
	})
}

func TestAGuestsSubmissionIsErasedAlone(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p := openPoll(t, s.Site, object{"captcha": "none", "submissions": true})
		path := fmt.Sprint(p.path, "/submissions/", idOf(p.submit(s.Guest(), object{"contact": "zq9ann@example.org", "photo": smallPicture(40)})))
		s.Admin.Post(path+"/reject", object{"reason": "Dear zq9ann"}).Want(http.StatusOK)
		s.Admin.Post(path+"/approve", nil).Want(http.StatusOK)
		p.submit(s.Guest(), nil).Want(http.StatusCreated)
		s.setAside()
		s.wantFound("zq9ann", "submissions.contact", "entries.data", "/contests/1/submissions.csv")

		s.Admin.Delete(path).Want(http.StatusNoContent)
		s.Admin.Delete(path+"0").WantError(http.StatusNotFound, "unknown_submission")
		s.Admin.Post(path+"/approve", nil).WantError(http.StatusNotFound, "unknown_submission")
		s.wantGone("zq9ann")
		testkit.Equal(t, "the other contact, and the candidate's photo", []any{s.Search(privateContact), s.count("images")}, []any{[]string{"submissions.contact"}, 1})
	})
}

func TestADamagedDatabaseThatWasSetAsideGoesWithAnErasure(t *testing.T) {
	t.Parallel()
	config := testkit.BuiltIn(t)
	site := sitetest.Start(t, config)
	damaged := store.SQLitePath(config.DataDir) + ".replaced-20260101-120000.000"
	testkit.Check(t, os.WriteFile(damaged, bytes.Repeat([]byte("zq9ann"), 1000), 0o600))
	site.Admin.Delete(fmt.Sprint("/users/", site.User("zq9ann").ID)).Want(http.StatusNoContent)
	testkit.Eventually(t, "the name leaves the folder", func() bool { return testkit.SearchFolder(config.DataDir, "zq9ann") == nil })
}

func TestAnAccountIsRenamedAndTheLastAdminStays(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ann, admin := site.User("zq9ann"), site.Staff("root", "admin")
		ann.Post("/posts", object{"content": "Hello"}).Want(http.StatusCreated)
		ann.Put("/username", object{"username": "ROOT"}).WantError(http.StatusConflict, "username_taken")
		ann.Put("/username", object{"username": "a b"}).WantError(http.StatusUnprocessableEntity, "invalid_username")
		ann.Put("/username", object{"username": "Zq9Ann"}).Want(http.StatusOK)
		admin.Patch(fmt.Sprint("/users/", ann.ID), object{"username": "Anna"}).Want(http.StatusOK)
		testkit.Contains(t, string(ann.Get("/timelines/home").Body), `"username":"Anna"`)
		testkit.Equal(t, "the old name", site.Search("zq9ann"), nil)
		site.Nobody.Post("/sessions", object{"username": "anna", "password": sitetest.Password}).Want(http.StatusCreated)
		site.User("zq9ann")
		made := sitetest.Decode[client.Session](site.Admin.Post("/users", object{"username": "clerk", "password": sitetest.Password}))
		site.Nobody.As(made.Token).Put("/username", object{"username": "chief"}).WantError(http.StatusForbidden, "forbidden")

		own := fmt.Sprint("/users/", admin.ID)
		admin.Delete(own).WantError(http.StatusConflict, "last_admin")
		site.Staff("second", "admin")
		admin.Delete(own).Want(http.StatusNoContent)
		site.Admin.Patch(own, object{"role": "admin"}).WantError(http.StatusNotFound, "user_not_found")
		testkit.Contains(t, string(site.Admin.Get("/audit").Body), `"action":"user_erased"`, `"action":"renamed"`)
		site.AssertRebuildMatches()
	})
}
