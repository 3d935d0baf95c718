package ledger

import "context"

// Earlier finds the entry that the context's request has already made with a script, without running it.
func (l *Ledger) Earlier(ctx context.Context, p Partition, script *Script) (entry Entry, found bool, err error) {
	key, fingerprint := RequestFrom(ctx).stamp(script.name)
	return findRepeat(ctx, l.store.DB, p, key, fingerprint)
}
