package siteapi

import (
	"context"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

// A computedTopic is a topic whose value each node works out for itself. To the hub it is a partition with
// a head that moves but nothing to replay, so each change is a new snapshot.
type computedTopic struct {
	name, node string
	// read is called about once a second, while anyone on this node watches.
	read func(ctx context.Context) (any, error)

	reading sync.Mutex
	mu      sync.Mutex
	value   any
	head    realtime.Position
}

func (t *computedTopic) refresh(ctx context.Context) error {
	t.reading.Lock()
	defer t.reading.Unlock()
	value, err := t.read(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil && !reflect.DeepEqual(value, t.value) {
		t.value = value
		t.head.Seq++
		t.head.ID = t.node + strconv.FormatInt(t.head.Seq, 36)
	}
	return err
}

func (t *computedTopic) view() realtime.View {
	t.mu.Lock()
	defer t.mu.Unlock()
	return realtime.View{At: t.head, Snapshot: t.value}
}

func (t *computedTopic) topic(a httpx.Access) httpx.Topic {
	return httpx.Topic{Pattern: t.name, Access: a, Find: func(context.Context, account.Identity, int64) (realtime.Topic, error) {
		return realtime.Topic{Partition: t.name, Key: t.name, Open: func(ctx context.Context) (realtime.View, error) {
			err := t.refresh(ctx)
			return t.view(), err
		}}, nil
	}}
}

// siteLog is the ledger's log with the computed topics added.
type siteLog struct {
	*ledger.Ledger
	computed []*computedTopic
}

func (l siteLog) Heads(ctx context.Context, partitions []string) (map[string]realtime.Position, error) {
	heads, err := l.Ledger.Heads(ctx, partitions)
	for _, t := range l.computed {
		if err == nil && slices.Contains(partitions, t.name) {
			_ = t.refresh(ctx) // it keeps its last value, and the other partitions still get their heads
			heads[t.name] = t.view().At
		}
	}
	return heads, err
}

func (l siteLog) Since(ctx context.Context, partition string, from realtime.Position) (realtime.Batch, error) {
	i := slices.IndexFunc(l.computed, func(t *computedTopic) bool { return t.name == partition })
	switch {
	case i < 0:
		return l.Ledger.Since(ctx, partition, from)
	case from != l.computed[i].view().At:
		return realtime.Batch{}, realtime.ErrCannotReplay
	default:
		return realtime.Batch{From: from, To: from}, nil
	}
}
