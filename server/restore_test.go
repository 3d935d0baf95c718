package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hubbub/internal/account"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
	"hubbub/server"
)

// A machine has a site's stores, and runs the site between restores.
type machine struct {
	*sitetest.Site
	t         *testing.T
	stores    store.Config
	configure []func(*server.Config)
}

func eachMachine(t *testing.T, test func(t *testing.T, m *machine), configure ...func(*server.Config)) {
	t.Parallel()
	testkit.EachConfig(t, func(t *testing.T, stores store.Config) {
		if stores.DataDir == "" {
			stores.DataDir = t.TempDir()
		}
		m := &machine{t: t, stores: stores, configure: append(slices.Clip(configure), sitetest.NoRateLimits)}
		m.start()
		test(t, m)
	})
}

func noProgress(int64, int64) {}

func (m *machine) onSQLite() bool { return m.stores.DatabaseURL == "" }

func (m *machine) start() { m.Site = sitetest.Start(m.t, m.stores, m.configure...) }

func (m *machine) stop() {
	m.Stop()
	testkit.Check(m.t, m.Store.Close())
}

func (m *machine) as(caller sitetest.Caller) sitetest.Caller { return caller.At(m.Site) }

func (m *machine) backUp() string {
	file := filepath.Join(m.t.TempDir(), "backup")
	if m.onSQLite() {
		testkit.Check(m.t, store.Backup(m.t.Context(), m.stores.DataDir, file, noProgress))
	} else {
		testkit.Check(m.t, store.BackupPostgres(m.t.Context(), m.stores.DatabaseURL, file, noProgress))
	}
	return file
}

// restore does as "hubbub restore", and returns the file that undoes it.
func (m *machine) restore(file string) string {
	m.stop()
	defer m.start()
	return m.restoreStopped(file).Kept
}

func (m *machine) restoreStopped(file string) store.Restored { return testkit.Must(m.tryRestore(file)) }

func (m *machine) tryRestore(file string) (store.Restored, error) {
	if m.onSQLite() {
		return store.Restore(m.t.Context(), m.stores.DataDir, file, noProgress)
	}
	return store.RestorePostgres(m.t.Context(), m.stores, file, noProgress)
}

// loadByHand stops the site, and puts a backup in place without Hubbub's help.
func (m *machine) loadByHand(file string, onNewMachine bool) {
	m.stop()
	if m.onSQLite() {
		if onNewMachine {
			m.stores.DataDir = m.t.TempDir()
		}
		testkit.Check(m.t, os.WriteFile(store.SQLitePath(m.stores.DataDir), testkit.Must(os.ReadFile(file)), 0o600))
		return
	}
	if onNewMachine {
		m.stores.DatabaseURL = testkit.Database(m.t)
	}
	load := exec.Command("pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname="+m.stores.DatabaseURL, file)
	if output, err := load.CombinedOutput(); err != nil {
		m.t.Fatalf("pg_restore: %v\n%s", err, output)
	}
}

func (m *machine) launch(kind string, settings sitetest.Object, sheet string) int64 {
	settings["title"], settings["captcha"] = "An event", "none"
	return testkit.Must(m.Admin.Client.Launch(m.t.Context(), kind, settings, []byte(sheet)))
}

func idOf(answer sitetest.Answer) int64 { return sitetest.Decode[struct{ ID int64 }](answer).ID }

// takeNumbers has every counter hand out a number, those of events in contest 1 and rush 1.
func (m *machine) takeNumbers(name string) map[string]int64 {
	user := m.User(name)
	taken := map[string]int64{
		"user":      user.ID,
		"post":      idOf(user.Post("/posts", sitetest.Object{"content": name})),
		"token":     idOf(m.Admin.Post("/tokens", sitetest.Object{"name": name})),
		"contest":   idOf(m.Admin.Post("/contests", sitetest.Object{"title": name})),
		"rush":      idOf(m.Admin.Post("/rushes", sitetest.Object{"title": name})),
		"candidate": idOf(m.Admin.Post("/contests/1/candidates", sitetest.Object{"name": name})),
		"code":      sitetest.Decode[struct{ First int64 }](m.Admin.Post("/contests/1/codes", sitetest.Object{"count": 1})).First,
	}
	// A member's ballot would be secret, and its number scrambled.
	m.Guest().Post("/contests/1/votes", sitetest.Object{"candidate_id": taken["candidate"]}).Want(http.StatusCreated)
	taken["ballot"] = sitetest.Decode[struct{ Ballots []struct{ ID int64 } }](m.Admin.Get("/contests/1/ballots")).Ballots[0].ID
	taken["void"] = idOf(m.Admin.Post("/contests/1/voids", sitetest.Object{"candidate_id": taken["candidate"], "reason": name}))
	testkit.Check(m.t, user.Post("/rushes/1/draws", nil).Err())
	event := sitetest.Decode[struct {
		Events []struct {
			ID   int64
			Hold int64 `json:"hold_id"`
		}
	}](m.Admin.Get("/rushes/1/history")).Events[0]
	taken["event"], taken["hold"] = event.ID, event.Hold
	return taken
}

func TestARestoreReusesNoNumber(t *testing.T) {
	eachMachine(t, func(t *testing.T, m *machine) {
		m.launch("contests", sitetest.Object{}, "name\nNoodles\n")
		m.launch("rushes", sitetest.Object{"entry": "accounts"}, "plate\nA1\nA2\nA3\nA4\n")
		early := m.backUp() // with no hold, ballot or post
		highest := m.takeNumbers("first")
		backup := m.backUp()
		goOn := func(name string) {
			for counter, number := range m.takeNumbers(name) {
				if number <= highest[counter] || number >= 1e8 {
					t.Errorf("%s: the %s has the number %d, after %d", name, counter, number, highest[counter])
				}
				highest[counter] = number
			}
			m.AssertRebuildMatches()
		}
		goOn("lost")
		lost := maps.Clone(highest)

		replaced := m.restore(backup)
		goOn("restored")
		m.Admin.Post(fmt.Sprintf("/rushes/1/holds/%d/deposit", lost["hold"]), sitetest.Object{"reference": "PAY-1"}).WantError(http.StatusNotFound, "unknown_hold")
		m.Admin.Put(fmt.Sprintf("/users/%d/suspension", lost["user"]), nil).WantError(http.StatusNotFound, "user_not_found")
		m.Admin.Delete(fmt.Sprint("/tokens/", lost["token"])).WantError(http.StatusNotFound, "token_not_found")
		m.assertListsCrossTheGap(highest)

		m.restore(replaced)
		goOn("undone")
		m.loadByHand(backup, true)
		m.start()
		goOn("elsewhere")
		m.loadByHand(early, false)
		m.start()
		m.Admin.Patch("/rushes/1", sitetest.Object{"entry": "guests"}).Want(http.StatusOK) // nobody has taken part
		goOn("early")

		fresh := m.launch("rushes", sitetest.Object{}, "plate\nB1\n")
		testkit.Check(t, m.User("newcomer").Post(fmt.Sprintf("/rushes/%d/draws", fresh), nil).Err())
		m.Admin.Post(fmt.Sprintf("/rushes/%d/holds/1/deposit", fresh), sitetest.Object{"reference": "PAY-1"}).Want(http.StatusOK)
		audit := string(m.Admin.Get(fmt.Sprintf("/rushes/%d/audit", fresh)).Body)
		testkit.Equal(t, "the audit log names the hold's plate", strings.Contains(audit, `"hold_plates":{"1":"B1"}`), true)
	})
}

// assertListsCrossTheGap expects one of each thing from before a restore, and one from after.
func (m *machine) assertListsCrossTheGap(newest map[string]int64) {
	for _, path := range []string{"/timelines/public", "/timelines/public?before=" + fmt.Sprint(newest["post"]+5)} {
		testkit.Equal(m.t, path, len(sitetest.Decode[struct{ Posts []any }](m.Nobody.Get(path)).Posts), 2)
	}
	for _, path := range []string{"/contests/1/ballots", "/contests/1/codes", "/rushes/1/history", "/rushes/1/holds"} {
		total := sitetest.Decode[struct{ Total int }](m.Admin.Get(path)).Total
		// The time that the site was down may add an extension to the history.
		testkit.Equal(m.t, path+" has both", total == 2 || total > 2 && strings.HasSuffix(path, "history"), true)
		testkit.Equal(m.t, "lines in the export of "+path, strings.Count(string(m.Admin.Get(path+".csv").Want(http.StatusOK).Body), "\n"), 1+total)
	}
	m.Guest().Post("/contests/1/votes", sitetest.Object{"candidate_id": 1}).Want(http.StatusCreated)
	testkit.Equal(m.t, "the contest's total", sitetest.Decode[struct{ Total int }](m.Nobody.Get("/contests/1")).Total, 1)
	testkit.Equal(m.t, "the recount matches", sitetest.Decode[struct{ Matches bool }](m.Admin.Get("/contests/1/recount")).Matches, true)
}

func TestWebhooksGoOnAcrossARestore(t *testing.T) {
	eachMachine(t, func(t *testing.T, m *machine) {
		received := make(chan int64, 100)
		receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			var event struct {
				ID   int64
				Type string
			}
			if json.NewDecoder(r.Body).Decode(&event) == nil && event.Type == "hold.created" {
				received <- event.ID
			}
		}))
		defer receiver.Close()
		m.launch("rushes", sitetest.Object{}, "plate\nA1\nA2\n")
		m.Admin.Put("/rushes/1/webhook", sitetest.Object{"url": receiver.URL}).Want(http.StatusOK)
		draw := func(name string) int64 {
			testkit.Check(t, m.User(name).Post("/rushes/1/draws", nil).Err())
			testkit.Eventually(t, "nothing is pending", func() bool {
				return sitetest.Decode[struct{ Pending int }](m.Admin.Get("/rushes/1/webhook")).Pending == 0
			})
			testkit.Equal(t, "events received", len(received), 1)
			return <-received
		}
		draw("first")
		backup := m.backUp()
		lost := draw("lost")
		m.restore(backup)
		testkit.Equal(t, "the next event has a new id", draw("later") > lost, true)
	})
}

func TestARestoreRevivesNoCredential(t *testing.T) {
	eachMachine(t, func(t *testing.T, m *machine) {
		ann, guest := m.User("ann"), m.Guest()
		token := sitetest.Decode[account.Token](m.Admin.Post("/tokens", sitetest.Object{"name": "Payments"}))
		program, links := m.Nobody.As(token.Secret), []string{resetLinkFor(m.Site, ann.ID), setupLinkOf(t, m.Site)}
		m.launch("rushes", sitetest.Object{"entry": "guests"}, "plate\nA1\n")
		guest.Post("/rushes/1/claims", sitetest.Object{"plate": "A1"}).Want(http.StatusCreated)
		backup := m.backUp()

		m.stop()
		m.start()
		testkit.Equal(t, "the user after a restart", usernameOf(m.as(ann)), "ann")

		m.loadByHand(backup, false)
		if !m.onSQLite() {
			noticed := testkit.AtOnce(3, func(int) bool {
				node := testkit.Must(store.Open(t.Context(), m.stores))
				defer node.Close()
				return node.FoundRestored
			})
			testkit.Equal(t, "nodes that noticed", len(slices.DeleteFunc(noticed, func(did bool) bool { return !did })), 1)
		}
		m.start()
		testkit.Equal(t, "the old session's user", usernameOf(m.as(ann)), "")
		m.as(program).Get("/accounts").Want(http.StatusUnauthorized)
		for _, link := range links {
			checkLink(m.Site, link).WantError(http.StatusForbidden, "link_spent")
		}
		checkLink(m.Site, setupLinkOf(t, m.Site)).Want(http.StatusNoContent)
		testkit.Equal(t, "the guest has the hold", strings.Contains(string(m.as(guest).Get("/rushes/1/me").Body), `"A1"`), true)
		testkit.Equal(t, "the token waits", sitetest.Decode[struct{ Tokens []account.Token }](m.Admin.Get("/tokens")).Tokens[0].Unconfirmed, true)
		for range 2 {
			m.Admin.Put(fmt.Sprintf("/tokens/%d/confirmation", token.ID), nil).Want(http.StatusNoContent)
		}
		ann = logInAs(m.Site, "ann", sitetest.Password)

		m.stop()
		m.start()
		m.as(program).Get("/accounts").Want(http.StatusOK)
		testkit.Equal(t, "the new session's user", usernameOf(m.as(ann)), "ann")
		testkit.Equal(t, "restores in the audit log", strings.Count(string(m.Admin.Get("/audit").Body), "site_restored"), 1)
		m.AssertRebuildMatches()
	})
}

func TestARestoreKeepsWhatTheReplacedDatabaseTookAway(t *testing.T) {
	eachMachine(t, func(t *testing.T, m *machine) {
		ann, spammer, clerk, climber := m.User("ann"), m.User("spammer"), m.Staff("clerk", "operator"), m.User("climber")
		token := idOf(m.Admin.Post("/tokens", sitetest.Object{"name": "Leaked"}))
		m.launch("rushes", sitetest.Object{"entry": "roster"}, "plate\nA1\n")
		m.Admin.Post("/rushes/1/roster/import", []byte("id,code\nP1,OLD-CODE\nP2,SAME-CODE\n")).Want(http.StatusOK)
		m.Admin.Put("/rushes/1/webhook", sitetest.Object{"url": "http://127.0.0.1:1/hook"}).Want(http.StatusOK)
		enter := func(caller sitetest.Caller, person, code string) error {
			return m.as(caller).Post("/rushes/1/entries", sitetest.Object{"person": person, "code": code}).Err()
		}
		thief, honest := m.Guest(), m.Guest()
		testkit.Check(t, enter(thief, "P1", "OLD-CODE"))
		testkit.Check(t, enter(honest, "P2", "SAME-CODE"))
		first := m.backUp()
		ann = enteredBy(m.Site, ann.Put("/password", sitetest.Object{"current_password": sitetest.Password, "password": "the second password"}))
		second := m.backUp()

		ann.Put("/password", sitetest.Object{"current_password": "the second password", "password": "the third password"}).Want(http.StatusCreated)
		m.Admin.Put(fmt.Sprintf("/users/%d/suspension", spammer.ID), nil).Want(http.StatusNoContent)
		m.Admin.Patch(fmt.Sprint("/users/", clerk.ID), sitetest.Object{"role": "member"}).Want(http.StatusOK)
		m.Admin.Patch(fmt.Sprint("/users/", climber.ID), sitetest.Object{"role": "admin"}).Want(http.StatusOK)
		m.Admin.Delete(fmt.Sprint("/tokens/", token)).Want(http.StatusNoContent)
		m.Admin.Post("/rushes/1/roster/import", []byte("id,code\nP1,NEW-CODE\n")).Want(http.StatusOK)
		type webhook struct{ Secret string }
		rotated := sitetest.Decode[webhook](m.Admin.Put("/rushes/1/webhook", sitetest.Object{"url": "http://127.0.0.1:1/hook", "new_secret": true}))

		m.restore(first)
		m.restore(second)
		logInAs(m.Site, "ann", "the third password")
		m.Nobody.Post("/sessions", credentials("spammer", sitetest.Password)).WantError(http.StatusForbidden, "suspended")
		for _, name := range []string{"clerk", "climber"} {
			logInAs(m.Site, name, sitetest.Password).Get("/accounts").Want(http.StatusForbidden)
		}
		m.Admin.Put(fmt.Sprintf("/tokens/%d/confirmation", token), nil).WantError(http.StatusNotFound, "token_not_found")
		testkit.Equal(t, "the webhook", sitetest.Decode[webhook](m.Admin.Get("/rushes/1/webhook")), rotated)
		type roster struct{ People []struct{ Entered bool } }
		testkit.Equal(t, "who is signed in", fmt.Sprint(sitetest.Decode[roster](m.Admin.Get("/rushes/1/roster")).People), "[{false} {true}]")
		testkit.Equal(t, "the old code is refused", enter(thief, "P1", "OLD-CODE") != nil, true)
		testkit.Check(t, enter(m.Guest(), "P1", "NEW-CODE"))
		m.AssertRebuildMatches()
	})
}

func TestACopyOfAStoppedSitesFileIsNoticedWhenItIsPutBack(t *testing.T) {
	t.Parallel()
	m := &machine{t: t, stores: testkit.BuiltIn(t)}
	m.start()
	ann, copied := m.User("ann"), filepath.Join(t.TempDir(), "copy")
	m.stop()
	testkit.Check(t, os.WriteFile(copied, testkit.Must(os.ReadFile(store.SQLitePath(m.stores.DataDir))), 0o600))
	m.start()
	m.loadByHand(copied, false)
	m.start()
	testkit.Equal(t, "the old session's user", usernameOf(m.as(ann)), "")
}

func TestDeletedPostsAndNotesLeaveTheDataFolder(t *testing.T) {
	t.Parallel()
	m := &machine{t: t, stores: testkit.BuiltIn(t)}
	m.start()
	author, reader := m.User("author"), m.User("reader")
	for i := 1; i <= 21; i++ {
		author.Post("/posts", sitetest.Object{"content": fmt.Sprint(map[bool]string{true: "post-marker", false: "kept-text"}[i <= 20], i)}).Want(http.StatusCreated)
		testkit.Check(t, reader.Post(fmt.Sprintf("/posts/%d/reports", i), sitetest.Object{"reason": "other", "note": "note-marker"}).Err())
	}
	for i := 1; i <= 20; i++ {
		author.Delete(fmt.Sprint("/posts/", i)).Want(http.StatusNoContent)
	}
	m.Admin.Delete("/posts/21/reports").Want(http.StatusNoContent)
	testkit.Eventually(t, "the folder has the kept post alone", func() bool {
		// Another program reads it, since closing the file here would drop SQLite's locks.
		folder, _ := exec.Command("cat", testkit.Must(filepath.Glob(m.stores.DataDir+"/*"))...).Output()
		return strings.Contains(string(folder), "kept-text") && !strings.Contains(string(folder), "-marker")
	})
}
