package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/redis/go-redis/v9"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var (
	// Connection, rollback, resources, lock timeout, shutdown, I/O, standby, idle timeout.
	passingPostgresStates = []string{"08", "40", "53", "55", "57", "58", "25006", "25P03"}
	passingSQLiteCodes    = []int{
		sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_READONLY,
		sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN,
	}
	passingRedisReplies = []string{
		"LOADING", "READONLY", "CLUSTERDOWN", "TRYAGAIN", "MASTERDOWN", "MOVED", "ASK", "BUSY", "OOM",
		"NOREPLICAS", "MISCONF", "NOAUTH", "WRONGPASS", "max number of clients",
	}
	brokenLinks = []error{
		context.Canceled, context.DeadlineExceeded, io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn,
		sql.ErrTxDone, sql.ErrConnDone, pgconn.ErrConnClosed, redis.ErrClosed, redis.ErrPoolTimeout,
		redis.ErrPoolExhausted, redis.ErrClusterTopologyUnhealthy,
	}
)

// Unavailable reports whether an error is about a store's health rather than what was asked of it.
func Unavailable(err error) bool {
	if err == nil {
		return false
	}
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if _, ok := errors.AsType[*pgconn.PgError](err); ok {
		return hasPostgresState(err, passingPostgresStates...)
	}
	if _, ok := errors.AsType[*sqlite.Error](err); ok {
		return hasSQLiteCode(err, passingSQLiteCodes...)
	}
	if _, ok := errors.AsType[redis.Error](err); ok {
		return SlotIsMoving(err) || slices.ContainsFunc(passingRedisReplies, func(reply string) bool { return redis.HasErrorPrefix(err, reply) })
	}
	if _, ok := errors.AsType[net.Error](err); ok {
		return true
	}
	// go-redis has no error values for a Sentinel or Cluster that it cannot reach.
	return slices.ContainsFunc(brokenLinks, func(broken error) bool { return errors.Is(err, broken) }) ||
		strings.Contains(err.Error(), "redis: all sentinels") || strings.Contains(err.Error(), "redis: cluster ")
}

// SlotIsMoving reports whether a script met a key that its master lacks, while their Cluster slot migrates.
func SlotIsMoving(err error) bool { return strings.Contains(err.Error(), "non local key") }

// refusedByDisk reports whether the database's storage is full, failing or read-only.
func refusedByDisk(err error) bool {
	return hasSQLiteCode(err, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY) || hasPostgresState(err, "53100", "58030")
}

// hasSQLiteCode takes primary result codes.
func hasSQLiteCode(err error, codes ...int) bool {
	refusal, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(codes, refusal.Code()&0xff)
}

// hasPostgresState takes whole SQLSTATE codes, or their classes.
func hasPostgresState(err error, states ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.ContainsFunc(states, func(state string) bool { return strings.HasPrefix(refusal.Code, state) })
}

// oneLine flattens a driver's error for the single line that ends a failed start.
func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }
