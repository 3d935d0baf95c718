package store

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// CheckRedis reports why Redis could not take a write just now. Every shard must be able to.
func (s *Store) CheckRedis(ctx context.Context) error {
	if err := s.Redis.Set(ctx, s.Prefix+"ready", 1, time.Minute).Err(); err != nil {
		return err
	}
	return s.EachRedisMaster(ctx, func(ctx context.Context, master *redis.Client) error { return master.Ping(ctx).Err() })
}

// CheckSQL reports why the database could not take a write just now.
// It asks a reader, because a long import may have SQLite's one writer.
func (s *Store) CheckSQL(ctx context.Context) error {
	query := `SELECT pg_is_in_recovery() FROM site`
	if s.DB.IsSQLite() {
		query = `SELECT FALSE FROM site`
	}
	standby, err := Value[bool](s.DB.Row(ctx, query))
	if standby {
		return errors.New("PostgreSQL is a standby")
	}
	return err
}
