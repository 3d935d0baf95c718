package store

import (
	"context"
	"os"

	"github.com/pressly/goose/v3"
)

// The database that a restore replaces may be an older release's. It is read as an upgrade would leave it, and
// stays as it is.

func readReplacedPostgres(ctx context.Context, databaseURL string) (*replaced, error) {
	undone, err := beginOnPostgres(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer undone.close()
	r, err := upgradeAndRead(ctx, goose.DialectPostgres, undone.db)
	return r, unlessDamaged(err)
}

func readReplacedSQLite(ctx context.Context, dataDir string, progress Progress) (r *replaced, err error) {
	var older bool
	err = withSQLite(SQLitePath(dataDir), func(db *DB) (err error) {
		if older = isOlder(ctx, db); !older {
			r, err = readReplaced(ctx, db)
		}
		return err
	})
	if !older {
		return r, unlessDamaged(err)
	}
	source, err := os.Open(SQLitePath(dataDir))
	if err != nil {
		return nil, err
	}
	defer source.Close()
	copied, err := copyDatabase(source, dataDir, progress)
	if err != nil {
		return nil, err
	}
	defer func() { _ = removeDatabase(copied) }()
	err = withSQLite(copied, func(db *DB) (err error) {
		r, err = upgradeAndRead(ctx, goose.DialectSQLite3, db)
		return err
	})
	return r, unlessDamaged(err)
}

// unlessDamaged lets a restore go on without a database whose content cannot be read, since that is a reason
// to restore. A lock, a full disk or a lost connection stops it, or withdrawn access would come back.
func unlessDamaged(err error) error {
	if Unavailable(err) {
		return err
	}
	return nil
}

func isOlder(ctx context.Context, db *DB) bool {
	schema, err := newMigrator(goose.DialectSQLite3, db.writers)
	if err != nil {
		return false
	}
	version, err := schemaOf(ctx, db, schema)
	sources := schema.ListSources()
	return err == nil && version < sources[len(sources)-1].Version
}

func upgradeAndRead(ctx context.Context, dialect goose.Dialect, db *DB) (*replaced, error) {
	schema, err := newMigrator(dialect, db.writers)
	if err == nil {
		_, err = schema.Up(ctx)
	}
	if Unavailable(err) {
		return nil, err
	}
	return readReplaced(ctx, db)
}
