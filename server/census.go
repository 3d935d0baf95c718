package server

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
	"hubbub/realtime"
)

const (
	censusEvery = time.Second
	// A node that has not reported for this long has gone, and its viewers with it.
	censusLife = 5 * time.Second
	// censusPartition exists only for the hub: it has a head that moves, but nothing to replay.
	censusPartition = "viewers"
)

// A headcount is who is watching, on one node or on all.
type headcount struct {
	Nodes       int   `json:"nodes"`
	Connections int64 `json:"connections"`
	// Topics counts the subscribers of each contest's and rush's public topic, and of "public".
	Topics map[string]int `json:"topics"`
}

// A census shares this node's viewers through Redis, and sums those of every node.
type census struct {
	server *Server

	mu     sync.Mutex
	latest headcount
	head   realtime.Position
}

func (c *census) run(ctx context.Context) error {
	ticker := time.NewTicker(censusEvery)
	defer ticker.Stop()
	for {
		if total, err := c.exchange(ctx); err == nil {
			c.record(total)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *census) local() headcount {
	hub := c.server.hub
	stats := hub.Stats()
	count := headcount{Nodes: 1, Connections: stats.WebSockets + stats.EventStreams, Topics: map[string]int{}}
	for _, partition := range hub.Partitions() {
		watching := hub.Watching(partition)
		for _, name := range []string{partition, "public"} {
			if watching[name] > 0 && partition != censusPartition {
				count.Topics[name] = watching[name]
			}
		}
	}
	return count
}

// exchange reports this node and reads all the reports, dated by Redis's clock.
func (c *census) exchange(ctx context.Context) (headcount, error) {
	type report struct {
		headcount
		At time.Time `json:"at"`
	}
	client, key := c.server.store.Redis, c.server.store.Prefix+"viewers"
	total := headcount{Topics: map[string]int{}}
	now, err := client.Time(ctx).Result()
	if err != nil {
		return total, err
	}
	own, _ := json.Marshal(report{c.local(), now})
	pipe := client.Pipeline()
	pipe.HSet(ctx, key, c.server.requests.node, own)
	pipe.Expire(ctx, key, time.Hour)
	reports := pipe.HGetAll(ctx, key)
	if _, err := pipe.Exec(ctx); err != nil {
		return total, err
	}
	for node, encoded := range reports.Val() {
		var r report
		if json.Unmarshal([]byte(encoded), &r) != nil || now.Sub(r.At) > censusLife {
			client.HDel(ctx, key, node)
			continue
		}
		total.Nodes, total.Connections = total.Nodes+1, total.Connections+r.Connections
		for name, viewers := range r.Topics {
			total.Topics[name] += viewers
		}
	}
	return total, nil
}

func (c *census) record(total headcount) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if total.Nodes != c.latest.Nodes || total.Connections != c.latest.Connections || !maps.Equal(total.Topics, c.latest.Topics) {
		c.latest = total
		c.head.Seq++
		c.head.ID = c.server.requests.node + strconv.FormatInt(c.head.Seq, 36)
	}
}

func (c *census) current() (headcount, realtime.Position) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest.Topics == nil {
		return headcount{Topics: map[string]int{}}, c.head
	}
	return c.latest, c.head
}

func (c *census) show(call *call) error {
	count, _ := c.current()
	return call.ok(count, nil)
}

// topic sends a new snapshot whenever the count changes.
func (c *census) topic(context.Context, account.Identity, int64) (realtime.Topic, error) {
	return realtime.Topic{Partition: censusPartition, Key: censusPartition, Open: func(context.Context) (realtime.View, error) {
		count, head := c.current()
		return realtime.View{At: head, Snapshot: count}, nil
	}}, nil
}

// censusLog is the ledger's log with the census's partition added.
type censusLog struct {
	*ledger.Ledger
	census *census
}

func (l censusLog) Heads(ctx context.Context, partitions []string) (map[string]realtime.Position, error) {
	heads, err := l.Ledger.Heads(ctx, partitions)
	if err == nil && slices.Contains(partitions, censusPartition) {
		_, heads[censusPartition] = l.census.current()
	}
	return heads, err
}

func (l censusLog) Since(ctx context.Context, partition string, from realtime.Position) (realtime.Batch, error) {
	if partition != censusPartition {
		return l.Ledger.Since(ctx, partition, from)
	}
	if _, head := l.census.current(); from != head {
		return realtime.Batch{}, realtime.ErrCannotReplay
	}
	return realtime.Batch{From: from, To: from}, nil
}
