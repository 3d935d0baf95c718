package realtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"hubbub/realtime"
)

var errOutage = errors.New("the database is away")

// A note is the one kind of event in these tests. N is its entry's seq.
type note struct {
	N    int64  `json:"n"`
	Text string `json:"text,omitempty"`
}

type entry struct {
	id, route, text string
	reset           bool
}

// A memoryLog is a Log that a test can shorten, restore and take away.
type memoryLog struct {
	down               atomic.Bool
	headsRead, replays atomic.Int64

	mu         sync.Mutex
	partitions map[string][]entry
	ids        int
	// keep, unless zero, is how many entries can be replayed.
	keep int64
	// beforeReplay, if set, may delay or fail each call of Since.
	beforeReplay func() error
}

func (l *memoryLog) position(partition string, seq int64) realtime.Position {
	if seq == 0 {
		return realtime.Position{}
	}
	return realtime.Position{Seq: seq, ID: l.partitions[partition][seq-1].id}
}

func (l *memoryLog) length(partition string) int64 { return int64(len(l.partitions[partition])) }

func (l *memoryLog) batch(partition string, from, to int64) realtime.Batch {
	batch := realtime.Batch{From: l.position(partition, from), To: l.position(partition, to)}
	for seq := from + 1; seq <= to; seq++ {
		e := l.partitions[partition][seq-1]
		data, _ := json.Marshal(note{N: seq, Text: e.text})
		batch.Events = append(batch.Events, realtime.Event{Seq: seq, Route: e.route, Data: data})
		batch.Reset = batch.Reset || e.reset
	}
	return batch
}

func (l *memoryLog) commit(partition string, entries ...entry) realtime.Batch {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := l.length(partition)
	for _, e := range entries {
		l.ids++
		e.id = fmt.Sprint("entry-", l.ids)
		l.partitions[partition] = append(l.partitions[partition], e)
	}
	return l.batch(partition, from, l.length(partition))
}

// between is the batch that another node might announce for the same entries.
func (l *memoryLog) between(partition string, from, to int64) realtime.Batch {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.batch(partition, from, to)
}

// restore goes back to a backup of some length, and at once commits other entries.
func (l *memoryLog) restore(partition string, length int, entries ...entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.partitions[partition] = l.partitions[partition][:length]
	for _, e := range entries {
		l.ids++
		e.id = fmt.Sprint("restored-", l.ids)
		l.partitions[partition] = append(l.partitions[partition], e)
	}
}

func (l *memoryLog) blank(partition string, seq int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.partitions[partition][seq-1].text = ""
}

// view shows the notes on some routes.
func (l *memoryLog) view(partition string, routes ...string) (realtime.View, error) {
	if l.down.Load() {
		return realtime.View{}, errOutage
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	notes := []note{}
	for i, e := range l.partitions[partition] {
		if slices.Contains(routes, e.route) {
			notes = append(notes, note{N: int64(i + 1), Text: e.text})
		}
	}
	return realtime.View{At: l.position(partition, l.length(partition)), Snapshot: notes, Routes: routes}, nil
}

func (l *memoryLog) Heads(_ context.Context, partitions []string) (map[string]realtime.Position, error) {
	defer l.headsRead.Add(1)
	if l.down.Load() {
		return nil, errOutage
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	heads := map[string]realtime.Position{}
	for _, partition := range partitions {
		if length := l.length(partition); length > 0 {
			heads[partition] = l.position(partition, length)
		}
	}
	return heads, nil
}

func (l *memoryLog) Since(_ context.Context, partition string, from realtime.Position) (realtime.Batch, error) {
	l.replays.Add(1)
	if l.beforeReplay != nil {
		if err := l.beforeReplay(); err != nil {
			return realtime.Batch{}, err
		}
	}
	if l.down.Load() {
		return realtime.Batch{}, errOutage
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	length := l.length(partition)
	if from.Seq > length || l.position(partition, from.Seq) != from || (l.keep > 0 && length-from.Seq > l.keep) {
		return realtime.Batch{}, realtime.ErrCannotReplay
	}
	return l.batch(partition, from.Seq, length), nil
}
