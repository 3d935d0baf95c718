package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
)

// A DB is SQLite or PostgreSQL. Queries are written once, in PostgreSQL's dialect;
// sqliteDialect lists the few constructs that are translated.
// Its own methods read what is committed. All changes go through Write.
type DB struct {
	querier
	readers, writers *sql.DB
	release          func() error
	disk             disk
	mark             copyMark
	// erased is set when text has been deleted, until an eraser sees to it.
	erased atomic.Bool
	// dataDir may have databases that were set aside. settingAside is held while one is open.
	dataDir      string
	settingAside sync.Mutex
}

// A Tx is a transaction. Read all of one query's rows before starting the next.
type Tx struct {
	querier
	tx     *sql.Tx
	erases bool
}

// A dialect is all that differs between the two databases.
type dialect interface {
	translate(query string, args []any) (string, []any)
	insert(ctx context.Context, tx *sql.Tx, rows *Rows) error
}

func newDB(readers, writers *sql.DB, d dialect) *DB {
	return &DB{querier: querier{readers, d}, readers: readers, writers: writers, mark: postgresMark{}}
}

// IsSQLite reports which database this is.
func (db *DB) IsSQLite() bool {
	_, ok := db.dialect.(*sqliteDialect)
	return ok
}

// Write runs change in a transaction, and commits it durably unless change fails.
// SQLite has one write connection, so change must not call Write again.
func (db *DB) Write(ctx context.Context, change func(tx *Tx) error) error {
	if db.IsSQLite() {
		return db.disk.noteWrite(db.transact(ctx, db.writers, nil, change, (*sql.Tx).Commit))
	}
	lasting, commit, release := lastingCommit(ctx)
	defer release()
	return db.disk.noteWrite(db.transact(lasting, db.writers, nil, change, commit))
}

// WriteOne is Write for one statement. It returns how many rows that changed.
func (db *DB) WriteOne(ctx context.Context, statement string, args ...any) (changed int64, err error) {
	err = db.Write(ctx, func(tx *Tx) error {
		changed, err = tx.Exec(ctx, statement, args...)
		return err
	})
	return changed, err
}

// Snapshot runs read against one committed moment.
func (db *DB) Snapshot(ctx context.Context, read func(tx *Tx) error) error {
	return db.transact(ctx, db.readers, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, read, (*sql.Tx).Commit)
}

func (db *DB) transact(ctx context.Context, pool *sql.DB, options *sql.TxOptions, work func(*Tx) error, commit func(*sql.Tx) error) error {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer func() { _ = tx.Rollback() }()
	within := &Tx{querier: querier{tx, db.dialect}, tx: tx}
	if err := work(within); err != nil {
		return err
	}
	if within.erases {
		defer db.erased.Store(true)
	}
	return commit(tx)
}

// Exec runs a statement and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	query, args = tx.prepare(ctx, query, args)
	result, err := tx.tx.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, tx.abort(err)
	}
	return result.RowsAffected()
}

// abort ends the transaction at its first failed write, as PostgreSQL does. SQLite may have rolled back
// by itself, as on a full disk, and would then commit each later statement alone.
func (tx *Tx) abort(cause error) error {
	_ = tx.tx.Rollback()
	return cause
}

// ExecOne runs a statement that must change exactly one row.
func (tx *Tx) ExecOne(ctx context.Context, query string, args ...any) error {
	changed, err := tx.Exec(ctx, query, args...)
	if err == nil && changed != 1 {
		return fmt.Errorf("a statement changed %d rows instead of one: %s", changed, query)
	}
	return err
}

// Rows is a bulk insert. A column's values are all string, int64, int, bool or []byte;
// nil stands for NULL.
type Rows struct {
	Table   string
	Columns []string
	// OnConflict is an optional "ON CONFLICT …" clause. No two of the rows may conflict with each other.
	OnConflict string
	values     [][]any
}

// Add appends a row, with a value for each column.
func (r *Rows) Add(values ...any) { r.values = append(r.values, values) }

// Upsert starts Rows that overwrite those with the same key. The key and the other columns are as in "rush, id".
func Upsert(table, key, others string) *Rows {
	return merging(table, key, others, func(column string) string { return "excluded." + column })
}

// Increments is like Upsert, but adds each value to the one that is stored.
func Increments(table, key, others string) *Rows {
	return merging(table, key, others, func(column string) string { return table + "." + column + " + excluded." + column })
}

func merging(table, key, others string, merged func(column string) string) *Rows {
	names := func(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
	changes := names(others)
	for i, column := range changes {
		changes[i] = column + " = " + merged(column)
	}
	return &Rows{Table: table, Columns: names(key + "," + others), OnConflict: "ON CONFLICT (" + key + ") DO UPDATE SET " + strings.Join(changes, ", ")}
}

// Insert stores any number of rows, in the way that is fastest for the database.
func (tx *Tx) Insert(ctx context.Context, rows *Rows) error {
	if len(rows.values) == 0 {
		return nil
	}
	countQuery(ctx)
	if err := tx.dialect.insert(ctx, tx.tx, rows); err != nil {
		return tx.abort(fmt.Errorf("insert into %s: %w", rows.Table, err))
	}
	return nil
}

// closePool passes over idle connections that were cut when their server failed.
func closePool(pool *sql.DB) error {
	if err := pool.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

func (db *DB) close() error {
	err := errors.Join(closePool(db.readers), closePool(db.writers))
	if db.release != nil {
		err = errors.Join(err, db.release())
	}
	return err
}
