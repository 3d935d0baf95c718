package ledger

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

const (
	// Another node takes over a rebuild whose loader has been silent this long.
	loaderLease    = 3 * time.Second
	rebuildTimeout = 10 * time.Minute
)

var (
	claimScript = ownScript("claim.lua")
	loadScript  = ownScript("load.lua")
)

// Rebuild loads a partition from SQL afresh. A domain calls it when a read finds a key missing.
func (l *Ledger) Rebuild(ctx context.Context, p Partition) error {
	_, err := persist(ctx, l, p, func(ctx context.Context, ln *lane) (*round, error) {
		return ln.ask(ctx, question{rebuild: true})
	})
	return err
}

// rebuild replaces a partition's keys with what SQL holds. It returns errTryAgain if another node
// is doing so. The claim comes first, so that nodes which all see the damage raise the epoch once.
func (ln *lane) rebuild(ctx context.Context, cause divergence, found meta, reload bool) (watermark, error) {
	ctx, cancel := context.WithTimeout(ctx, rebuildTimeout)
	defer cancel()
	if found.state != stateLoading && cause != "requested" && !sleep(ctx, ln.rebuildPause()) {
		return watermark{}, ctx.Err()
	}
	select {
	case ln.rebuilds <- struct{}{}:
		defer func() { <-ln.rebuilds }()
	case <-ctx.Done():
		return watermark{}, ctx.Err()
	}

	b := &rebuilder{lane: ln, loader: rand.Text()}
	if err := b.claim(ctx, found.epoch, loaderLease); err != nil {
		return watermark{}, err
	}
	ln.rebuildStreak.Add(1)
	started := time.Now()
	mark, err := b.underLease(ctx, func() (watermark, error) { return b.run(ctx, reload) })
	if err != nil {
		return mark, fmt.Errorf("rebuild %s: %w", ln.partition, err)
	}
	ln.options.Logger.Debug("rebuilt", "partition", ln.partition, "cause", string(cause), "took", time.Since(started))
	if ln.options.OnRebuild != nil {
		ln.options.OnRebuild(ln.partition, string(cause))
	}
	ln.sweeps.ask()
	return mark, nil
}

// rebuildPause grows while rebuilds follow each other with nothing committed in between.
func (ln *lane) rebuildPause() time.Duration {
	streak := ln.rebuildStreak.Load()
	if streak == 0 {
		return 0
	}
	return 5 * time.Millisecond << min(streak, 7)
}

// A rebuilder is one attempt to load a partition.
type rebuilder struct {
	*lane
	loader string
	steps  int
}

func (b *rebuilder) claim(ctx context.Context, epochSeen int64, lease time.Duration) error {
	return accepted(claimScript.Run(ctx, b.store.Redis, []string{b.keys.Key(metaKey)}, b.loader, epochSeen, lease.Milliseconds()))
}

// underLease renews the claim while load runs, and gives it up if load fails.
func (b *rebuilder) underLease(ctx context.Context, load func() (watermark, error)) (watermark, error) {
	const renewal = -1
	loading, loaded := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for sleep(loading, loaderLease/6) {
			_ = b.claim(loading, renewal, loaderLease) // the next step finds out if it was lost
		}
	})
	mark, err := load()
	loaded()
	renewing.Wait()
	if err != nil {
		_ = b.claim(ctx, renewal, b.rebuildPause())
	}
	return mark, err
}

func (b *rebuilder) run(ctx context.Context, reload bool) (watermark, error) {
	mark, err := b.fence(ctx, reload)
	if err != nil {
		return mark, err
	}
	load := &Loader{send: func(commands []loadCommand) error { return b.step(ctx, commands) }}
	if err := b.wipe(ctx, load); err != nil {
		return mark, err
	}
	state := stateDormant
	if mark.resident {
		state = stateReady
		if err := b.restore(ctx, mark, load); err != nil {
			return mark, err
		}
	}
	load.HSet(metaKey, "state", state, "epoch", mark.epoch, "seq", mark.Seq, "head", mark.ID, "committed", mark.Seq, "due", load.due)
	return mark, load.flush()
}

// fence writes the new epoch to SQL before anything is loaded.
func (b *rebuilder) fence(ctx context.Context, reload bool) (mark watermark, err error) {
	err = b.store.DB.Write(ctx, func(tx *store.Tx) error {
		if mark, err = lockWatermark(ctx, tx, b.partition); err != nil {
			return err
		}
		mark.fence()
		mark.resident = mark.resident || reload
		return mark.save(ctx, tx)
	})
	return mark, err
}

// wipe scans until two passes in a row find nothing. One can miss keys that move between shards,
// or go on at another server after a failover.
func (b *rebuilder) wipe(ctx context.Context, load *Loader) error {
	for emptyPasses := 0; emptyPasses < 2; {
		keys, err := b.listKeys(ctx, b.loader)
		if err != nil {
			return err
		}
		if emptyPasses++; len(keys) > 0 {
			emptyPasses = 0
		}
		for _, key := range keys {
			load.add("UNLINK", key)
		}
		if err := load.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (b *rebuilder) restore(ctx context.Context, mark watermark, load *Loader) error {
	return b.store.DB.Snapshot(ctx, func(tx *store.Tx) error {
		switch current, err := readWatermark(ctx, tx, b.partition); {
		case err != nil:
			return err
		case current != mark:
			return errTryAgain // an amendment has overtaken this rebuild
		}
		if err := b.domain.Restore(ctx, tx, b.partition, load); err != nil {
			return err
		}
		return restoreRequests(ctx, tx, b.partition, load)
	})
}

func (b *rebuilder) step(ctx context.Context, commands []loadCommand) error {
	b.steps++
	keys, args := []string{b.keys.Key(metaKey)}, []any{b.loader, b.steps}
	for _, command := range commands {
		keys, args = append(keys, b.keys.Key(command.key)), append(args, command.name, len(command.values))
		for _, value := range command.values {
			args = append(args, value)
		}
	}
	return accepted(loadScript.Run(ctx, b.store.Redis, keys, args...))
}

func accepted(result *redis.Cmd) error {
	ok, err := result.Bool()
	if err == nil && !ok {
		return errTryAgain
	}
	return err
}
