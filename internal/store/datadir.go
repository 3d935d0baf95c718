package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// SQLitePath is the database file inside a data folder.
func SQLitePath(dataDir string) string { return filepath.Join(dataDir, "hubbub.db") }

func lockPath(dataDir string) string { return filepath.Join(dataDir, "hubbub.lock") }

// requireSite takes an empty file for none, since a restore that failed may leave one.
func requireSite(dataDir string) error {
	if sizeOf(SQLitePath(dataDir)) == 0 {
		return fmt.Errorf("there is no site in %s: name its folder with --data", dataDir)
	}
	return nil
}

var errFolderInUse = errors.New("another Hubbub server is using")

// lockDataDir keeps a second server off the folder, and makes the database file private.
func lockDataDir(dir string) (release func() error, err error) {
	unusable := func(err error) error {
		return fmt.Errorf("cannot use the data folder (%w): name a writable one with --data", err)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unusable(err)
	}
	lock := flock.New(lockPath(dir))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, unusable(err)
	case !locked:
		return nil, fmt.Errorf("%w %s: stop it, or name another folder with --data", errFolderInUse, dir)
	}
	if file, err := os.OpenFile(SQLitePath(dir), os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	return lock.Unlock, nil
}

// DiscardIfNew is called before a data folder is opened. If there is none yet, the function that it
// returns removes what a failed command has made, unless a server is using it.
func DiscardIfNew(dataDir string) (discard func()) {
	if _, err := os.Lstat(dataDir); !errors.Is(err, fs.ErrNotExist) {
		return func() {}
	}
	return func() { discardSite(dataDir) }
}

func discardSite(dataDir string) {
	if _, err := os.Lstat(SQLitePath(dataDir)); err != nil {
		return
	}
	release, err := lockDataDir(dataDir)
	if err != nil {
		return
	}
	if errors.Join(removeDatabase(SQLitePath(dataDir)), release()) == nil {
		_ = os.Remove(lockPath(dataDir))
		_ = os.Remove(generationPath(dataDir))
		_ = os.Remove(dataDir)
	}
}

// One byte of a SQLite file's header says whether it has ever had a log.
const writeVersion, withoutLog = 18, 1

// dropForeignLog removes the log that a crashed site left, if a backup has been copied over its database.
// SQLite would play it into the backup. A backup's header says that it has never had a log.
func dropForeignLog(path string) error {
	if sizeOf(path+"-wal") == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	header := make([]byte, writeVersion+1)
	_, _ = file.ReadAt(header, 0) // SQLite reports a file that is too short
	if err := file.Close(); err != nil || header[writeVersion] != withoutLog {
		return err
	}
	return os.Remove(path + "-wal")
}

func removeDatabase(path string) error {
	return eachFile(func(suffix string) error { return os.Remove(path + suffix) })
}

// eachFile acts on those of a database's files that exist.
func eachFile(act func(suffix string) error) error {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := act(suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
