package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// The database's disk must have this much room, which is several times what a commit takes.
	roomBytes = 256 << 10
	// Anyone may ask whether a node is ready, so one look at the disk serves for this long.
	roomLife = time.Second
	// Each node tries a failed commit again every second, so a refusal that lasts stays this fresh.
	refusalLife = 3 * time.Second
)

// CheckRedis reports why Redis could not take a write just now. Every shard must be able to.
func (s *Store) CheckRedis(ctx context.Context) error {
	err := s.Redis.Set(ctx, s.Prefix+"ready", 1, time.Minute).Err()
	if _, isCluster := s.Redis.(*redis.ClusterClient); err != nil || !isCluster {
		return err
	}
	return s.EachRedisMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		switch info, err := master.ClusterInfo(ctx).Result(); {
		case err != nil:
			return err
		case !strings.Contains(info, "cluster_state:ok"):
			return fmt.Errorf("%s calls the Cluster down", master.Options().Addr)
		}
		// A script with this first line is refused wherever a write would be, and needs no key of the shard's.
		return master.Eval(ctx, "#!lua\nreturn 1", nil).Err()
	})
}

// CheckSQL reports why the database could not take a write just now.
// It uses no writer, because a long import may have SQLite's only one.
func (s *Store) CheckSQL(ctx context.Context) error {
	query := `SELECT current_setting('transaction_read_only') = 'on' FROM site`
	if s.DB.IsSQLite() {
		query = `SELECT FALSE FROM site`
	}
	switch readOnly, err := Value[bool](s.DB.Row(ctx, query)); {
	case err != nil:
		return err
	case readOnly:
		return errors.New("PostgreSQL is read-only")
	}
	if last := s.DB.disk.refusal.Load(); last != nil && time.Since(last.at) <= refusalLife {
		return fmt.Errorf("a write has just failed: %w", last.err)
	}
	return s.DB.checkRoom(ctx)
}

// disk is what is known of the database's storage. A look finds a full disk before a write does,
// and a write finds limits that no look can, such as a quota on the database itself.
type disk struct {
	refusal atomic.Pointer[finding]

	looking sync.Mutex
	looked  time.Time
	noRoom  error
}

// A finding is an error, and when it was last seen.
type finding struct {
	err error
	at  time.Time
}

// noteWrite passes on a write's result, and remembers it if the storage refused.
func (d *disk) noteWrite(err error) error {
	if refusedByDisk(err) {
		d.refusal.Store(&finding{err, time.Now()})
	}
	return err
}

// checkRoom has a scratch file written beside the database. A write to a table would prove less,
// since it may fit in a page that the database has already.
func (db *DB) checkRoom(ctx context.Context) error {
	db.disk.looking.Lock()
	defer db.disk.looking.Unlock()
	if time.Since(db.disk.looked) < roomLife {
		return db.disk.noRoom
	}
	look := db.spillInPostgres
	if db.IsSQLite() {
		look = db.writeBesideSQLite
	}
	err := look(ctx)
	if ctx.Err() == nil {
		db.disk.looked, db.disk.noRoom = time.Now(), err
	}
	return err
}

func (db *DB) writeBesideSQLite(ctx context.Context) error {
	database, err := Value[string](db.Row(ctx, `SELECT file FROM pragma_database_list WHERE name = 'main'`))
	if err != nil {
		return err
	}
	scratch, filler := filepath.Join(filepath.Dir(database), "room.tmp"), make([]byte, roomBytes)
	_, _ = rand.Read(filler) // some file systems compress
	defer func() { _ = os.Remove(scratch) }()
	return os.WriteFile(scratch, filler, 0o600)
}

// spillInPostgres reads more rows than fit in memory. That takes a temporary file, but no privilege and no WAL.
func (db *DB) spillInPostgres(ctx context.Context) error {
	const bytesPerRow = 14
	err := db.Snapshot(ctx, func(tx *Tx) error {
		_, err := tx.Exec(ctx, fmt.Sprintf(`SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, %d)`, roomBytes/bytesPerRow))
		return err
	})
	if hasPostgresState(err, "53400") { // temp_file_limit says nothing of the disk
		return nil
	}
	return err
}
