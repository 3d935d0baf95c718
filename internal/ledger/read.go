package ledger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

const maxWaitingCostlyReads = 4096

var cacheScript = ownScript("cache.lua")

// A Status describes the partition that a Read saw.
type Status struct {
	// Epoch changes with every edit and rebuild.
	Epoch int64
	// Retired means that the partition has left Redis: only what Cache put there was read.
	Retired bool
}

// Read runs the commands that queue adds, atomically, on a partition that is not being rebuilt.
// What they see may be milliseconds ahead of SQL. queue may be called more than once.
func (l *Ledger) Read(ctx context.Context, p Partition, queue func(pipe redis.Pipeliner, keys Keyspace)) (Status, error) {
	return retry(ctx, l, p, func(ctx context.Context, w *partitionWorker) (Status, error) {
		queued := l.store.Redis.Pipeline()
		queue(queued, w.keys)
		answer, err := w.reads.run(ctx, queued.Cmds())
		if err != nil && redis.HasErrorPrefix(err, "WRONGTYPE") {
			return Status{}, w.recoverAndRetry(ctx, commitRequest{rebuild: true})
		} else if err != nil {
			return Status{}, err
		}
		found := answer.(meta)
		if found.state != stateReady && found.state != stateRetired {
			return Status{}, w.recoverAndRetry(ctx, commitRequest{})
		}
		return Status{Epoch: found.epoch, Retired: found.state == stateRetired}, nil
	})
}

// read runs the commands of concurrent Reads in one transaction, and answers each with the meta that it saw.
func (w *partitionWorker) read(ctx context.Context, calls []*pendingCall[[]redis.Cmder]) {
	found, err := w.readWithMeta(ctx, func(pipe redis.Pipeliner) {
		for _, f := range calls {
			_ = pipe.BatchProcess(ctx, f.payload...) // it only queues them
		}
	})
	for _, f := range calls {
		f.answer, f.err = found, err
		for _, result := range f.payload {
			if f.err == nil && !errors.Is(result.Err(), redis.Nil) {
				f.err = result.Err()
			}
		}
	}
}

// readWithMeta runs commands that only read, and returns the meta of the moment that they all saw.
// Each command carries its own error. queue may be called twice.
func (w *partitionWorker) readWithMeta(ctx context.Context, queue func(pipe redis.Pipeliner)) (meta, error) {
	pipe := w.store.Redis.TxPipeline()
	before := askMeta(ctx, pipe, w.keys)
	queue(pipe)
	_, _ = pipe.Exec(ctx)
	after := before
	if redis.IsOOMError(before.Err()) || redis.IsExecAbortError(before.Err()) {
		// A full Redis refuses any transaction. Every write changes the meta, so it can vouch for plain reads.
		pipe = w.store.Redis.Pipeline()
		before = askMeta(ctx, pipe, w.keys)
		queue(pipe)
		after = askMeta(ctx, pipe, w.keys)
		_, _ = pipe.Exec(ctx)
	}
	if err := cmp.Or(before.Err(), after.Err()); err != nil {
		return meta{}, err
	}
	if !slices.Equal(before.Val(), after.Val()) {
		return meta{}, errTryAgain
	}
	return parseMeta(before.Val()), nil
}

// Cache keeps values that were read from SQL after a Read, for a while. They are dropped if the
// partition has been edited or rebuilt since that Read, and by any later rebuild.
// A full Redis keeps none.
func (l *Ledger) Cache(ctx context.Context, p Partition, seen Status, life time.Duration, values map[string]string) error {
	space := l.Keyspace(p)
	keys, args := []string{space.Key(metaKey)}, []any{seen.Epoch, life.Milliseconds()}
	for key, value := range values {
		keys, args = append(keys, space.Key(key)), append(args, value)
	}
	if err := cacheScript.Run(ctx, l.store.Redis, keys, args...).Err(); !redis.IsOOMError(err) {
		return err
	}
	return nil
}

// CostlyRead runs work that anyone can ask for and that takes milliseconds, such as a search. All such work
// on a node shares half of its cores, in turns by address, so that it cannot starve writes.
func CostlyRead[T any](ctx context.Context, l *Ledger, read func() (T, error)) (result T, err error) {
	if !l.costlyReads.Run(ctx, func() { result, err = read() }) {
		return result, ErrOverloaded
	}
	return result, err
}
