package server_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

func (s *search) awaitRepeats() {
	testkit.Eventually(s.t, "the erasures are made again", func() bool {
		return s.count(`erasures_to_repeat`)+s.count(`users WHERE erasure = 'pending'`) == 0
	})
}

// rosterPoll is open, and has these people on its roster.
func (s *search) rosterPoll(people ...string) *poll {
	p := draftPoll(s.t, s.Site, object{"captcha": "none", "voters": "roster"})
	p.enter("name\nAda\nBo\n")
	s.Admin.Post(p.path+"/roster/import", []byte("person\n"+strings.Join(people, "\n"))).Want(http.StatusOK)
	s.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
	return p
}

func TestARestoreBringsNobodyBackWhoWasErased(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		ann := s.User("zq9ann")
		ann.Post("/posts", object{"content": "I am zq9ann"}).Want(http.StatusCreated)
		listed, finished, unfinished, deleted := s.rosterPoll("zq9bob", "stays-1"), s.rosterPoll("zq9cy"), s.rosterPoll("stays-2"), s.rosterPoll("stays-3")
		open := openPoll(t, s.Site, object{"captcha": "none", "submissions": true})
		submission := idOf(open.submit(s.Guest(), object{"contact": "zq9dee@example.org"}))
		s.Admin.Post(finished.path+"/close", nil).Want(http.StatusOK)
		backup := s.backUp()

		s.Admin.Post(unfinished.path+"/close", nil).Want(http.StatusOK)
		for _, path := range []string{
			fmt.Sprint("/users/", ann.ID), listed.path + "/roster/zq9bob?erase=true", fmt.Sprint(open.path, "/submissions/", submission),
			finished.path + "/people?confirm=Best+stall", unfinished.path + "/people?confirm=Best+stall", deleted.path,
		} {
			s.Admin.Delete(path).Want(http.StatusNoContent)
		}
		s.stop()
		testkit.Equal(t, "what is back", s.restoreStopped(backup).Undeleted, []string{"contest 4"})
		s.restoreStopped(backup) // no server has run in between
		s.start()
		s.Nobody.Post("/sessions", object{"username": "zq9ann", "password": sitetest.Password}).Want(http.StatusUnauthorized)
		s.awaitRepeats()
		for _, marker := range []string{"zq9ann", "zq9bob", "zq9cy", "zq9dee"} {
			s.wantGone(marker)
		}
		testkit.Equal(t, "the others", s.count(`roster WHERE person LIKE 'stays-%' AND NOT struck`), 3)
		s.Admin.Post(finished.path+"/open", nil).WantError(http.StatusConflict, "people_erased")
	})
}

func TestARestoreErasesNobodyWhoHasAnErasedPersonsNumber(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		p := s.rosterPoll("first")
		fork := s.backUp()
		addOnNewMachine := func(person string) (number int64) {
			s.stop()
			s.stores = emptied(t, s.stores)
			s.restoreStopped(fork)
			s.start()
			s.Admin.Post(p.path+"/roster/import", []byte("person\n"+person)).Want(http.StatusOK)
			return testkit.Must(store.Value[int64](s.Store.DB.Row(t.Context(), `SELECT max(number) FROM roster`)))
		}
		anns, other := addOnNewMachine("zq9ann"), s.backUp()
		testkit.Equal(t, "Bob's number", addOnNewMachine("zq9bob"), anns)

		s.Admin.Delete(p.path + "/roster/zq9bob?erase=true").Want(http.StatusNoContent)
		s.restore(other)
		s.awaitRepeats()
		testkit.Equal(t, "Ann is listed", s.count(`roster WHERE person = 'zq9ann' AND NOT struck`), 1)
	})
}

func emptied(t *testing.T, stores store.Config) store.Config {
	if stores.DataDir = t.TempDir(); stores.DatabaseURL != "" {
		stores.DatabaseURL = testkit.Database(t)
	}
	return stores
}

func TestAnErasureReachesTheFileThatACopyLeftUnlessThatIsStillTheSite(t *testing.T) {
	t.Parallel()
	original := &machine{t: t, stores: testkit.BuiltIn(t)}
	original.start()
	ann, bob, cy := original.User("zq9ann"), original.User("zq9bob"), original.User("zq9cy")
	original.stop()
	folder, database := original.stores.DataDir, testkit.Database(t)
	testkit.Must(store.CopyToPostgres(t.Context(), folder, database, func(string) store.Progress { return noProgress }))
	moved := sitetest.Start(t, store.Config{DataDir: folder, DatabaseURL: database})
	erase := func(user sitetest.Caller) {
		moved.Admin.Delete(fmt.Sprint("/users/", user.ID)).Want(http.StatusNoContent)
	}

	erase(ann)
	testkit.Equal(t, "files with her name", testkit.SearchFolder(folder, "zq9ann"), nil)
	original.start()
	erase(bob)
	original.User("newcomer")
	original.stop()
	erase(cy)
	original.start()
	for _, user := range []sitetest.Caller{bob, cy} {
		original.Admin.Get(fmt.Sprint("/users/", user.ID)).Want(http.StatusOK)
	}
}

func TestAPostgreSQLDatabaseThatIsNotOnlyHubbubsIsKeptAsADump(t *testing.T) {
	t.Parallel()
	m := &machine{t: t, stores: testkit.Real(t)}
	m.stores.DataDir = t.TempDir()
	m.start()
	backup, ann := m.backUp(), m.User("ann")
	testkit.Check(t, m.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Exec(t.Context(), `ALTER TABLE users ADD COLUMN badge TEXT`)
		return err
	}))
	kept := m.restore(backup)
	testkit.Equal(t, "the folder", testkit.Must(filepath.Glob(filepath.Join(m.stores.DataDir, "*"))), []string{kept})
	testkit.Contains(t, kept, "hubbub.dump")
	m.restore(kept)
	m.Admin.Get(fmt.Sprint("/users/", ann.ID)).Want(http.StatusOK)
}

func TestAWaitingWebhookLosesTheWordsOfAPostThatIsTakenDown(t *testing.T) {
	eachSearch(t, func(t *testing.T, s *search) {
		s.Admin.Post("/rooms", object{"title": "Questions", "captcha": "none"}).Want(http.StatusCreated)
		s.Admin.Post("/rooms/1/open", nil).Want(http.StatusOK)
		stalledHook(t, s.Site, "/rooms/1")
		show := func(author sitetest.Caller, text string) string {
			path := fmt.Sprint("/rooms/1/posts/", idOf(author.Post("/rooms/1/posts", object{"content": text, "name": text})))
			s.Admin.Post(path+"/approve", nil).Want(http.StatusOK)
			s.Admin.Patch(path, object{"pinned": true}).Want(http.StatusOK)
			return path
		}
		author := s.Guest()
		author.Delete(show(author, "zq9withdrawn")).Want(http.StatusNoContent)
		show(s.Guest(), "stays")
		s.Admin.Post(show(s.Guest(), "zq9rejected")+"/reject", object{"from": "shown"}).Want(http.StatusOK)

		quoting := func(text string) int { return s.count(`outbox_messages WHERE body LIKE '%` + text + `%'`) }
		testkit.Equal(t, "messages", []int{quoting("zq9"), quoting("stays"), quoting(`"content":""`)}, []int{0, 2, 4})
		s.wantGone("zq9withdrawn")
	})
}
