package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"
)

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
