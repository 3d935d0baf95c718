package ledger

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"time"

	"hubbub/internal/store"
)

const (
	// A client's request key is remembered this long.
	clientKeyLife = 24 * time.Hour
	// Our own has only to outlast the retries of one call.
	ownKeyLife = time.Minute
	// MaxProofLife is how long a spent proof is remembered, so none may be good for longer.
	MaxProofLife = 15 * time.Minute
)

// A Proof is a solved captcha, which one write may spend. The zero Proof is none.
type Proof struct {
	Kind    string
	ID      string
	Expires time.Time
}

// A Request is what the ledger needs to know about the call on whose behalf it writes.
type Request struct {
	// Key is the client's idempotency key, if any, together with its identity and route.
	Key string
	// Body is what a repeat must match. It is hashed without a salt, so it must hold no password.
	Body []byte
	// Actor is the operator's id, or a token's name, for a write that belongs in the audit log.
	Actor string
}

// Step gives one of several like writes in a request its own key, so that each takes effect once.
func (r Request) Step(step int) Request {
	if r.Key != "" {
		r.Key += "\x00" + strconv.Itoa(step)
	}
	return r
}

// stamp returns the stored key and fingerprint of one operation. Both are empty without a key.
func (r Request) stamp(operation string) (key, fingerprint string) {
	if r.Key == "" {
		return "", ""
	}
	return digest([]byte(operation + "\x00" + r.Key)), digest(r.Body)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.RawURLEncoding.EncodeToString(sum[:15])
}

// withRequests finds entries by their clients' keys. The partition is hidden from the planner, which
// takes a new one to be small, and would read all of it for each group.
const withRequests = ` WHERE part || '' = $1 AND request = ANY($2) AND fingerprint <> '' AND at > $3`

// findRepeat looks in SQL for the entry of an earlier request with a client's key.
func findRepeat(ctx context.Context, q store.Querier, p Partition, key, fingerprint string) (Entry, bool, error) {
	if key == "" {
		return Entry{}, false, nil
	}
	entry, err := scanEntry(q.Row(ctx, selectEntries+withRequests, string(p), []string{key}, time.Now().Add(-clientKeyLife).UnixMilli()))
	if err != nil {
		return Entry{}, false, store.OrMissing(err, nil)
	}
	entry, err = entry.asRepeatOf(fingerprint)
	return entry, true, err
}

func (e Entry) asRepeatOf(fingerprint string) (Entry, error) {
	if e.fingerprint != fingerprint {
		return Entry{}, ErrKeyReused
	}
	e.Repeated = true
	return e, nil
}

// refuseRepeats is the backstop for a Redis that has lost some request keys.
func refuseRepeats(ctx context.Context, tx *store.Tx, p Partition, entries []Entry) error {
	var keys []string
	for _, entry := range entries {
		if entry.fingerprint != "" {
			keys = append(keys, entry.request)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	// The margin covers clocks that differ about when a key ran out.
	since := entries[0].At.Add(time.Minute - clientKeyLife).UnixMilli()
	repeats, err := store.Value[int](tx.Row(ctx, `SELECT count(*) FROM entries`+withRequests, string(p), keys, since))
	if err == nil && repeats > 0 {
		return divergence("forgotten request")
	}
	return err
}

// restoreRequests reloads the request keys and spent proofs that still count.
func restoreRequests(ctx context.Context, tx *store.Tx, p Partition, load *Loader) error {
	now, lives := time.Now(), map[string]time.Duration{}
	err := tx.Each(ctx, func(row store.Row) error {
		var seq, at int64
		var id, request, fingerprint, proof string
		if err := row.Scan(&seq, &id, &at, &request, &fingerprint, &proof); err != nil {
			return err
		}
		age, life := now.Sub(time.UnixMilli(at)), clientKeyLife
		if fingerprint == "" {
			life = ownKeyLife
		}
		if age < life {
			period := fmt.Sprintf("%s%d:%d", requestPrefix, life.Milliseconds(), at/life.Milliseconds())
			load.HSet(period, request, fmt.Sprintf("%d %s %d", seq, id, at))
			lives[period] = life
		}
		if proof != "" {
			load.setExpiring(proofPrefix+proof, "1", MaxProofLife-age)
		}
		return load.err
	}, `SELECT seq, id, at, request, fingerprint, ticket FROM entries
		WHERE part = $1 AND request <> '' AND (fingerprint <> '' OR at > $3) AND seq > coalesce(
			(SELECT seq FROM entries WHERE part = $1 AND at < $2 ORDER BY seq DESC LIMIT 1), 0)`,
		string(p), now.Add(-clientKeyLife).UnixMilli(), now.Add(-MaxProofLife).UnixMilli())
	for period, life := range lives {
		load.add("PEXPIRE", period, life.Milliseconds())
	}
	return err
}

// Earlier finds the entry that a request has already made with a script, without running it.
func (l *Ledger) Earlier(ctx context.Context, p Partition, request Request, script *Script) (entry Entry, found bool, err error) {
	key, fingerprint := request.stamp(script.name)
	return findRepeat(ctx, l.store.DB, p, key, fingerprint)
}
