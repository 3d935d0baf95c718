package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Progress is told how many bytes of about how many are done.
type Progress func(done, total int64)

// Backup writes one committed moment of a SQLite site to a new file, while the site runs.
// It runs no migration, so a later release can back up an earlier one's site before an upgrade.
func Backup(ctx context.Context, dataDir, target string, progress Progress) error {
	if err := requireSite(dataDir); err != nil {
		return err
	}
	source := SQLitePath(dataDir)
	return writeBackup(target, sizeOf(source)+sizeOf(source+"-wal"), progress, func(file *os.File) error {
		err := withSQLite(source, func(db *DB) error {
			_, err := db.writers.ExecContext(ctx, `VACUUM INTO ?`, file.Name())
			return err
		})
		if err != nil {
			return err
		}
		return markAsBackup(ctx, file.Name())
	})
}

// markAsBackup lets a site tell that the file was copied into place. It leaves the file without a log.
func markAsBackup(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite", sqliteDSN(path))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprint(`PRAGMA user_version = `, backupGeneration))
	return errors.Join(err, db.Close())
}

// writeBackup gives a file its name only when it is whole, so half a backup is never taken for one.
func writeBackup(target string, expected int64, progress Progress, write func(file *os.File) error) error {
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists already: name a new file", target)
	}
	partial, err := os.CreateTemp(filepath.Dir(target), ".hubbub-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write beside %s (%w): name a file in a writable folder", target, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	defer watchGrowth(partial.Name(), expected, progress)()
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("the backup failed (%w): mend that, and check that there is room for it", err)
	}
	return os.Rename(partial.Name(), target)
}

func withSQLite(path string, use func(db *DB) error) error {
	db, err := connectSQLite(path)
	if err != nil {
		return err
	}
	err = use(db)
	return errors.Join(err, db.close())
}

// watchGrowth reports a file's size until stop is called.
func watchGrowth(path string, expected int64, progress Progress) (stop func()) {
	return inBackground(func(running context.Context) {
		for growing := true; growing; growing = Sleep(running, 200*time.Millisecond) {
			progress(min(sizeOf(path), expected), expected)
		}
	})
}
