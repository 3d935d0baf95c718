// Package store opens a site's Redis and SQL database, and runs the migrations.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"hubbub/internal/keyed"
	"hubbub/internal/store/embedded"
)

// Config says where a site keeps its data. An empty URL selects the built-in engine.
type Config struct {
	DataDir     string
	DatabaseURL string
	RedisURL    string
	// BesideServer opens a database that a server may be using, for a maintenance task.
	// It takes no lock and runs no migration.
	BesideServer bool
}

// A Store is one site's pair of stores.
type Store struct {
	DB    *DB
	Redis redis.UniversalClient
	// Prefix starts every key and channel. It comes from the database, so sites can share a Redis.
	Prefix string
	// RestoredAt is when the site last went on from a backup, in Unix milliseconds, or 0.
	RestoredAt int64
	// FoundRestored says that Open found a restored copy, and so ended every session.
	FoundRestored bool

	closed      atomic.Bool
	stopErasing func()
	secret      string
	embedded    *embedded.Server
}

// Open connects to both stores and brings the schema up to date. Its errors name the remedy.
func Open(ctx context.Context, config Config) (*Store, error) {
	open := openPostgres
	if config.DatabaseURL == "" {
		open = openSQLite
	}
	db, err := open(ctx, config)
	if err != nil {
		return nil, err
	}
	db.dataDir = config.DataDir
	s := &Store{DB: db}
	if err := s.identify(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if db.IsSQLite() && !config.BesideServer {
		s.stopErasing = startErasing(ctx, db)
	}
	if err := s.openRedis(ctx, config.RedisURL); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// identify reads the site's identity, which the first node to start makes.
func (s *Store) identify(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *Tx) error {
		made, err := tx.Exec(ctx, `INSERT INTO site (only_row, id, secret) VALUES (1, $1, $2) ON CONFLICT DO NOTHING`,
			uuid.NewString(), rand.Text()+rand.Text())
		if err != nil {
			return fmt.Errorf("record the site's identity: %w", err)
		}
		if s.FoundRestored, err = s.DB.resume(ctx, tx, made > 0, nil); err != nil {
			return err
		}
		var id string
		if err := tx.Row(ctx, `SELECT id, secret, restored_at FROM site, site_history`).Scan(&id, &s.secret, &s.RestoredAt); err != nil {
			return fmt.Errorf("read the site's identity: %w", err)
		}
		s.Prefix = "hubbub:" + id[:8] + ":"
		return nil
	})
}

func siteID(ctx context.Context, q Querier) (string, error) {
	return Value[string](q.Row(ctx, `SELECT id FROM site`))
}

// Secret derives a signing key for one purpose. It is the same on every node and after a restart.
func (s *Store) Secret(purpose string) []byte {
	sum := keyed.New([]byte(s.secret)).Sum(purpose)
	return sum[:]
}

// SetAddress remembers where the site is served, for the links that commands print.
func (s *Store) SetAddress(ctx context.Context, address string) error {
	_, err := s.DB.WriteOne(ctx, `UPDATE site SET address = $1 WHERE address <> $1`, address)
	return err
}

// Address is what SetAddress was last given, or "".
func (s *Store) Address(ctx context.Context) (string, error) {
	return Value[string](s.DB.Row(ctx, `SELECT address FROM site`))
}

// RedisInProcess reports whether Redis lives in this process, where no other node can reach it.
func (s *Store) RedisInProcess() bool { return s.embedded != nil }

// Close releases both stores. Closing again does nothing.
func (s *Store) Close() (err error) {
	if s.closed.Swap(true) {
		return nil
	}
	if s.Redis != nil {
		err = s.Redis.Close()
	}
	if s.embedded != nil {
		s.embedded.Close()
	}
	if s.stopErasing != nil {
		s.stopErasing()
	}
	return errors.Join(err, s.DB.close())
}
