package siteapi

import (
	"context"
	"reflect"
	"strconv"
	"sync"

	"hubbub/internal/account"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

// A computedTopic is a topic whose value each node works out for itself. To the hub it is a partition with
// a head that moves but nothing to replay, so each change is a new snapshot.
type computedTopic struct {
	node string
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

// addComputed makes such a topic, and gives it a place in the hub's log. Call it before the hub runs.
func (s *Site) addComputed(name string, a httpx.Access, read func(context.Context) (any, error)) httpx.Topic {
	t := &computedTopic{node: s.api.Node, read: read}
	s.computed[name] = t
	return httpx.Topic{Pattern: name, Access: a, Find: func(context.Context, account.Identity, int64) (realtime.Topic, error) {
		return realtime.Topic{Partition: name, Key: name, Open: func(ctx context.Context) (realtime.View, error) {
			err := t.refresh(ctx)
			return t.view(), err
		}}, nil
	}}
}

// Heads implements realtime.Log, as the ledger's with the computed topics added.
func (s *Site) Heads(ctx context.Context, partitions []string) (map[string]realtime.Position, error) {
	heads, err := s.api.Ledger.Heads(ctx, partitions)
	for _, name := range partitions {
		if t := s.computed[name]; t != nil && err == nil {
			_ = t.refresh(ctx) // it keeps its last value, and the other partitions still get their heads
			heads[name] = t.view().At
		}
	}
	return heads, err
}

// Since implements realtime.Log.
func (s *Site) Since(ctx context.Context, partition string, from realtime.Position) (realtime.Batch, error) {
	switch t := s.computed[partition]; {
	case t == nil:
		return s.api.Ledger.Since(ctx, partition, from)
	case from != t.view().At:
		return realtime.Batch{}, realtime.ErrCannotReplay
	default:
		return realtime.Batch{From: from, To: from}, nil
	}
}
