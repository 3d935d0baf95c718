package ledger

import (
	"context"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

// A batch is neighbouring calls of one script. One call of Redis decides them all,
// and so reads their settings and moves the partition's head only once.
type batch []*pendingCall[*call]

func batchesOf(calls []*pendingCall[*call]) (batches []batch) {
	for len(calls) > 0 {
		script, size := calls[0].payload.Script, 1
		for script.batched && size < len(calls) && calls[size].payload.Script == script {
			size++
		}
		batches, calls = append(batches, calls[:size]), calls[size:]
	}
	return batches
}

// operands are what prelude.lua takes: the keys and their names, then each call's JSON.
func (b batch) operands(space Keyspace) (keys []string, args []any) {
	keys = []string{space.Key(metaKey), space.Key(journalKey), space.Key(requestPrefix), space.Key(proofPrefix)}
	args = make([]any, 0, len(b[0].payload.Keys)+len(b))
	for name, key := range b[0].payload.Keys {
		keys, args = append(keys, space.Key(key)), append(args, name)
	}
	for _, f := range b {
		args = append(args, f.payload.json)
	}
	return keys, args
}

// decide runs the scripts of some calls.
func (w *partitionWorker) decide(ctx context.Context, calls []*pendingCall[*call]) {
	w.sendBatches(ctx, batchesOf(calls), false)
}

func (w *partitionWorker) sendBatches(ctx context.Context, batches []batch, withSource bool) {
	pipe := w.store.Redis.Pipeline()
	results := make([]*redis.Cmd, len(batches))
	for i, b := range batches {
		keys, args := b.operands(w.keys)
		if script := b[0].payload.Script; withSource {
			results[i] = pipe.Eval(ctx, script.source, keys, args...)
		} else {
			results[i] = pipe.EvalSha(ctx, script.hash, keys, args...)
		}
	}
	_, _ = pipe.Exec(ctx) // each result carries its own error

	var again []batch
	for i, b := range batches {
		switch answers, err := results[i].Slice(); {
		case err == nil:
			w.complete(b, answers)
		case !withSource && redis.HasErrorPrefix(err, "NOSCRIPT"):
			// A Redis that has restarted has forgotten the scripts, and needs their text once.
			again = append(again, b)
		case len(b) > 1 && !store.Unavailable(err):
			// One call's error is not its neighbours'. Request keys make it safe to send each alone.
			for j := range b {
				again = append(again, b[j:j+1])
			}
		default:
			for _, f := range b {
				f.err = err
			}
		}
	}
	if len(again) > 0 {
		w.sendBatches(ctx, again, true)
	}
}

func (w *partitionWorker) complete(b batch, reply []any) {
	outcome := text(reply[0])
	for i, f := range b {
		if outcome == "stale" || outcome == stateRetired {
			f.answer = answer{outcome: outcome}
		} else {
			f.answer = parseAnswer(text(reply[3+i]), number(reply[1]), number(reply[2]))
		}
	}
	if outcome == "noted" { // nobody may be waiting for a side effect, such as an expiry, to be committed
		w.joinCycle(commitRequest{})
	}
}
