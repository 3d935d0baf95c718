package store_test

import (
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

func TestStoredSearchKeysAreMadeAgain(t *testing.T) {
	testkit.EachConfig(t, func(t *testing.T, config store.Config) {
		ctx, s := t.Context(), testkit.Open(t, config).Store
		exec(t, s, `INSERT INTO users (id, username, folded, role, suspended, password_hash, auth_secret, created_at)
			VALUES (1, 'Søren', 'søren', 'member', FALSE, '', '', 0)`)
		for _, hold := range []string{`1, 'user:1', 'Søren'`, `2, 'guest:0123456789ABCDEFGHIJ', ''`, `3, 'AB-22', 'O’Brien'`, `4, 'user:1', 'Søren'`} {
			exec(t, s, `INSERT INTO rush_holds (id, person, name, rush, plate, created_at, state, changed_at, expires_at, reason, reference,
				late, reviewer, lease_ends_at, place) VALUES (`+hold+`, 1, 1, 0, 'expired', 0, 0, '', '', FALSE, '', 0, 0)`)
		}
		testkit.Check(t, s.DB.Write(ctx, func(tx *store.Tx) error { return store.RemakeSearchKeys(ctx, tx) }))

		keys := func(table string) []string {
			return testkit.Must(store.All(ctx, s.DB, store.Value[string], `SELECT search FROM `+table+` ORDER BY id`))
		}
		testkit.Equal(t, "users", keys("users"), []string{search.Key("soren", "")})
		testkit.Equal(t, "holds", keys("rush_holds"), []string{"soren\n", "\nguest访客efghij", "obrien\nab22", "soren\n"})
	})
}
