package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

// markersIn finds which numbered markers a folder's bytes have.
func markersIn(dir string) map[string]bool {
	found := map[string]bool{}
	for _, file := range testkit.Must(filepath.Glob(dir + "/*")) {
		data, _ := os.ReadFile(file) // the log comes and goes
		for _, marker := range regexp.MustCompile(`marker-\d+-`).FindAll(data, -1) {
			found[string(bytes.Clone(marker))] = true
		}
	}
	return found
}

// churn writes texts of many lengths in a random order, so that rows move between pages, and then deletes
// most of them. It returns how many are left.
func churn(t *testing.T, s *store.Store) int {
	const texts, kept = 1500, 500
	random := rand.New(rand.NewPCG(1, 2))
	testkit.Check(t, s.DB.Write(t.Context(), func(tx *store.Tx) error {
		testkit.Must(tx.Exec(t.Context(), `CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT)`))
		for _, id := range random.Perm(texts) {
			testkit.Must(tx.Exec(t.Context(), `INSERT INTO texts VALUES ($1, $2)`, id, fmt.Sprintf("marker-%d-", id)+strings.Repeat("x", random.IntN(400))))
		}
		for _, id := range random.Perm(texts)[kept:] {
			testkit.Must(tx.Exec(t.Context(), `UPDATE texts SET text = '' WHERE id = $1`, id))
		}
		tx.NoteErasure()
		return nil
	}))
	return kept
}

func TestDeletedTextLeavesTheFolderWhileReadersAreBusy(t *testing.T) {
	t.Parallel()
	config := testkit.BuiltIn(t)
	s := testkit.Open(t, config).Store
	var readers sync.WaitGroup
	var done atomic.Bool
	defer readers.Wait()
	defer done.Store(true)
	for i := range 4 {
		readers.Go(func() {
			for !done.Load() {
				_ = s.DB.Snapshot(t.Context(), func(tx *store.Tx) error {
					_, err := store.Value[string](tx.Row(t.Context(), `SELECT id FROM site`))
					time.Sleep(time.Duration(150+40*i) * time.Millisecond) // they overlap, so there is always one
					return err
				})
			}
		})
	}
	kept := churn(t, s)
	testkit.Eventually(t, "only the kept texts are there", func() bool {
		time.Sleep(200 * time.Millisecond)
		return len(markersIn(config.DataDir)) == kept
	})
	testkit.Equal(t, "SQLite's own check", testkit.Must(store.Value[string](s.DB.Row(t.Context(), `PRAGMA integrity_check`))), "ok")
}

func TestDeletedTextIsGoneAtACleanStop(t *testing.T) {
	t.Parallel()
	config := testkit.BuiltIn(t)
	s := testkit.Open(t, config).Store
	testkit.Open(t, store.Config{DataDir: config.DataDir, BesideServer: true}) // it keeps SQLite from removing the log
	kept := churn(t, s)
	testkit.Check(t, s.Close())
	testkit.Equal(t, "texts in the folder", len(markersIn(config.DataDir)), kept)
}

func TestTextThatAnEarlierReleaseDeletedIsGoneAfterAStart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	earlier := testkit.Must(sql.Open("sqlite", store.SQLitePath(dir)))
	// It is long enough to fill more pages than the migrations take back.
	testkit.Must(earlier.Exec(`CREATE TABLE texts (text TEXT); INSERT INTO texts VALUES (?); DELETE FROM texts`, strings.Repeat("marker-1-", 100_000)))
	testkit.Check(t, earlier.Close())
	testkit.Equal(t, "texts before", len(markersIn(dir)), 1)
	testkit.Check(t, testkit.Open(t, store.Config{DataDir: dir}).Store.Close())
	testkit.Equal(t, "texts after", len(markersIn(dir)), 0)
}
