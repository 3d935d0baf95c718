package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

var dueScript = ownScript("due.lua")

// Run reconciles Redis with SQL until the context ends: it commits what a dead node left, rebuilds what Redis has
// lost, starts sweeps and retires finished partitions. Every node runs it; there is no leader.
func (l *Ledger) Run(ctx context.Context) error {
	for {
		if err := l.reconcile(ctx); err != nil && ctx.Err() == nil {
			l.options.Logger.Debug("cannot reconcile", "error", err)
		}
		if !store.Sleep(ctx, l.options.CheckEvery) {
			return nil
		}
	}
}

// Partitions lists those that belong in Redis.
func (l *Ledger) Partitions(ctx context.Context) ([]Partition, error) {
	marks, err := l.residents(ctx)
	partitions := make([]Partition, len(marks))
	for i, mark := range marks {
		partitions[i] = mark.partition
	}
	return partitions, err
}

func (l *Ledger) residents(ctx context.Context) ([]watermark, error) {
	marks, err := store.All(ctx, l.store.DB, scanWatermark, selectWatermarks+` WHERE resident ORDER BY name`)
	return slices.DeleteFunc(marks, func(mark watermark) bool { return l.domains[mark.partition.Kind()] == nil }), err
}

func (l *Ledger) reconcile(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	marks, err := l.residents(ctx)
	if err != nil {
		return err
	}
	pipe := l.store.Redis.Pipeline()
	metas := make([]*redis.SliceCmd, len(marks))
	for i, mark := range marks {
		metas[i] = askMeta(ctx, pipe, l.Keyspace(mark.partition))
	}
	_, unreachable := pipe.Exec(ctx) // one dead shard must not stop the reconciling of the others
	for i, mark := range marks {
		if metas[i].Err() != nil {
			continue
		}
		w, err := l.worker(ctx, mark.partition)
		if err != nil {
			return err
		}
		w.inspect(mark, parseMeta(metas[i].Val()))
	}
	return unreachable
}

// inspect starts what a partition seems to need. It holds no lock, so a cycle has the last word.
func (w *partitionWorker) inspect(mark watermark, found meta) {
	_, retires := w.domain.(Retirer)
	switch {
	case found.divergence(mark) != "" || found.head.Seq != found.committed:
		w.joinCycle(commitRequest{})
	case retires && time.Since(time.Unix(0, w.lastChange.Load())) > w.options.RetireAfter:
		w.joinCycle(commitRequest{retire: true})
	}
	if found.due > 0 {
		w.sweeps.trigger()
	}
}

// sweep waits for deadlines that fall before the next reconciliation, and lets the domain journal them.
func (w *partitionWorker) sweep(ctx context.Context) {
	sweeper, ok := w.domain.(Sweeper)
	for ok {
		millis, err := dueScript.Run(ctx, w.store.Redis, []string{w.keys.Key(metaKey)}).Int64()
		wait := time.Duration(millis) * time.Millisecond
		if err != nil || millis > 2*w.options.CheckEvery.Milliseconds() {
			return
		}
		if wait > 0 {
			// Short naps notice an earlier deadline that is added meanwhile.
			ok = store.Sleep(ctx, min(wait, 250*time.Millisecond))
			continue
		}
		if err := sweeper.Sweep(ctx, w.partition); err != nil {
			if !store.Unavailable(err) && ctx.Err() == nil {
				w.options.Logger.Warn("cannot sweep", "partition", w.partition, "error", err)
			}
			return
		}
		ok = store.Sleep(ctx, time.Millisecond)
	}
}
