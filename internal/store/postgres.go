package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresReaders = 12
	postgresWriters = 8
	rowsPerInsert   = 10_000

	postgresIdleTime = time.Minute
	// A pooler in session mode lends each connection one of the few that all nodes share, until it closes.
	// So a node keeps few, and soon gives each back, however busy it is.
	pooledIdleConnections = 2
	pooledLifetime        = 250 * time.Millisecond

	// A node that freezes in mid-commit loses its locks before the others stop waiting for them.
	// A 2xx answer promises durability, whatever the server's default is.
	// An event's tables grow faster than their statistics, so a plan made while they were small must use indexes.
	writerSettings = `
		SET enable_seqscan = off;
		SET jit = off;
		SET idle_in_transaction_session_timeout = '5s';
		SET lock_timeout = '7s';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`
)

var errDatabaseURL = errors.New("--database-url must look like postgres://user:password@host:5432/hubbub; leave it out for SQLite")

func unreachable(err error) error {
	return fmt.Errorf("cannot use PostgreSQL (%s): start it, or correct --database-url", oneLine(err))
}

func openPostgres(ctx context.Context, site Config) (*DB, error) {
	config, err := pgx.ParseConfig(site.DatabaseURL)
	if err != nil || !strings.HasPrefix(site.DatabaseURL, "postgres") {
		return nil, errDatabaseURL
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 3 * time.Second
	}
	followed := config.Copy()
	stopFollowing := inBackground(newFollower(&followed.Config).run)
	readers := stdlib.OpenDB(*followed)
	writers := stdlib.OpenDB(*followed, stdlib.OptionBeforeConnect(neverCancel), stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, writerSettings)
		if err != nil {
			_ = conn.Close(ctx)
		}
		return err
	}))
	db, unlock := newDB(readers, writers, postgresDialect{}), func() error { return nil }
	db.release = func() error {
		stopFollowing()
		return unlock()
	}
	if err = sizePools(ctx, db); err == nil {
		err = preparePostgres(ctx, db, site.BesideServer)
	}
	if err == nil && site.RedisURL == "" && !site.BesideServer {
		unlock, err = beOnlyNode(ctx, config)
	}
	if err != nil {
		return nil, errors.Join(err, db.close())
	}
	return db, nil
}

func sizePools(ctx context.Context, db *DB) error {
	pooled, err := behindPooler(ctx, db.readers)
	if err != nil {
		return unreachable(err)
	}
	for pool, size := range map[*sql.DB]int{db.readers: postgresReaders, db.writers: postgresWriters} {
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(size)
		pool.SetConnMaxIdleTime(postgresIdleTime)
		if pooled {
			pool.SetMaxIdleConns(pooledIdleConnections)
			pool.SetConnMaxLifetime(pooledLifetime)
		}
	}
	return nil
}

// behindPooler goes by the process id that greets a connection. A pooler makes one up.
func behindPooler(ctx context.Context, pool *sql.DB) (pooled bool, err error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	var serving uint32
	if err := conn.QueryRowContext(ctx, `SELECT pg_backend_pid()`).Scan(&serving); err != nil {
		return false, err
	}
	err = conn.Raw(func(driver any) error {
		pooled = driver.(*stdlib.Conn).Conn().PgConn().PID() != serving
		return nil
	})
	return pooled, err
}

// beOnlyNode keeps a second node with a Redis of its own off the database, for as long as one
// connection lasts. Two would lose nothing, but each would keep fencing the other's writes.
func beOnlyNode(ctx context.Context, config *pgx.ConnConfig) (release func() error, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return func() error { return nil }, fmt.Errorf("cannot use PostgreSQL (%s): allow it more connections", oneLine(err))
	}
	release = func() error { return conn.Close(context.WithoutCancel(ctx)) }
	// The wait covers a node that has only just stopped.
	if _, err := conn.Exec(ctx, `SET lock_timeout = '2s'; SELECT pg_advisory_lock(hashtext('hubbub in-process Redis'))`); err != nil {
		return release, errors.New("another node with an in-process Redis is using this database: give every node the same --redis-url")
	}
	return release, nil
}

func preparePostgres(ctx context.Context, db *DB, besideServer bool) error {
	encoding, err := Value[string](db.Row(ctx, `SHOW server_encoding`))
	if err != nil {
		return unreachable(err)
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the PostgreSQL database is encoded in %s: create one with ENCODING 'UTF8'", encoding)
	}
	// Nodes that start together take turns. Readers have no lock timeout, so a long migration can finish.
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	return migrate(ctx, goose.DialectPostgres, db.readers, !besideServer, goose.WithSessionLocker(locker))
}

type postgresDialect struct{}

func (postgresDialect) translate(query string, args []any) (string, []any) { return query, args }

// insert sends a column as one array, so any number of rows use the same prepared statement.
func (postgresDialect) insert(ctx context.Context, tx *sql.Tx, rows *Rows) error {
	for chunk := range slices.Chunk(rows.values, rowsPerInsert) {
		var selected []string
		var arrays []any
		for column := range rows.Columns {
			array, sqlType, err := columnArray(chunk, column)
			if err != nil {
				return err
			}
			if array == nil {
				selected = append(selected, "NULL")
				continue
			}
			arrays = append(arrays, array)
			selected = append(selected, fmt.Sprintf("unnest($%d::%s[])", len(arrays), sqlType))
		}
		query := fmt.Sprintf("INSERT INTO %s (%s) SELECT %s %s",
			rows.Table, strings.Join(rows.Columns, ", "), strings.Join(selected, ", "), rows.OnConflict)
		if _, err := tx.ExecContext(ctx, query, arrays...); err != nil {
			return err
		}
	}
	return nil
}

// columnArray gathers one column, typed by its first value. It is nil if all are NULL.
func columnArray(rows [][]any, column int) (array any, sqlType string, err error) {
	for _, row := range rows {
		switch row[column].(type) {
		case nil:
		case string:
			return gather[string](rows, column), "text", nil
		case int64:
			return gather[int64](rows, column), "bigint", nil
		case int:
			return gather[int](rows, column), "bigint", nil
		case bool:
			return gather[bool](rows, column), "boolean", nil
		case []byte:
			return gather[[]byte](rows, column), "bytea", nil
		default:
			return nil, "", fmt.Errorf("cannot insert a %T", row[column])
		}
	}
	return nil, "", nil
}

// gather returns a []T, which is the fastest to encode, or a []any if the column has NULLs.
func gather[T any](rows [][]any, column int) any {
	typed := make([]T, len(rows))
	for i, row := range rows {
		value, ok := row[column].(T)
		if !ok {
			mixed := make([]any, len(rows))
			for i, row := range rows {
				mixed[i] = row[column]
			}
			return mixed
		}
		typed[i] = value
	}
	return typed
}
