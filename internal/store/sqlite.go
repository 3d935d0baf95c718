package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"
)

const (
	sqliteReaders    = 8
	sqliteBusyMillis = 10_000
)

func openSQLite(ctx context.Context, config Config) (*DB, error) {
	path := SQLitePath(config.DataDir)
	release := func() error { return nil }
	if config.BesideServer {
		if err := requireSite(config.DataDir); err != nil {
			return nil, err
		}
	} else {
		var err error
		if release, err = lockDataDir(config.DataDir); err != nil {
			return nil, err
		}
		if err := dropForeignLog(path); err != nil {
			return nil, errors.Join(err, release())
		}
	}
	db, err := connectSQLite(path)
	if err != nil {
		return nil, errors.Join(err, release())
	}
	db.release = release
	if err := migrate(ctx, goose.DialectSQLite3, db.writers, !config.BesideServer); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", path, err), db.close())
	}
	return db, nil
}

func sqliteDSN(path string) string {
	return fmt.Sprintf("file:%s?_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)",
		(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath(), sqliteBusyMillis)
}

func connectSQLite(path string) (*DB, error) {
	dsn := sqliteDSN(path)
	writers, err := sql.Open("sqlite", dsn+"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=secure_delete(1)"+
		"&_pragma=cache_size(-32000)&_pragma=journal_size_limit(67108864)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	readers, err := sql.Open("sqlite", dsn+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writers.Close())
	}
	writers.SetMaxOpenConns(1)
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	db := newDB(readers, writers, &sqliteDialect{})
	db.mark = sqliteMark{filepath.Dir(path)}
	return db, nil
}

// sqliteDialect translates "= ANY($1)" with a []int64 or []string, FOR UPDATE, COLLATE "C",
// strpos, greatest and least.
type sqliteDialect struct {
	translated sync.Map
}

var (
	anyOfArray  = regexp.MustCompile(`= ANY\((\$\d+)\)`)
	sqliteWords = strings.NewReplacer(
		" FOR UPDATE", "", ` COLLATE "C"`, "", "strpos(", "instr(", "greatest(", "max(", "least(", "min(")
)

func (d *sqliteDialect) translate(query string, args []any) (string, []any) {
	translated, ok := d.translated.Load(query)
	if !ok {
		translated = anyOfArray.ReplaceAllString(sqliteWords.Replace(query), `IN (SELECT value FROM json_each($1))`)
		d.translated.Store(query, translated)
	}
	bound := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case []int64, []string:
			list, _ := json.Marshal(arg)
			bound[i] = string(list)
		default:
			bound[i] = arg
		}
	}
	return translated.(string), bound
}

func (d *sqliteDialect) insert(ctx context.Context, tx *sql.Tx, rows *Rows) error {
	statement, err := tx.PrepareContext(ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (?%s) %s", rows.Table,
		strings.Join(rows.Columns, ", "), strings.Repeat(", ?", len(rows.Columns)-1), sqliteWords.Replace(rows.OnConflict)))
	if err != nil {
		return err
	}
	defer statement.Close()
	// The driver starts a goroutine for each cancellable statement; the transaction can still be cancelled.
	ctx = context.WithoutCancel(ctx)
	for _, values := range rows.values {
		if _, err := statement.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
	return nil
}
