package realtime

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// go-redis never waits for its own pings, so a link that has gone silent looks healthy to it.
const (
	linkPingEvery = time.Second
	linkSilence   = 3 * time.Second
)

// keepLinked holds the hub's one pub/sub connection, and replaces it when it fails.
// Nothing waits for it: while it is away, polling delivers.
func (h *Hub) keepLinked() {
	for {
		h.warn(h.ctx, "listen to Redis", h.link())
		if !sleep(h.ctx, retryAfter) {
			return
		}
	}
}

// link serves one pub/sub connection until it fails.
func (h *Hub) link() error {
	group, ctx := errgroup.WithContext(h.ctx)
	pubsub := h.bus.Redis.Subscribe(ctx)
	group.Go(func() error { return h.receive(ctx, pubsub) })
	group.Go(func() error {
		defer func() { _ = pubsub.Close() }() // Only this interrupts a receive.
		return h.syncSubscriptions(ctx, pubsub)
	})
	return group.Wait()
}

// receive must never block: Redis drops a slow subscriber, and the in-process one freezes.
func (h *Hub) receive(ctx context.Context, pubsub *redis.PubSub) error {
	for {
		reply, err := pubsub.ReceiveTimeout(ctx, linkSilence)
		if err != nil {
			return err
		}
		switch reply := reply.(type) {
		case *redis.Message:
			if p := h.activePartition(strings.TrimPrefix(reply.Channel, h.bus.Prefix)); p != nil {
				p.addUnread(reply.Payload)
			}
		case *redis.Subscription:
			if reply.Kind == "subscribe" {
				h.pollNow.raise() // What was published before now went unheard.
			}
		}
	}
}

// syncSubscriptions keeps the link subscribed to the partitions that have listeners, and pings it.
func (h *Hub) syncSubscriptions(ctx context.Context, pubsub *redis.PubSub) error {
	ping := time.NewTicker(linkPingEvery)
	defer ping.Stop()
	subscribed := map[string]bool{}
	err := h.resubscribe(ctx, pubsub, subscribed)
	for err == nil {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-ping.C:
			err = pubsub.Ping(ctx)
		case <-h.relink:
			err = h.resubscribe(ctx, pubsub, subscribed)
		}
	}
	return err
}

func (h *Hub) resubscribe(ctx context.Context, pubsub *redis.PubSub, subscribed map[string]bool) error {
	for name := range subscribed {
		if h.activePartition(name) == nil {
			delete(subscribed, name)
			if err := pubsub.Unsubscribe(ctx, h.bus.channel(name)); err != nil {
				return err
			}
		}
	}
	for _, p := range h.activePartitions() {
		if !subscribed[p.name] {
			subscribed[p.name] = true
			if err := pubsub.Subscribe(ctx, h.bus.channel(p.name)); err != nil {
				return err
			}
		}
	}
	return nil
}
