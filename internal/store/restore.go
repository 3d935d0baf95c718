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

// Restored says how a restore went.
type Restored struct {
	// Kept names the file that has the database that was replaced, if there was one.
	Kept string
	// CarriedOver says that it was the same site's, so what it had revoked stays revoked.
	CarriedOver bool
	// Undeleted names the events that it had deleted, and which are back.
	Undeleted []string
	// KeptAsDump is why Kept is a dump, which no erasure reaches, if it is one.
	KeptAsDump error
}

// Restore puts a backup in place of a stopped SQLite site's database, once it has proved sound.
func Restore(ctx context.Context, dataDir, backup string, progress Progress) (done Restored, err error) {
	source, err := openBackup(backup)
	if err != nil {
		return done, err
	}
	defer source.Close()
	release, err := lockDataDir(dataDir)
	if err != nil {
		return done, err
	}
	defer func() { _ = release() }()

	var before *replaced
	path := SQLitePath(dataDir)
	if sizeOf(path) > 0 {
		if before, err = readReplacedSQLite(ctx, dataDir, progress); err != nil {
			return done, fmt.Errorf("the site that is there cannot be read, and nothing was changed (%w): "+
				"close what has it open, make room in %s, or restore into an empty folder", err, dataDir)
		}
	}
	candidate, err := copyDatabase(source, dataDir, progress)
	if err == nil {
		defer func() { _ = removeDatabase(candidate) }()
		err = withSQLite(candidate, func(db *DB) (err error) {
			if err = checkAndMigrate(ctx, db); err == nil {
				done, err = db.finishRestore(ctx, before)
			}
			return err
		})
	}
	if err != nil {
		return done, refuseBackup(backup, err)
	}
	if done.Kept, err = setAside(path); err != nil {
		return done, err
	}
	return done, os.Rename(candidate, path)
}

// copyDatabase names a temporary copy in the data folder.
func copyDatabase(source *os.File, dataDir string, progress Progress) (string, error) {
	target, err := os.CreateTemp(dataDir, ".hubbub-restore-*")
	if err != nil {
		return "", err
	}
	defer watchGrowth(target.Name(), sizeOf(source.Name()), progress)()
	_, err = io.Copy(target, source)
	if err := errors.Join(err, target.Sync(), target.Close(), copyLog(source.Name(), target.Name())); err != nil {
		return "", errors.Join(err, removeDatabase(target.Name()))
	}
	return target.Name(), nil
}

func openBackup(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf(`cannot read %s (%w): name a file that "hubbub backup" made`, path, errors.Unwrap(err))
	}
	return file, nil
}

func refuseBackup(path string, err error) error {
	return fmt.Errorf(`%s cannot be restored, and nothing was changed (%s): name a file that "hubbub backup" made from this kind of database`,
		path, oneLine(err))
}

// finishRestore takes nil if the restore replaced no database, or none that could be read.
func (db *DB) finishRestore(ctx context.Context, before *replaced) (done Restored, err error) {
	err = db.Write(ctx, func(tx *Tx) error {
		site, err := siteID(ctx, tx)
		if err != nil {
			return err
		}
		if done.CarriedOver = before != nil && before.site == site; !done.CarriedOver {
			before = &replaced{}
		} else if done.Undeleted, err = before.undeleted(ctx, tx); err != nil {
			return err
		}
		_, err = db.resume(ctx, tx, false, before)
		return err
	})
	return done, err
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
	defer source.Close()
	target, err := os.OpenFile(to+"-wal", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func checkAndMigrate(ctx context.Context, db *DB) error {
	switch verdict, err := Value[string](db.writers.QueryRowContext(ctx, `PRAGMA integrity_check(1)`)); {
	case err != nil:
		return err
	case verdict != "ok":
		return errors.New(verdict)
	}
	if _, err := siteID(ctx, db); err != nil {
		return err
	}
	return migrate(ctx, goose.DialectSQLite3, db.writers, true)
}

func keptName(path string) string {
	return path + ".replaced-" + time.Now().UTC().Format("20060102-150405.000")
}

// setAside renames a database together with its log, which may hold its last commits.
func setAside(path string) (kept string, err error) {
	if sizeOf(path) == 0 {
		return "", removeDatabase(path)
	}
	kept = keptName(path)
	return kept, eachFile(func(suffix string) error { return os.Rename(path+suffix, kept+suffix) })
}
