package store

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const followEvery = 4 * time.Second

// A follower keeps a node's connections on the server that its address leads to now. After a failover
// the old server may be read-only or silent, and then nothing would tell its connections to move.
type follower struct {
	config *pgconn.Config

	mu      sync.Mutex
	servers map[*pgconn.PgConn]string
}

// newFollower makes every connection that the configuration opens known to it.
func newFollower(config *pgconn.Config) *follower {
	f, asked := &follower{config: config, servers: map[*pgconn.PgConn]string{}}, config.ValidateConnect
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		if asked != nil { // by the URL's target_session_attrs
			if err := asked(ctx, conn); err != nil {
				return err
			}
		}
		return f.admit(ctx, conn)
	}
	return f
}

// admit refuses a standby, and notes which server a connection has reached, in which mode.
func (f *follower) admit(ctx context.Context, conn *pgconn.PgConn) error {
	results, err := conn.Exec(ctx, `
		SELECT extract(epoch FROM pg_postmaster_start_time()) || current_setting('transaction_read_only')
		WHERE NOT pg_is_in_recovery()`).ReadAll()
	if err != nil {
		return err
	}
	if len(results[0].Rows) == 0 {
		return errors.New("the server is a standby")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.servers[conn] = string(results[0].Rows[0][0])
	return nil
}

func (f *follower) run(ctx context.Context) {
	for Sleep(ctx, followEvery) {
		f.follow(ctx)
	}
}

// follow makes a new connection, and cuts those that lead elsewhere. Their queries fail at once.
func (f *follower) follow(ctx context.Context) {
	fresh, err := pgconn.ConnectConfig(ctx, f.config)
	if err == nil {
		_ = fresh.Close(ctx)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	current, reached := f.servers[fresh]
	for conn, server := range f.servers {
		select {
		case <-conn.CleanupDone():
			delete(f.servers, conn)
		default:
			if reached && server != current {
				_ = conn.Conn().Close()
			}
		}
	}
}

// neverCancel makes a connection that is given up simply close. pgx would first dial again and ask for its statement
// to be cancelled. To a commit that awaits a synchronous standby, that means "go on without it": others would
// then read, and acknowledge, what a failover loses.
func neverCancel(_ context.Context, config *pgx.ConnConfig) error {
	var connected atomic.Bool
	dial := config.DialFunc
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if connected.Load() {
			return nil, errors.ErrUnsupported
		}
		return dial(ctx, network, address)
	}
	config.AfterConnect = func(context.Context, *pgconn.PgConn) error {
		connected.Store(true)
		return nil
	}
	return nil
}

// lastingCommit gives a transaction a context that ends with its caller's, unless the commit has begun. The caller may
// then leave, but the connection keeps its place in the pool until PostgreSQL answers. A commit that awaits a synchronous
// standby outlives its connection, so opening new ones would use up the server's.
func lastingCommit(caller context.Context) (lasting context.Context, commit func(*sql.Tx) error, release func()) {
	lasting, end := context.WithCancel(context.WithoutCancel(caller))
	detach := context.AfterFunc(caller, end)
	commit = func(tx *sql.Tx) error {
		if caller.Err() != nil || !detach() {
			return caller.Err()
		}
		committed := make(chan error, 1)
		go func() {
			defer end()
			committed <- tx.Commit()
		}()
		select {
		case err := <-committed:
			return err
		case <-caller.Done():
			return caller.Err()
		}
	}
	return lasting, commit, func() {
		if detach() {
			end()
		}
	}
}
