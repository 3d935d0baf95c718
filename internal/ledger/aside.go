package ledger

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func newAsides(l *Ledger) *pipeline[*redis.Cmd] {
	silence := newSilence(l, func(ctx context.Context) error {
		return l.store.EachRedisMaster(ctx, func(ctx context.Context, master *redis.Client) error { return master.Ping(ctx).Err() })
	})
	return newPipeline(l, silence, func(ctx context.Context, flights []*flight[*redis.Cmd]) {
		pipe := l.store.Redis.Pipeline()
		for _, f := range flights {
			_ = pipe.Process(ctx, f.cargo) // it only queues it
		}
		_, _ = pipe.Exec(ctx) // each result carries its own error
		for _, f := range flights {
			f.answer, f.err = f.cargo.Result()
		}
	})
}

// Aside runs a script on keys of no partition, such as a rate limit's, in a pipeline with those of
// concurrent requests. Nothing is journalled, and a lost reply runs it again.
func (l *Ledger) Aside(ctx context.Context, hash string, keys []string, args ...any) (any, error) {
	return l.asides.run(ctx, l.store.Redis.Pipeline().EvalSha(ctx, hash, keys, args...))
}
