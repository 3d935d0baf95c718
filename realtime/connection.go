package realtime

import (
	"slices"
	"sync"
)

// A transport is the part of a connection that differs between WebSocket and SSE.
type transport interface {
	// write is called with the connection's lock held.
	write(f *frame)
	// serve reads the connection until it ends or is parked.
	serve()
	sendHeartbeat()
	// sayGoodbye ends the connection cleanly, after what has been written.
	sayGoodbye()
}

// A connection is one client and its subscriptions.
type connection struct {
	transport

	hub     *Hub
	resolve Resolver
	out     frameWriter
	release func()
	evicted bool // guarded by hub.mu

	mu            sync.Mutex
	subscriptions []*subscription
}

// add begins a subscription, in place of any other to that topic. The caller must resolve it.
// It returns nil if the connection has too many.
func (c *connection) add(name string, offered map[string]Position) *subscription {
	c.unsubscribe(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	if limit := c.hub.options.MaxTopics; len(c.subscriptions) >= limit {
		c.sendLocked(errorFrame(name, errTooManyTopics(limit)))
		return nil
	}
	return c.addLocked(name, offered)
}

func (c *connection) addLocked(name string, offered map[string]Position) *subscription {
	s := &subscription{connection: c, name: name, offered: offered}
	c.subscriptions = append(c.subscriptions, s)
	c.hub.counts.subscriptions.Add(1)
	return s
}

func (c *connection) unsubscribe(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.subscriptions, func(s *subscription) bool { return s.name == name }); i >= 0 {
		c.subscriptions[i].endLocked()
	}
}

// complain sends an error that concerns no topic.
func (c *connection) complain(refusal *Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sendLocked(errorFrame("", refusal))
}

func (c *connection) sendLocked(f *frame) {
	c.hub.counts.framesSent.Add(1)
	c.write(f)
}

// park reports whether the poller has taken the connection, and will call serve when there is something to read.
// The writer's lock keeps it from being sealed unseen meanwhile.
func (c *connection) park() bool {
	c.out.mu.Lock()
	defer c.out.mu.Unlock()
	return !c.out.sealed && c.hub.idle.park(c)
}

// close is the last act of the goroutine that reads the connection.
func (c *connection) close() {
	c.mu.Lock()
	for len(c.subscriptions) > 0 {
		c.subscriptions[0].endLocked()
	}
	c.mu.Unlock()
	c.out.close()
}
