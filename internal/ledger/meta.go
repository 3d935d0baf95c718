package ledger

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"hubbub/realtime"
)

// The states of a partition in Redis. A missing one has none.
const (
	stateReady   = "ready"
	stateDirty   = "dirty"   // a script failed half-way, or found a key missing
	stateLoading = "loading" // some node is rebuilding it
	stateFrozen  = "frozen"  // some node is editing it
	stateRetired = "retired" // it has left Redis, and only caches remain
)

// meta is Redis's side of the watermark.
type meta struct {
	state     string
	epoch     int64
	head      realtime.Position
	committed int64  // the journal is trimmed up to here
	due       int64  // when the next sweep is needed, in Unix milliseconds, or zero
	holder    string // of the latest lease
}

func (m meta) isLeased() bool { return m.state == stateLoading || m.state == stateFrozen }

func askMeta(ctx context.Context, client redis.Cmdable, keys Keyspace) *redis.SliceCmd {
	return client.HMGet(ctx, keys.Key(metaKey), "state", "epoch", "seq", "head", "committed", "due", "loader")
}

func parseMeta(fields []any) meta {
	return meta{
		state:     text(fields[0]),
		epoch:     number(fields[1]),
		head:      realtime.Position{Seq: number(fields[2]), ID: text(fields[3])},
		committed: number(fields[4]),
		due:       number(fields[5]),
		holder:    text(fields[6]),
	}
}

// A divergence is the reason why a partition must be rebuilt.
type divergence string

func (d divergence) Error() string { return "Redis and SQL have diverged: " + string(d) }

// divergence compares the two sides, short of reading the journal. It is empty if they agree.
func (m meta) divergence(mark watermark) divergence {
	switch {
	case m.state == "":
		return "missing"
	case m.state == stateDirty, m.isLeased():
		return divergence(m.state)
	case m.epoch != mark.epoch, mark.resident != (m.state == stateReady):
		return "epoch"
	case m.head.Seq < mark.Seq:
		return "behind"
	case m.committed > mark.Seq:
		return "ahead" // SQL was restored from a backup
	case m.head.Seq == mark.Seq && m.head.ID != mark.ID:
		return "forked"
	default:
		return ""
	}
}

func text(reply any) string {
	s, _ := reply.(string)
	return s
}

func number(reply any) int64 {
	if n, ok := reply.(int64); ok {
		return n
	}
	n, _ := strconv.ParseInt(text(reply), 10, 64)
	return n
}
