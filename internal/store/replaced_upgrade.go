package store

import (
	"context"
	"os"

	"github.com/pressly/goose/v3"
)

// The database that a restore replaces may be an older release's. It is read as an upgrade would leave it, and
// stays as it is. These give nil for one that cannot be read: it may be damaged, which is a reason to restore.

func readReplacedPostgres(ctx context.Context, databaseURL string) (*replaced, error) {
	undone, err := beginOnPostgres(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer undone.close()
	return upgradeAndRead(ctx, goose.DialectPostgres, undone.db), nil
}

func readReplacedSQLite(ctx context.Context, dataDir string, progress Progress) (r *replaced, err error) {
	var older bool
	_ = withSQLite(SQLitePath(dataDir), func(db *DB) (err error) {
		if older = isOlder(ctx, db); !older {
			r, err = readReplaced(ctx, db)
		}
		return err
	})
	if !older {
		return r, nil
	}
	source, err := os.Open(SQLitePath(dataDir))
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	copied, err := copyDatabase(source, dataDir, progress)
	if err != nil {
		return nil, err
	}
	defer func() { _ = removeDatabase(copied) }()
	err = withSQLite(copied, func(db *DB) error {
		r = upgradeAndRead(ctx, goose.DialectSQLite3, db)
		return nil
	})
	return r, err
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

func upgradeAndRead(ctx context.Context, dialect goose.Dialect, db *DB) *replaced {
	_ = migrate(ctx, dialect, db.writers, true) // it refuses a later release's, which may still be read
	r, _ := readReplaced(ctx, db)
	return r
}
