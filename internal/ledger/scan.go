package ledger

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// listKeys names the partition's keys other than its meta, without their prefix.
//
// A scan is never redirected, and just after a failover the client's list of masters may lack the
// new one. So unless it reached the master that serves the partition, and that has the loader's
// claim if one is named, it returns errTryAgain.
func (w *partitionWorker) listKeys(ctx context.Context, loader string) (names []string, err error) {
	var mu sync.Mutex
	var reached atomic.Bool
	err = w.store.EachRedisMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		switch claim, err := w.loaderAt(ctx, master); {
		case redis.HasErrorPrefix(err, "MOVED"): // no command can reach what it has
			return nil
		case redis.HasErrorPrefix(err, "ASK"), redis.HasErrorPrefix(err, "CLUSTERDOWN"): // it may have some of the keys
		case err != nil:
			return err
		case loader == "" || claim == loader:
			reached.Store(true)
		}
		keys := master.Scan(ctx, 0, w.keys.Key("*"), 20_000).Iterator()
		for key := range keys.Vals(ctx) {
			if name := strings.TrimPrefix(key, string(w.keys)); name != metaKey {
				mu.Lock()
				names = append(names, name)
				mu.Unlock()
			}
		}
		return keys.Err()
	})
	if err == nil && !reached.Load() {
		return nil, errTryAgain
	}
	return names, err
}

// loaderAt asks one server who last claimed the partition.
func (w *partitionWorker) loaderAt(ctx context.Context, master *redis.Client) (string, error) {
	pipe := master.Pipeline()
	if _, isCluster := w.store.Redis.(*redis.ClusterClient); isCluster {
		pipe.Do(ctx, "ASKING") // the partition may be half-way here
	}
	claim := pipe.HGet(ctx, w.keys.Key(metaKey), "loader")
	_, _ = pipe.Exec(ctx) // some managed Clusters refuse ASKING, which does no harm
	if errors.Is(claim.Err(), redis.Nil) {
		return "", nil
	}
	return claim.Result()
}
