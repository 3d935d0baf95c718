package server_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

func TestARestoreOverAReleasesDatabaseKeepsAccessWithdrawn(t *testing.T) {
	t.Parallel()
	testkit.EachConfig(t, func(t *testing.T, stores store.Config) {
		stores.DataDir = t.TempDir()
		m := &machine{t: t, stores: withRelease(t, stores, "testdata/releases/0.1")}
		onRelease := func(query string) (answer string) {
			driver, address := "pgx", m.stores.DatabaseURL
			if m.onSQLite() {
				driver, address = "sqlite", store.SQLitePath(m.stores.DataDir)
			}
			db := testkit.Must(sql.Open(driver, address))
			defer db.Close()
			testkit.Check(t, store.OrMissing(db.QueryRow(query).Scan(&answer), nil))
			return answer
		}
		backup := m.backUp()
		onRelease(`UPDATE users SET password_hash = 'newer', role = 'member', suspended = TRUE WHERE id = 1`)
		onRelease(`UPDATE api_tokens SET revoked = TRUE`)
		for _, kind := range []string{"password_changed", "role_changed", "suspended"} {
			onRelease(`UPDATE partitions SET seq = seq + 1, head = '` + kind + `' WHERE name = 'accounts'`)
			onRelease(`INSERT INTO entries (part, seq, id, kind, at, data, actor, request, fingerprint, ticket, amends)
				SELECT name, seq, head, head, (SELECT max(at) + 1 FROM entries), '{"user_id":1,"username":"organiser"}', 'organiser', '', '', '', FALSE
				FROM partitions WHERE name = 'accounts'`)
		}

		junk := filepath.Join(t.TempDir(), "junk")
		testkit.Check(t, os.WriteFile(junk, []byte("not a backup"), 0o600))
		_, err := m.tryRestore(junk)
		testkit.Equal(t, "junk is refused", err != nil, true)
		testkit.Equal(t, "the schema after that", onRelease(`SELECT max(version_id) FROM goose_db_version`), "5")

		testkit.Equal(t, "carried over", m.restoreStopped(backup).CarriedOver, true)
		testkit.Equal(t, "copies left behind", testkit.Must(filepath.Glob(m.stores.DataDir+"/.hubbub-restore-*")), nil)
		m.start()
		testkit.Equal(t, "the suspended user", testkit.Must(store.All(t.Context(), m.Store.DB, store.Value[string],
			`SELECT password_hash || ' ' || role FROM users WHERE id = 1 AND suspended`)), []string{"newer member"})
		testkit.Equal(t, "tokens revoked", testkit.Must(store.All(t.Context(), m.Store.DB, store.Value[bool], `SELECT revoked FROM api_tokens`)), []bool{true})
		m.AssertRebuildMatches()
	})
}
