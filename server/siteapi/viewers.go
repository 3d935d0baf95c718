package siteapi

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
	"hubbub/realtime"
)

const (
	reportEvery = time.Second
	// A node that has not reported for this long has gone, and its viewers with it.
	reportLife = 5 * time.Second
)

// reportScript removes a node's old report first, since a full Redis lets such a script go on.
var reportScript = redis.NewScript(`
	redis.call('HDEL', KEYS[1], ARGV[1])
	redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
	return redis.call('EXPIRE', KEYS[1], 3600)`)

// A viewerCount is who is watching, on one node or on all.
type viewerCount struct {
	Nodes       int   `json:"nodes"`
	Connections int64 `json:"connections"`
	// Topics counts the subscribers of each contest's and rush's public topic, and of "public".
	Topics map[string]int `json:"topics"`
}

// A viewerCounter shares this node's viewers through Redis, and sums those of every node.
type viewerCounter struct {
	site   *Site
	latest atomic.Pointer[viewerCount]
}

func (c *viewerCounter) run(ctx context.Context, hub *realtime.Hub) error {
	for running := true; running; running = store.Sleep(ctx, reportEvery) {
		if total, err := c.exchange(ctx, c.local(hub)); err == nil {
			c.latest.Store(&total)
		}
	}
	// A stopping node takes its report away. If it cannot, the report lapses.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportEvery)
	defer cancel()
	c.site.store.Redis.HDel(ctx, c.key(), c.site.api.Node)
	return nil
}

func (c *viewerCounter) key() string { return c.site.store.Prefix + "viewers" }

func (c *viewerCounter) local(hub *realtime.Hub) viewerCount {
	stats := hub.Stats()
	count := viewerCount{Nodes: 1, Connections: stats.WebSockets + stats.EventStreams, Topics: map[string]int{}}
	for _, partition := range hub.Partitions() {
		watching := hub.Watching(partition)
		for _, name := range []string{partition, "public"} {
			if watching[name] > 0 && c.site.computed[partition] == nil {
				count.Topics[name] = watching[name]
			}
		}
	}
	return count
}

// exchange reports this node and reads all the reports, dated by Redis's clock.
func (c *viewerCounter) exchange(ctx context.Context, local viewerCount) (viewerCount, error) {
	type report struct {
		viewerCount
		At time.Time `json:"at"`
	}
	client, key := c.site.store.Redis, c.key()
	total := viewerCount{Topics: map[string]int{}}
	now, err := client.Time(ctx).Result()
	if err != nil {
		return total, err
	}
	own, _ := json.Marshal(report{local, now})
	if err := reportScript.Run(ctx, client, []string{key}, c.site.api.Node, own).Err(); err != nil {
		return total, err
	}
	reports, err := client.HGetAll(ctx, key).Result()
	if err != nil {
		return total, err
	}
	for node, encoded := range reports {
		var r report
		if json.Unmarshal([]byte(encoded), &r) != nil || now.Sub(r.At) > reportLife {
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

func (c *viewerCounter) current(context.Context) (any, error) {
	if total := c.latest.Load(); total != nil {
		return *total, nil
	}
	return viewerCount{Topics: map[string]int{}}, nil
}
