package ledger

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

const (
	// Another node takes over from one that has not renewed its lease for this long.
	leaseTime = 3 * time.Second
	// A node stops renewing when SQL has not answered it for this long.
	sqlSilence = 5 * time.Second
)

var (
	claimScript = ownScript("claim.lua")
	loadScript  = ownScript("load.lua")
)

// A lease lets one rebuild or edit load keys into a partition, while scripts wait.
type lease struct {
	*partitionWorker
	holder string
	steps  int
}

// claim takes the lease for a rebuild, unless the partition has changed since it was found wrong.
func (l *lease) claim(ctx context.Context, found meta, life time.Duration) error {
	return accepted(claimScript.Run(ctx, l.store.Redis, []string{l.keys.Key(metaKey)}, l.holder, found.epoch, found.state, life.Milliseconds()))
}

// renew does nothing to a lease that was lost, which the next step finds out.
func (l *lease) renew(ctx context.Context, life time.Duration) {
	_ = l.claim(ctx, meta{epoch: -1}, life)
}

// keepRenewed lets the lease lapse if this node is cut off from SQL. Its work would hang, and hold up every other node.
func (l *lease) keepRenewed(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for store.Sleep(ctx, leaseTime/6) {
			l.renew(ctx, leaseTime)
		}
	})
	renewing.Go(func() {
		for store.Sleep(ctx, leaseTime/3) {
			if l.sqlIsSilent(ctx) {
				cancel()
			}
		}
	})
	return func() {
		cancel()
		renewing.Wait()
	}
}

func (l *lease) sqlIsSilent(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, sqlSilence)
	defer cancel()
	_, err := readWatermark(ctx, l.store.DB, l.partition)
	return err != nil && ctx.Err() != nil
}

// giveUp lets a rebuild start without waiting for the lease to lapse.
func (l *lease) giveUp(ctx context.Context) { l.renew(ctx, l.rebuildPause()) }

// step loads some keys, or returns errTryAgain if the lease or an earlier step was lost.
func (l *lease) step(ctx context.Context, commands []loadCommand) error {
	l.steps++
	keys, args := []string{l.keys.Key(metaKey)}, []any{l.holder, l.steps}
	for _, command := range commands {
		keys, args = append(keys, l.keys.Key(command.key)), append(args, command.name, len(command.values))
		for _, value := range command.values {
			args = append(args, value)
		}
	}
	return accepted(loadScript.Run(ctx, l.store.Redis, keys, args...))
}

func accepted(result *redis.Cmd) error {
	ok, err := result.Bool()
	if err == nil && !ok {
		return errTryAgain
	}
	return err
}
