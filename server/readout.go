package server

import (
	"context"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
	"hubbub/realtime"
)

// A readout is a topic whose value each node works out for itself. To the hub it is a partition with
// a head that moves but nothing to replay, so each change is a new snapshot.
type readout struct {
	name, node string
	// read is called about once a second, while anyone on this node watches.
	read func(ctx context.Context) (any, error)

	reading sync.Mutex
	mu      sync.Mutex
	value   any
	head    realtime.Position
}

func (r *readout) refresh(ctx context.Context) error {
	r.reading.Lock()
	defer r.reading.Unlock()
	value, err := r.read(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil && !reflect.DeepEqual(value, r.value) {
		r.value = value
		r.head.Seq++
		r.head.ID = r.node + strconv.FormatInt(r.head.Seq, 36)
	}
	return err
}

func (r *readout) view() realtime.View {
	r.mu.Lock()
	defer r.mu.Unlock()
	return realtime.View{At: r.head, Snapshot: r.value}
}

func (r *readout) topic(a access) topic {
	return topic{r.name, a, func(context.Context, account.Identity, int64) (realtime.Topic, error) {
		return realtime.Topic{Partition: r.name, Key: r.name, Open: func(ctx context.Context) (realtime.View, error) {
			err := r.refresh(ctx)
			return r.view(), err
		}}, nil
	}}
}

// siteLog is the ledger's log with the readouts added.
type siteLog struct {
	*ledger.Ledger
	readouts []*readout
}

func (l siteLog) Heads(ctx context.Context, partitions []string) (map[string]realtime.Position, error) {
	heads, err := l.Ledger.Heads(ctx, partitions)
	for _, r := range l.readouts {
		if err == nil && slices.Contains(partitions, r.name) {
			_ = r.refresh(ctx) // it keeps its last value, and the other partitions still get their heads
			heads[r.name] = r.view().At
		}
	}
	return heads, err
}

func (l siteLog) Since(ctx context.Context, partition string, from realtime.Position) (realtime.Batch, error) {
	i := slices.IndexFunc(l.readouts, func(r *readout) bool { return r.name == partition })
	switch {
	case i < 0:
		return l.Ledger.Since(ctx, partition, from)
	case from != l.readouts[i].view().At:
		return realtime.Batch{}, realtime.ErrCannotReplay
	default:
		return realtime.Batch{From: from, To: from}, nil
	}
}
