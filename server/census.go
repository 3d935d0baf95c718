package server

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	censusEvery = time.Second
	// A node that has not reported for this long has gone, and its viewers with it.
	censusLife = 5 * time.Second
)

// reportScript removes a node's old report first, since a full Redis lets such a script go on.
var reportScript = redis.NewScript(`
	redis.call('HDEL', KEYS[1], ARGV[1])
	redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
	return redis.call('EXPIRE', KEYS[1], 3600)`)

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
	latest atomic.Pointer[headcount]
}

func (c *census) run(ctx context.Context) error {
	ticker := time.NewTicker(censusEvery)
	defer ticker.Stop()
	for {
		if total, err := c.exchange(ctx); err == nil {
			c.latest.Store(&total)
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
			if watching[name] > 0 && partition != c.server.viewers.name && partition != c.server.published.name && partition != c.server.drafts.name {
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
	if err := reportScript.Run(ctx, client, []string{key}, c.server.requests.node, own).Err(); err != nil {
		return total, err
	}
	reports, err := client.HGetAll(ctx, key).Result()
	if err != nil {
		return total, err
	}
	for node, encoded := range reports {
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

func (c *census) current(context.Context) (any, error) {
	if total := c.latest.Load(); total != nil {
		return *total, nil
	}
	return headcount{Topics: map[string]int{}}, nil
}

func (c *census) show(call *call) error { return call.ok(c.current(call.ctx)) }
