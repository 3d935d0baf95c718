package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"hubbub/internal/store"
	"hubbub/internal/testkit"
)

func TestANewSiteIsDiscardedUnlessAServerHasIt(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	s := testkit.Must(store.Open(t.Context(), store.Config{DataDir: dir}))
	store.DiscardNewSite(dir)
	_, err := os.Stat(store.SQLitePath(dir))
	testkit.Check(t, s.Close())
	testkit.Check(t, err)

	store.DiscardNewSite(dir)
	_, err = os.Stat(dir)
	testkit.Refused(t, err, fs.ErrNotExist)
}
