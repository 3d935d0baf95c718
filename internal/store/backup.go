package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
)

// Progress is told how many bytes of about how many are done.
type Progress func(done, total int64)

// Backup writes one committed moment of a SQLite site to a new file, while the site runs.
// It runs no migration, so a later release can back up an earlier one's site before an upgrade.
func Backup(ctx context.Context, dataDir, target string, progress Progress) error {
	if err := requireSite(dataDir); err != nil {
		return err
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists already: name a new file", target)
	}
	// It gets its name only when it is whole, so half a backup is never taken for one.
	partial, err := os.CreateTemp(filepath.Dir(target), ".hubbub-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write beside %s (%w): name a file in a writable folder", target, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	source := SQLitePath(dataDir)
	err = whileGrowing(partial.Name(), sizeOf(source)+sizeOf(source+"-wal"), progress, func() error {
		return withSQLite(source, func(db *DB) error {
			_, err := db.writers.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
			return err
		})
	})
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("the backup failed (%w): check that there is room for it", err)
	}
	return os.Rename(partial.Name(), target)
}

// Restore puts a backup in place of a stopped site's database, once it has proved sound.
// A database that was there is kept, under the name that Restore returns.
func Restore(ctx context.Context, dataDir, backup string, progress Progress) (kept string, err error) {
	source, err := os.Open(backup)
	if err != nil {
		return "", fmt.Errorf(`cannot read %s (%w): name a file that "hubbub backup" made`, backup, errors.Unwrap(err))
	}
	defer func() { _ = source.Close() }()
	release, err := lockDataDir(dataDir)
	if err != nil {
		return "", err
	}
	defer func() { _ = release() }()

	candidate, err := os.CreateTemp(dataDir, ".hubbub-restore-*")
	if err != nil {
		return "", err
	}
	defer func() { _ = removeDatabase(candidate.Name()) }()
	err = whileGrowing(candidate.Name(), sizeOf(backup), progress, func() error {
		_, err := io.Copy(candidate, source)
		return errors.Join(err, candidate.Sync(), candidate.Close(), copyLog(backup, candidate.Name()))
	})
	if err == nil {
		err = withSQLite(candidate.Name(), func(db *DB) error { return prepareRestored(ctx, db) })
	}
	if err != nil {
		return "", fmt.Errorf(`%s cannot be restored, and nothing was changed (%s): name a file that "hubbub backup" made`, backup, oneLine(err))
	}
	if kept, err = setAside(SQLitePath(dataDir)); err != nil {
		return "", err
	}
	return kept, os.Rename(candidate.Name(), SQLitePath(dataDir))
}

// copyLog brings along a database's log, if it has one. A backup has none, but a database that was
// set aside or copied after a crash keeps its last commits there.
func copyLog(from, to string) error {
	source, err := os.Open(from + "-wal")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to+"-wal", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// prepareRestored checks a copy of a backup, and fences off whatever Redis remembers of later times.
func prepareRestored(ctx context.Context, db *DB) error {
	err := db.Write(ctx, func(tx *Tx) error {
		verdict, err := Value[string](tx.Row(ctx, `PRAGMA integrity_check(1)`))
		if err != nil {
			return err
		}
		if verdict != "ok" {
			return errors.New(verdict)
		}
		_, err = tx.Exec(ctx, `UPDATE partitions SET epoch = greatest(epoch + 1, $1)`, time.Now().UnixMilli())
		return err
	})
	if err != nil {
		return err
	}
	return migrate(ctx, goose.DialectSQLite3, db.writers, true)
}

// setAside renames a database together with its log, which may hold its last commits.
func setAside(path string) (kept string, err error) {
	if sizeOf(path) == 0 {
		return "", removeDatabase(path)
	}
	kept = path + ".replaced-" + time.Now().UTC().Format("20060102-150405.000")
	return kept, eachFile(func(suffix string) error { return os.Rename(path+suffix, kept+suffix) })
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
		_ = os.Remove(filepath.Join(dataDir, "hubbub.lock"))
		_ = os.Remove(dataDir)
	}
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

func withSQLite(path string, use func(db *DB) error) error {
	db, err := connectSQLite(path)
	if err != nil {
		return err
	}
	err = use(db)
	return errors.Join(err, db.close())
}

// whileGrowing reports a file's size until write returns.
func whileGrowing(path string, expected int64, progress Progress, write func() error) error {
	written := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			progress(min(sizeOf(path), expected), expected)
			select {
			case <-written:
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	})
	defer watching.Wait()
	defer close(written)
	return write()
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
