package store_test

import (
	"context"
	"database/sql"
	"os"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

func unwatched(string) store.Progress { return func(int64, int64) {} }

// stoppedSite has run once, and then had these statements.
func stoppedSite(t *testing.T, statements string) string {
	config := testkit.BuiltIn(t)
	testkit.Check(t, testkit.Must(store.Open(t.Context(), config)).Close())
	runOn(t, "sqlite", store.SQLitePath(config.DataDir), statements)
	return config.DataDir
}

func runOn(t *testing.T, driver, address, statements string) {
	db := testkit.Must(sql.Open(driver, address))
	defer db.Close()
	testkit.Must(db.ExecContext(t.Context(), statements))
}

func relationsOf(t *testing.T, url string) (count int) {
	db := testkit.Must(sql.Open("pgx", url))
	defer db.Close()
	testkit.Check(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM pg_class WHERE relnamespace = 'public'::regnamespace`).Scan(&count))
	return count
}

func TestACopyHasTheSchemaOfANewDatabaseAndKeepsEmptyValuesApartFromNull(t *testing.T) {
	t.Parallel()
	dir := stoppedSite(t, `INSERT INTO images (owner, id, used, staged_until, data)
		VALUES ('a', '', TRUE, -9007199254740993, x''), ('b', '汉', FALSE, 0, x'00ff')`)
	before, target := testkit.Must(os.ReadFile(store.SQLitePath(dir))), store.Config{DatabaseURL: testkit.Database(t)}
	reached := map[string]int64{}
	done, err := store.CopyToPostgres(t.Context(), dir, target.DatabaseURL, func(step string) store.Progress {
		return func(done, _ int64) { reached[step] = done }
	})
	testkit.Check(t, err)
	testkit.Equal(t, "the progress", reached, map[string]int64{"Copying": done.Rows, "Comparing": done.Rows})
	testkit.Equal(t, "the SQLite file is as it was", string(testkit.Must(os.ReadFile(store.SQLitePath(dir)))) == string(before), true)

	copied, fresh := testkit.Open(t, target).Store, testkit.Open(t, testkit.Real(t)).Store
	testkit.Equal(t, "it is taken for a restore", copied.FoundRestored, false)
	schema := func(s *store.Store) []string {
		return testkit.Must(store.All(t.Context(), s.DB, store.Value[string], `
			SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
			UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1`))
	}
	testkit.Equal(t, "its constraints and indexes", schema(copied), schema(fresh))
	testkit.Equal(t, "the values", testkit.Must(store.All(t.Context(), copied.DB, store.Value[string],
		`SELECT concat_ws('|', id, used, staged_until, data) FROM images ORDER BY owner`)), []string{`|t|-9007199254740993|\x`, `汉|f|0|\x00ff`})
}

func TestACopyThatFailsLeavesTheDatabaseEmpty(t *testing.T) {
	t.Parallel()
	const tamper = `CREATE FUNCTION tamper() RETURNS event_trigger LANGUAGE plpgsql AS
		'BEGIN IF to_regclass(''site'') IS NOT NULL THEN UPDATE site SET secret = ''other''; END IF; END';
		CREATE EVENT TRIGGER tamper ON ddl_command_end WHEN TAG IN ('ALTER TABLE') EXECUTE FUNCTION tamper()`
	for cause, c := range map[string]struct{ inSQLite, inPostgres string }{
		"table site reads back differently":    {inPostgres: tamper},
		"notes.text, which is not Hubbub's":    {inSQLite: `CREATE TABLE notes (text TEXT)`},
		"lacks site.address":                   {inSQLite: `ALTER TABLE site DROP COLUMN address`},
		"table site: ERROR: invalid byte":      {inSQLite: `UPDATE site SET address = CAST(x'ff' AS TEXT)`},
		"violates foreign key":                 {inSQLite: `INSERT INTO tallies (candidate_id, votes) VALUES (7, 1)`},
		"from a later release: upgrade Hubbub": {inSQLite: `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`},
		"that database is not a Hubbub":        {inSQLite: `DROP TABLE site`},
	} {
		dir, url := stoppedSite(t, c.inSQLite), testkit.Database(t)
		runOn(t, "pgx", url, c.inPostgres)
		_, err := store.CopyToPostgres(t.Context(), dir, url, unwatched)
		if err == nil {
			t.Fatalf("it was copied, want %q", cause)
		}
		testkit.Contains(t, err.Error(), cause, "still empty")
		testkit.Equal(t, "what is left after "+cause, relationsOf(t, url), 0)
	}
}

func TestAnInterruptedCopyShowsNothingAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	dir, other, url := stoppedSite(t, ""), stoppedSite(t, ""), testkit.Database(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := store.CopyToPostgres(ctx, dir, url, func(step string) store.Progress {
		if step == "Comparing" { // every row has been sent, and this is all that kill -9 would leave
			testkit.Equal(t, "what others see meanwhile", relationsOf(t, url), 0)
			_, err := store.CopyToPostgres(ctx, other, url, unwatched)
			testkit.Contains(t, err.Error(), "another copy")
			_, err = store.Open(ctx, store.Config{DataDir: dir})
			testkit.Contains(t, err.Error(), "is using")
			interrupt()
		}
		return unwatched(step)
	})
	testkit.Contains(t, err.Error(), "interrupted")
	testkit.Equal(t, "what is left", relationsOf(t, url), 0)
	testkit.Eventually(t, "PostgreSQL has let go, and it is copied", func() bool {
		_, err := store.CopyToPostgres(t.Context(), dir, url, unwatched)
		return err == nil
	})
}

func TestACopyOfABackupIsStillARestore(t *testing.T) {
	t.Parallel()
	dir, target := t.TempDir(), store.Config{DatabaseURL: testkit.Database(t)}
	testkit.Check(t, store.Backup(t.Context(), stoppedSite(t, ""), store.SQLitePath(dir), unwatched("")))
	done := testkit.Must(store.CopyToPostgres(t.Context(), dir, target.DatabaseURL, unwatched))
	copied := testkit.Open(t, target).Store
	testkit.Equal(t, "the copy saw to it, once", []bool{done.FoundRestored, copied.RestoredAt > 0, copied.FoundRestored}, []bool{true, true, false})
}
