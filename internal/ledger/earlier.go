package ledger

import "context"

// Earlier finds the entry that a request has already made with a script, without running it.
func (l *Ledger) Earlier(ctx context.Context, p Partition, request Request, script *Script) (entry Entry, found bool, err error) {
	key, fingerprint := request.stamp(script.name)
	return findRepeat(ctx, l.store.DB, p, key, fingerprint)
}
