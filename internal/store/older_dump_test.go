package store_test

import (
	"database/sql"
	"os"
	osexec "os/exec"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

// releasedSite is an empty site of schema 5, and its dump.
func releasedSite(t *testing.T) (db *sql.DB, released, dump string) {
	released, dump = testkit.Database(t), filepath.Join(t.TempDir(), "site.dump")
	db = testkit.Must(sql.Open("pgx", released))
	t.Cleanup(func() { _ = db.Close() })
	testkit.Must(testkit.Must(goose.NewProvider(goose.DialectPostgres, db, os.DirFS("migrations"))).UpTo(t.Context(), 5))
	testkit.Must(db.Exec(`INSERT INTO site VALUES (1, 'the-same-site', 'its secret')`))
	testkit.Check(t, osexec.Command("pg_dump", "--format=custom", "--file="+dump, released).Run())
	return db, released, dump
}

func TestARestoreKeepsAnOlderReleasesDatabaseAsSQLiteAndCanBeUndone(t *testing.T) {
	t.Parallel()
	db, released, dump := releasedSite(t)
	testkit.Must(db.Exec(`UPDATE site SET secret = 'since the dump'`))
	config, quiet := store.Config{DatabaseURL: released, DataDir: t.TempDir()}, func(int64, int64) {}
	restored := testkit.Must(store.RestorePostgres(t.Context(), config, dump, quiet))
	testkit.Check(t, restored.KeptAsDump)
	testkit.Must(store.RestorePostgres(t.Context(), config, restored.Kept, quiet))
	testkit.Equal(t, "the secret", testkit.Must(store.Value[string](db.QueryRow(`SELECT secret FROM site`))), "since the dump")
}

// pg_restore drops only what its dump has, so later migrations meet their own tables.
func TestADumpFromBeforeAnUpgradeIsNoticedWhenLoadedByHand(t *testing.T) {
	t.Parallel()
	db, released, dump := releasedSite(t)
	config := store.Config{DatabaseURL: released}
	upgraded := testkit.Open(t, config).Store
	testkit.Equal(t, "an upgrade is taken for a restore", upgraded.FoundRestored, false)
	testkit.Check(t, upgraded.Close())
	testkit.Must(db.Exec(`VACUUM (FULL, FREEZE)`))
	vacuumed := testkit.Open(t, config).Store
	testkit.Equal(t, "a vacuum is taken for a restore", vacuumed.FoundRestored, false)
	testkit.Check(t, vacuumed.Close())

	if output, err := osexec.Command("pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname="+released, dump).CombinedOutput(); err != nil {
		t.Fatalf("pg_restore: %v\n%s", err, output)
	}
	testkit.Equal(t, "the restore is noticed", testkit.Open(t, config).Store.FoundRestored, true)
}
