package ledger

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"hubbub/internal/store"
)

const rebuildTimeout = 10 * time.Minute

// Rebuild loads a partition from SQL afresh. A domain calls it when a read finds a key missing.
func (l *Ledger) Rebuild(ctx context.Context, p Partition) error {
	_, err := retry(ctx, l, p, func(ctx context.Context, w *partitionWorker) (*commitCycle, error) {
		return w.awaitCycle(ctx, commitRequest{rebuild: true})
	})
	return err
}

// rebuild replaces a partition's keys with what SQL holds. It returns errTryAgain if another node
// is doing so. The claim comes first, so that nodes which all see the damage raise the epoch once.
func (w *partitionWorker) rebuild(ctx context.Context, cause divergence, found meta, reload bool) (watermark, error) {
	ctx, cancel := context.WithTimeout(ctx, rebuildTimeout)
	defer cancel()
	if !found.isLeased() && cause != "requested" && !store.Sleep(ctx, w.rebuildPause()) {
		return watermark{}, ctx.Err()
	}
	select {
	case w.rebuilds <- struct{}{}:
		defer func() { <-w.rebuilds }()
	case <-ctx.Done():
		return watermark{}, ctx.Err()
	}

	b := rebuilder{&lease{partitionWorker: w, holder: rand.Text()}}
	if err := b.claim(ctx, found, leaseTime); err != nil {
		return watermark{}, err
	}
	w.rebuildStreak.Add(1)
	started := time.Now()
	stopRenewing := b.keepRenewed(ctx)
	mark, err := b.run(ctx, reload)
	stopRenewing()
	if err != nil {
		b.giveUp(ctx)
		return mark, fmt.Errorf("rebuild %s: %w", w.partition, err)
	}
	w.options.Logger.Debug("rebuilt", "partition", w.partition, "cause", string(cause), "took", time.Since(started))
	if w.options.OnRebuild != nil {
		w.options.OnRebuild(w.partition, string(cause))
	}
	w.sweeps.trigger()
	return mark, nil
}

// rebuildPause grows while rebuilds follow each other with nothing committed in between.
func (w *partitionWorker) rebuildPause() time.Duration {
	streak := w.rebuildStreak.Load()
	if streak == 0 {
		return 0
	}
	return 5 * time.Millisecond << min(streak, 7)
}

// A rebuilder is one attempt to load a partition.
type rebuilder struct{ *lease }

func (b rebuilder) run(ctx context.Context, reload bool) (watermark, error) {
	mark, err := b.fence(ctx, reload)
	if err != nil {
		return mark, err
	}
	load := &Loader{send: func(commands []loadCommand) error { return b.step(ctx, commands) }}
	if err := b.wipe(ctx, load); err != nil {
		return mark, err
	}
	state := stateRetired
	if mark.resident {
		state = stateReady
		if err := b.restore(ctx, mark, load); err != nil {
			return mark, err
		}
	}
	load.finish(state, mark)
	return mark, load.flush()
}

// fence writes the new epoch to SQL before anything is loaded.
func (b rebuilder) fence(ctx context.Context, reload bool) (mark watermark, err error) {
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
func (b rebuilder) wipe(ctx context.Context, load *Loader) error {
	for emptyPasses := 0; emptyPasses < 2; {
		keys, err := b.listKeys(ctx, b.holder)
		if err != nil {
			return err
		}
		if emptyPasses++; len(keys) > 0 {
			emptyPasses = 0
		}
		for _, key := range keys {
			load.Delete(key)
		}
		if err := load.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (b rebuilder) restore(ctx context.Context, mark watermark, load *Loader) error {
	return b.store.DB.Snapshot(ctx, func(tx *store.Tx) error {
		switch current, err := readWatermark(ctx, tx, b.partition); {
		case err != nil:
			return err
		case current != mark:
			return errTryAgain // an edit has overtaken this rebuild
		}
		if err := b.domain.Restore(ctx, tx, b.partition, load); err != nil {
			return err
		}
		return restoreRequests(ctx, tx, b.partition, load)
	})
}
