package ledger

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func newUnjournaledPipeline(l *Ledger) *pipeline[*redis.Cmd] {
	breaker := newCircuitBreaker(l, func(ctx context.Context) error {
		return l.store.EachRedisMaster(ctx, func(ctx context.Context, master *redis.Client) error { return master.Ping(ctx).Err() })
	})
	return newPipeline(l, breaker, func(ctx context.Context, calls []*pendingCall[*redis.Cmd]) {
		pipe := l.store.Redis.Pipeline()
		for _, f := range calls {
			_ = pipe.Process(ctx, f.payload) // it only queues it
		}
		_, _ = pipe.Exec(ctx) // each result carries its own error
		for _, f := range calls {
			f.answer, f.err = f.payload.Result()
		}
	})
}

// EvalUnjournaled runs a script on keys of no partition, such as a rate limit's, in a pipeline with those of
// concurrent requests. Nothing is journalled, and a lost reply runs it again.
func (l *Ledger) EvalUnjournaled(ctx context.Context, hash string, keys []string, args ...any) (any, error) {
	return l.unjournaled.run(ctx, l.store.Redis.Pipeline().EvalSha(ctx, hash, keys, args...))
}
