package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

func TestOnlyANewSiteThatNoServerHasIsDiscarded(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	discard := store.DiscardIfNew(dir)
	s := testkit.Must(store.Open(t.Context(), store.Config{DataDir: dir}))
	discard()
	testkit.Check(t, s.Close())
	store.DiscardIfNew(dir)()
	_, err := os.Stat(store.SQLitePath(dir))
	testkit.Check(t, err)

	discard()
	_, err = os.Stat(dir)
	testkit.Refused(t, err, fs.ErrNotExist)
}
