package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

var cacheScript = ownScript("cache.lua")

// A Status describes the partition that a Read saw.
type Status struct {
	// Epoch changes with every amendment, so it serves as the version of data that only Amend changes.
	Epoch int64
	// Retired means that the partition has left Redis: only what Cache put there was read.
	Retired bool
}

// Read runs the commands that queue adds, atomically, on a partition that is not being rebuilt.
// What they see may be milliseconds ahead of SQL. queue may be called more than once.
func (l *Ledger) Read(ctx context.Context, p Partition, queue func(pipe redis.Pipeliner, keys Keyspace)) (Status, error) {
	return persist(ctx, l, p, func(ctx context.Context, ln *lane) (Status, error) {
		queued := l.store.Redis.Pipeline()
		queue(queued, ln.keys)
		answer, err := ln.reads.run(ctx, queued.Cmds())
		if err != nil && redis.HasErrorPrefix(err, "WRONGTYPE") {
			return Status{}, ln.mend(ctx, question{rebuild: true})
		} else if err != nil {
			return Status{}, err
		}
		found := answer.(meta)
		if found.state != stateReady && found.state != stateDormant {
			return Status{}, ln.mend(ctx, question{})
		}
		return Status{Epoch: found.epoch, Retired: found.state == stateDormant}, nil
	})
}

// read runs the commands of concurrent Reads in one transaction, and answers each with the meta that it saw.
func (ln *lane) read(ctx context.Context, flights []*flight[[]redis.Cmder]) {
	pipe := ln.store.Redis.TxPipeline()
	fields := askMeta(ctx, pipe, ln.keys)
	for _, f := range flights {
		_ = pipe.BatchProcess(ctx, f.cargo...) // it only queues them
	}
	_, _ = pipe.Exec(ctx) // each result carries its own error
	var found any
	if fields.Err() == nil {
		found = parseMeta(fields.Val())
	}
	for _, f := range flights {
		f.answer, f.err = found, fields.Err()
		for _, result := range f.cargo {
			if f.err == nil && !errors.Is(result.Err(), redis.Nil) {
				f.err = result.Err()
			}
		}
	}
}

// Cache keeps values that were read from SQL after a Read, for a while. They are dropped if the
// partition has been amended or rebuilt since that Read, and by any later rebuild.
func (l *Ledger) Cache(ctx context.Context, p Partition, seen Status, life time.Duration, values map[string]string) error {
	space := l.Keyspace(p)
	keys, args := []string{space.Key(metaKey)}, []any{seen.Epoch, life.Milliseconds()}
	for key, value := range values {
		keys, args = append(keys, space.Key(key)), append(args, value)
	}
	return cacheScript.Run(ctx, l.store.Redis, keys, args...).Err()
}
