package store

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
)

// keepAsSQLite writes a PostgreSQL site to a new SQLite file, at its own schema.
// An erasure can change that, as it cannot change a dump.
func keepAsSQLite(ctx context.Context, source *DB, path string, progress Progress) error {
	partial, err := os.CreateTemp(filepath.Dir(path), ".hubbub-restore-*")
	if err != nil {
		return err
	}
	defer func() { _ = removeDatabase(partial.Name()) }()
	if err := partial.Close(); err != nil {
		return err
	}
	err = withSQLite(partial.Name(), func(kept *DB) error {
		return source.Snapshot(ctx, func(from *Tx) error { return fillSQLite(ctx, from, kept, progress) })
	})
	if err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

func fillSQLite(ctx context.Context, from *Tx, to *DB, progress Progress) error {
	schema, err := newMigrator(goose.DialectSQLite3, to.writers)
	if err != nil {
		return err
	}
	if err := matchSchema(ctx, from, schema); err != nil {
		return err
	}
	tables, err := sharedTables(ctx, to, from)
	if err != nil {
		return err
	}
	// Tables load in any order. A new file has no deleted text to compact away.
	if _, err := to.writers.ExecContext(ctx, fmt.Sprint(`PRAGMA foreign_keys = OFF; PRAGMA application_id = `, compactedID)); err != nil {
		return err
	}
	for i, t := range tables {
		progress(int64(i), int64(len(tables)))
		var sent digest
		if err := to.Write(ctx, func(tx *Tx) error { return t.insertAll(ctx, from, tx, &sent) }); err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
		if err := t.compare(ctx, to, sent, func() {}); err != nil {
			return err
		}
	}
	return nil
}

// insertAll puts the table in place of the rows that the migrations put there.
func (t table) insertAll(ctx context.Context, from, to *Tx, sent *digest) error {
	if _, err := to.Exec(ctx, `DELETE FROM `+quoted(t.name)); err != nil {
		return err
	}
	insert, err := to.tx.PrepareContext(ctx, `INSERT INTO `+quoted(t.name)+` (`+t.columnList()+`) VALUES (?`+strings.Repeat(", ?", len(t.columns)-1)+`)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	return from.Each(ctx, func(row Row) error {
		values, err := t.scan(row)
		if err == nil {
			sent.add(values)
			_, err = insert.ExecContext(ctx, values...)
		}
		return err
	}, t.selectAll())
}

// isKeptSQLite tells a database that a restore kept from a dump, and from a SQLite site's backup, which has no log.
func isKeptSQLite(file *os.File) bool {
	header := make([]byte, writeVersion+1)
	_, _ = file.ReadAt(header, 0)
	return bytes.HasPrefix(header, []byte("SQLite format 3\x00")) && header[writeVersion] != withoutLog
}

// restoreKept puts such a database in place of a PostgreSQL site's, whole or not at all.
func restoreKept(ctx context.Context, databaseURL, path string, before *replaced, progress Progress) (done Restored, err error) {
	target, err := beginOnPostgres(ctx, databaseURL)
	if err != nil {
		return done, err
	}
	defer target.close()
	if _, err := target.conn.Exec(ctx, dropTables()); err != nil {
		return done, err
	}
	err = withSQLite(path, func(source *DB) error {
		_, err := transfer(ctx, source, target, func(string) Progress { return progress })
		return err
	})
	if err == nil {
		done, err = target.db.finishRestore(ctx, before)
	}
	if err == nil {
		_, err = target.conn.Exec(ctx, analyze)
	}
	if err != nil {
		return done, err
	}
	return done, target.commit(context.WithoutCancel(ctx))
}
