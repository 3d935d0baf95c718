package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

func TestARestoreOnANewMachineSignsARosterOutAndKeepsBrowsersPaired(t *testing.T) {
	t.Parallel()
	ctx, old, fresh, backup := t.Context(), t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	testkit.Check(t, testkit.Open(t, store.Config{DataDir: old}).Store.DB.Write(ctx, func(tx *store.Tx) error {
		for id, entry := range map[int]string{1: "roster", 2: "guests"} {
			testkit.Must(tx.Exec(ctx, `INSERT INTO rushes (id, title, opens_at, closes_at, time_zone, captcha, entry, confirm, review,
				hold_seconds, wait_seconds, review_seconds, premium_pattern, payment_instructions, state)
				VALUES ($1, '', 0, 0, 'UTC', 'none', $2, 'deposit', FALSE, 1, 1, 1, '', '', 'open')`, id, entry))
		}
		testkit.Must(tx.Exec(ctx, `INSERT INTO passes VALUES ('rush:1', 'guest:a', 'roster:1')`))
		_, err := tx.Exec(ctx, `INSERT INTO rush_partners VALUES (2, 'guest:a', 'user:1')`)
		return err
	}))
	quiet := func(int64, int64) {}
	testkit.Check(t, store.Backup(ctx, old, backup, quiet))
	testkit.Must(store.Restore(ctx, fresh, backup, quiet))

	restored := testkit.Open(t, store.Config{DataDir: fresh}).Store.DB
	testkit.Equal(t, "whom the passes name", testkit.Must(store.All(ctx, restored, store.Value[string], `SELECT person FROM passes UNION SELECT partner FROM rush_partners`)), []string{"user:1"})
}

func TestARestoreGoesOnPastADamagedDatabaseButNotOneOutOfReach(t *testing.T) {
	t.Parallel()
	ctx, dir, backup, quiet := t.Context(), t.TempDir(), filepath.Join(t.TempDir(), "backup.db"), func(int64, int64) {}
	testkit.Check(t, testkit.Must(store.Open(ctx, store.Config{DataDir: dir})).Close())
	testkit.Check(t, store.Backup(ctx, dir, backup, quiet))

	log := store.SQLitePath(dir) + "-wal"
	testkit.Check(t, errors.Join(os.RemoveAll(log), os.Mkdir(log, 0o700))) // so that SQLite cannot open it
	_, err := store.Restore(ctx, dir, backup, quiet)
	testkit.Contains(t, fmt.Sprint(err), "cannot be read, and nothing was changed")
	testkit.Check(t, os.Remove(log))
	testkit.Equal(t, "carried over once it is in reach", testkit.Must(store.Restore(ctx, dir, backup, quiet)).CarriedOver, true)

	testkit.Check(t, os.WriteFile(store.SQLitePath(dir), bytes.Repeat([]byte("damage"), 1000), 0o600))
	testkit.Equal(t, "carried over from damage", testkit.Must(store.Restore(ctx, dir, backup, quiet)).CarriedOver, false)
}
