package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"
)

var setAsideName = regexp.MustCompile(`^hubbub\.db\.replaced-[\d.-]+\d$`)

// EraseSetAside runs an erasure on each of this site's databases that a restore or a copy left in the data
// folder. They can still be restored afterwards, and lack only what was erased. One that a restore kept,
// and which is too damaged for that, is deleted.
func (db *DB) EraseSetAside(ctx context.Context, erase func(kept *DB) error) error {
	db.settingAside.Lock()
	defer db.settingAside.Unlock()
	files, err := os.ReadDir(db.dataDir)
	if err != nil && db.IsSQLite() { // on PostgreSQL a node needs no folder
		return err
	}
	for _, file := range files {
		var err error
		path := filepath.Join(db.dataDir, file.Name())
		if setAsideName.MatchString(file.Name()) {
			err = db.eraseReplaced(ctx, path, erase)
		} else if path == SQLitePath(db.dataDir) && !db.IsSQLite() {
			err = db.eraseOriginal(ctx, erase)
		}
		if err != nil {
			return fmt.Errorf("erase from %s (move it out of the data folder, or delete it): %w", path, err)
		}
	}
	return nil
}

func (db *DB) eraseReplaced(ctx context.Context, path string, erase func(kept *DB) error) error {
	err := withSQLite(path, func(kept *DB) error { return db.eraseCopy(ctx, kept, erase) })
	if hasSQLiteCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) {
		slog.Warn("deleting a damaged database that a restore set aside, since nothing can be erased from it", "file", path, "error", err)
		return removeDatabase(path)
	}
	return err
}

// eraseOriginal reaches the file from which the site was copied. One that is being served, or has had a
// write since the copy, is a site of its own: the copy may have been only a trial.
func (db *DB) eraseOriginal(ctx context.Context, erase func(kept *DB) error) error {
	copiedAt, err := Value[int64](db.Row(ctx, `SELECT copied_at FROM site`))
	if err != nil || copiedAt == 0 || sizeOf(SQLitePath(db.dataDir)) == 0 {
		return err
	}
	release, err := lockDataDir(db.dataDir)
	if errors.Is(err, errFolderInUse) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = release() }()
	return withSQLite(SQLitePath(db.dataDir), func(original *DB) error {
		written, err := Value[int64](original.Row(ctx, `SELECT coalesce(`+lastWrite+`, 0)`))
		if err != nil || written > copiedAt {
			return err
		}
		return db.eraseCopy(ctx, original, erase)
	})
}

func (db *DB) eraseCopy(ctx context.Context, kept *DB, erase func(kept *DB) error) error {
	ours, err := siteID(ctx, db)
	if err != nil {
		return err
	}
	if theirs, err := siteID(ctx, kept); err != nil || theirs != ours {
		return err
	}
	if err := migrate(ctx, goose.DialectSQLite3, kept.writers, true); err != nil {
		return err
	}
	if err := erase(kept); err != nil {
		return err
	}
	// Closing it empties its log.
	e := &eraser{db: kept}
	if err := e.compactOnce(ctx); err != nil {
		return err
	}
	return e.wipePages(ctx)
}
