package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// Copied says how much a copy moved.
type Copied struct {
	Tables, Rows int64
	// FoundRestored says that the SQLite file was a restored one that no server had opened yet.
	FoundRestored bool
}

// CopyToPostgres moves a stopped SQLite site into an empty database, as the same site: nobody logs in again.
// It is one transaction, schema and all, which commits only if every table reads back as it is in SQLite.
// The SQLite site stays as it was, so the release that made it can still open it.
func CopyToPostgres(ctx context.Context, dataDir, databaseURL string, step func(name string) Progress) (done Copied, err error) {
	if err := requireSite(dataDir); err != nil {
		return done, err
	}
	release, err := lockDataDir(dataDir)
	if err != nil {
		return done, err
	}
	defer func() { _ = release() }()
	target, err := beginOnPostgres(ctx, databaseURL)
	if err != nil {
		return done, err
	}
	defer target.close()
	if err := requireEmpty(ctx, target); err != nil {
		return done, err
	}

	path := SQLitePath(dataDir)
	if err = dropForeignLog(path); err == nil {
		err = withSQLite(path, func(source *DB) (err error) {
			done, err = move(ctx, source, target, step)
			return err
		})
	}
	switch {
	case ctx.Err() != nil:
		return done, errors.New("the copy was interrupted, and the database is still empty: run it again")
	case err != nil:
		return done, fmt.Errorf("the copy failed, and the database is still empty (%s): mend that, and run it again", oneLine(err))
	}
	if err := target.commit(context.WithoutCancel(ctx)); err != nil {
		return done, fmt.Errorf("PostgreSQL did not confirm the copy (%s): run it again; a database that is not empty has all of it", oneLine(err))
	}
	return done, nil
}

// requireEmpty also takes the migrations' lock, so that a node that starts meanwhile waits for the whole site.
func requireEmpty(ctx context.Context, target *longTransaction) error {
	var alone bool
	var encoding, occupant string
	err := target.db.Row(ctx, `SELECT pg_try_advisory_xact_lock($1), current_setting('server_encoding')`, lock.DefaultLockID).Scan(&alone, &encoding)
	if err == nil {
		// What an extension brought, such as a provider's statistics, is nobody's data.
		occupant, err = Value[string](target.db.Row(ctx, `SELECT coalesce(min(c.oid::regclass::text), '')
			FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
			WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND n.nspname !~ '^(pg_|information_schema$)'
			AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype IN ('e', 'a', 'i'))`))
	}
	switch {
	case err != nil:
		return fmt.Errorf("cannot use PostgreSQL (%s): correct --to", oneLine(err))
	case !alone:
		return errors.New("another copy or a Hubbub server is setting up that database: give --to one that nothing uses")
	case occupant != "":
		return fmt.Errorf("that database is not empty (it has %s), and nothing was changed: create a new one for --to", occupant)
	case encoding != "UTF8":
		return fmt.Errorf("the PostgreSQL database is encoded in %s: create one with ENCODING 'UTF8'", encoding)
	default:
		return nil
	}
}

const analyze = `SET LOCAL client_min_messages = error; ANALYZE`

// move lets the site go on from its copy.
func move(ctx context.Context, source *DB, target *longTransaction, step func(name string) Progress) (done Copied, err error) {
	if done, err = transfer(ctx, source, target, step); err != nil {
		return done, err
	}
	var before *replaced
	err = source.Snapshot(ctx, func(from *Tx) error {
		restored, err := source.mark.isCopy(ctx, from)
		if restored {
			before = &replaced{}
		}
		return err
	})
	if err != nil {
		return done, err
	}
	return done, target.db.Write(ctx, func(tx *Tx) error {
		// The mark says where its row lies, and the site has only moved. An older schema has no row yet.
		err := execAll(ctx, tx, statement(`UPDATE site_history SET stamp = `+postgresStamp), statement(`UPDATE site SET copied_at = $1`, time.Now().UnixMilli()))
		if err != nil {
			return err
		}
		if done.FoundRestored, err = target.db.resume(ctx, tx, false, before); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, analyze)
		return err
	})
}

// transfer copies at the source's own schema, and upgrades the copy.
func transfer(ctx context.Context, source *DB, target *longTransaction, step func(name string) Progress) (done Copied, err error) {
	schema, err := newMigrator(goose.DialectPostgres, target.db.writers)
	if err != nil {
		return done, err
	}
	err = source.Snapshot(ctx, func(from *Tx) error {
		if err := matchSchema(ctx, from, schema); err != nil {
			return err
		}
		done, err = copyTables(ctx, from, target, step)
		return err
	})
	if err == nil {
		_, err = schema.Up(ctx)
	}
	return done, err
}

// matchSchema migrates an empty database as far as a site is.
func matchSchema(ctx context.Context, site Querier, empty *goose.Provider) error {
	version, err := schemaOf(ctx, site, empty)
	if err == nil {
		_, err = empty.UpTo(ctx, version)
	}
	return err
}

// schemaOf gives a site's schema, if this release knows it.
func schemaOf(ctx context.Context, site Querier, known *goose.Provider) (int64, error) {
	version, err := Value[int64](site.Row(ctx, `SELECT max(version_id) FROM goose_db_version, site`))
	if err != nil {
		return 0, fmt.Errorf("that database is not a Hubbub site: %w", err)
	}
	if sources := known.ListSources(); version > sources[len(sources)-1].Version {
		return 0, fmt.Errorf("the site has schema %d, from a later release: upgrade Hubbub", version)
	}
	return version, nil
}
