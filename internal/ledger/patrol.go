package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

var dueScript = ownScript("due.lua")

// Run patrols until the context ends: it commits what a dead node left, rebuilds what Redis has
// lost, starts sweeps and retires finished partitions. Every node runs it; there is no leader.
func (l *Ledger) Run(ctx context.Context) error {
	for {
		if err := l.patrol(ctx); err != nil && ctx.Err() == nil {
			l.options.Logger.Debug("cannot patrol", "error", err)
		}
		if !sleep(ctx, l.options.CheckEvery) {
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

func (l *Ledger) patrol(ctx context.Context) error {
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
	_, unreachable := pipe.Exec(ctx) // one dead shard must not stop the patrol of the others
	for i, mark := range marks {
		if metas[i].Err() != nil {
			continue
		}
		ln, err := l.lane(ctx, mark.partition)
		if err != nil {
			return err
		}
		ln.inspect(mark, parseMeta(metas[i].Val()))
	}
	return unreachable
}

// inspect starts what a partition seems to need. It holds no lock, so a round has the last word.
func (ln *lane) inspect(mark watermark, found meta) {
	_, retires := ln.domain.(Retirer)
	switch {
	case found.divergence(mark) != "" || found.head.Seq != found.committed:
		ln.join(question{})
	case retires && time.Since(time.Unix(0, ln.lastChange.Load())) > ln.options.RetireAfter:
		ln.join(question{retire: true})
	}
	if found.due > 0 {
		ln.sweeps.ask()
	}
}

// sweep waits for deadlines that fall before the next patrol, and lets the domain journal them.
func (ln *lane) sweep(ctx context.Context) {
	sweeper, ok := ln.domain.(Sweeper)
	for ok {
		millis, err := dueScript.Run(ctx, ln.store.Redis, []string{ln.keys.Key(metaKey)}).Int64()
		wait := time.Duration(millis) * time.Millisecond
		if err != nil || millis > 2*ln.options.CheckEvery.Milliseconds() {
			return
		}
		if wait > 0 {
			// Short naps notice an earlier deadline that is added meanwhile.
			ok = sleep(ctx, min(wait, 250*time.Millisecond))
			continue
		}
		if err := sweeper.Sweep(ctx, ln.partition); err != nil {
			if !store.Unavailable(err) && ctx.Err() == nil {
				ln.options.Logger.Warn("cannot sweep", "partition", ln.partition, "error", err)
			}
			return
		}
		ok = sleep(ctx, time.Millisecond)
	}
}
