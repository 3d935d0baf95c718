package ledger

import (
	"context"
	"crypto/rand"
	"errors"

	"hubbub/internal/store"
	"hubbub/realtime"
)

var freezeScript = ownScript("freeze.lua")

// An Edit is an operator's change in progress. SQL holds every write that was decided before it.
type Edit struct {
	Tx *store.Tx
	// Patch takes the keys that the change alters, so that Redis ends as Restore would load it.
	Patch *Loader

	rebuild bool
}

// Rebuild is for a change that reshapes keys. The whole partition is loaded in place of the Patch,
// and every subscriber gets a new snapshot.
func (e *Edit) Rebuild() { e.rebuild = true }

// Edit makes a rare or bulk change in SQL, as the partition's only writer, at the cost of what it
// changes: it freezes the partition, commits the journal, runs change, and patches Redis. What change
// returns becomes the entry's data, which Project is given. Other writes wait meanwhile, so do slow
// work, such as parsing, before calling it.
//
// A failure at any point leaves an epoch that differs or a lease that lapses, and a rebuild follows.
func (l *Ledger) Edit(ctx context.Context, p Partition, request Request, kind string, change func(*Edit) (any, error)) (Entry, error) {
	for {
		e, err := retry(ctx, l, p, freeze)
		if err != nil {
			return Entry{}, err
		}
		entry, err := e.run(ctx, request, kind, change)
		if !errors.Is(err, errTryAgain) {
			return entry, err
		}
	}
}

// An editor is one attempt at an edit.
type editor struct {
	*lease
	// frozen is false for a retired partition, which no script can change.
	frozen bool

	from    realtime.Position
	mark    watermark
	entries []Entry // those of the journal, and then the edit's own
	patch   [][]loadCommand
}

func freeze(ctx context.Context, w *partitionWorker) (*editor, error) {
	e := &editor{lease: &lease{partitionWorker: w, holder: rand.Text()}}
	state, err := freezeScript.Run(ctx, w.store.Redis, []string{w.keys.Key(metaKey)}, e.holder, leaseTime.Milliseconds()).Text()
	if err != nil {
		return nil, err
	}
	if e.frozen = state == stateFrozen; !e.frozen && state != stateRetired {
		return nil, w.recoverAndRetry(ctx, commitRequest{})
	}
	return e, nil
}

func (e *editor) run(ctx context.Context, request Request, kind string, change func(*Edit) (any, error)) (entry Entry, err error) {
	// Once the partition is frozen or the change committed, Redis must follow even if the caller has gone.
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), rebuildTimeout)
	defer cancel()
	stopRenewing := e.keepRenewed(lasting)
	err = e.store.DB.Write(ctx, func(tx *store.Tx) (err error) {
		entry, err = e.commit(ctx, tx, request, kind, change)
		return err
	})
	cause, diverged := errors.AsType[divergence](err)
	changed := err == nil && !entry.Repeated

	isReady := false
	switch {
	case diverged, !e.frozen:
	case !changed:
		isReady = e.thaw(lasting) == nil
	case !entry.resets:
		isReady = e.load(lasting, e.patch...) == nil
	}
	stopRenewing()
	if !isReady {
		e.rebuildStreak.Store(0)
		e.giveUp(lasting)
		e.catchUp(lasting, e.partition)
	}
	if diverged {
		e.options.Logger.Debug("an edit starts over", "partition", e.partition, "cause", string(cause))
		return Entry{}, errTryAgain
	}
	if err == nil && len(e.entries) > 0 {
		e.publish(lasting, e.partition, e.project(lasting, e.partition, e.from, e.entries))
	}
	return entry, err
}

// commit stores what is left in the journal, and then the change under a new epoch.
func (e *editor) commit(ctx context.Context, tx *store.Tx, request Request, kind string, change func(*Edit) (any, error)) (entry Entry, err error) {
	edit := &Edit{Tx: tx, Patch: &Loader{send: func(step []loadCommand) error {
		e.patch = append(e.patch, step)
		return nil
	}}}
	if edit.Patch.due, err = e.drain(ctx, tx); err != nil {
		return entry, err
	}
	entry, err = newEntry(ctx, tx, e.mark, request, kind, func() (any, error) { return change(edit) })
	if err != nil || entry.Repeated {
		return entry, err
	}
	if !e.mark.resident {
		finished, err := e.domain.(Retirer).Finished(ctx, tx, e.partition)
		if err != nil {
			return entry, err
		}
		e.mark.resident = !finished
	}
	tx.NoteErasure() // most edits replace something
	entry.resets = edit.rebuild
	e.entries = append(e.entries, entry)
	e.mark.fence()
	if err := appendEntries(ctx, tx, &e.mark, entry); err != nil {
		return entry, err
	}
	edit.Patch.Delete(journalKey)
	edit.Patch.finish(stateReady, e.mark)
	return entry, edit.Patch.flush()
}

// drain locks the watermark, commits the journal, and returns when the partition's next sweep is due.
func (e *editor) drain(ctx context.Context, tx *store.Tx) (due int64, err error) {
	if e.mark, err = lockWatermark(ctx, tx, e.partition); err != nil {
		return 0, err
	}
	e.from = e.mark.Position
	if !e.frozen {
		if e.mark.resident {
			return 0, divergence("reloaded")
		}
		return 0, nil
	}
	for {
		found, group, err := e.readJournal(ctx, e.mark, e.holder)
		if err != nil || len(group) == 0 {
			return found.due, err
		}
		if err := e.apply(ctx, tx, &e.mark, group); err != nil {
			return 0, err
		}
		e.entries = append(e.entries, group...)
	}
}

// load ends the freeze with its last step. A sweep that met the freeze gave up, so it starts another.
func (e *editor) load(ctx context.Context, steps ...[]loadCommand) error {
	for _, commands := range steps {
		if err := e.step(ctx, commands); err != nil {
			return err
		}
	}
	e.sweeps.trigger()
	return nil
}

func (e *editor) thaw(ctx context.Context) error {
	return e.load(ctx, []loadCommand{{name: "HSET", key: metaKey, values: []string{"state", stateReady}}})
}
