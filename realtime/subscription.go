package realtime

import (
	"context"
	"errors"
	"slices"
)

// A subscription is one connection's interest in one topic. It is resolved, passes its guard if
// it has one, and then enters the topic's partition.
type subscription struct {
	connection *connection
	name       string
	// topic is set once, when it is resolved.
	topic Topic

	// Guarded by connection.mu.
	offered   map[string]Position // the client's cursors by tag, until the topic is resolved
	cursor    string              // where the client would resume
	watcher   *accessWatcher
	partition *partition
	ended     bool

	// These belong to the partition's goroutine, once the subscription has entered.
	resume *Position // where the first frame should continue from
	group  *subscriberGroup
	slot   int // the index in group.members
}

func (s *subscription) groupKey() groupKey {
	id := groupKey{name: s.name, key: s.topic.Key}
	if s.topic.Private {
		id.owner = s
	}
	return id
}

// resolve finds the topic and starts on it. After a failure it keeps trying in the background.
func (s *subscription) resolve() {
	c, hub := s.connection, s.connection.hub
	c.mu.Lock()
	ended := s.ended
	c.mu.Unlock()
	if ended {
		return
	}

	var topic Topic
	err := hub.call(hub.ctx, func(ctx context.Context) (err error) {
		topic, err = c.resolve(ctx, s.name)
		return err
	})
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case refused:
		s.refuse(refusal)
	case err != nil:
		hub.warn(hub.ctx, "find "+s.name, err)
		hub.workers.Go(func() {
			if sleep(hub.ctx, retryAfter) {
				s.resolve()
			}
		})
	default:
		s.start(topic)
	}
}

func (s *subscription) start(topic Topic) {
	s.connection.mu.Lock()
	defer s.connection.mu.Unlock()
	if s.ended {
		return
	}
	s.topic = topic
	tag := tagOf(s.name, topic.Key)
	if at, ok := s.offered[tag]; ok {
		s.resume, s.cursor = &at, cursor{tag, at}.String()
		delete(s.offered, tag)
	}
	s.offered = nil

	if topic.Guard == nil {
		s.enterLocked()
		return
	}
	p := s.connection.hub.follow(topic.Guard.Partition)
	s.watcher = &accessWatcher{partition: p, subscription: s, guard: topic.Guard}
	p.post(s.watcher.start)
}

// enter joins the topic's partition, unless the subscription has already done so, or ended.
func (s *subscription) enter() {
	s.connection.mu.Lock()
	defer s.connection.mu.Unlock()
	if !s.ended && s.partition == nil {
		s.enterLocked()
	}
}

func (s *subscription) enterLocked() {
	hub := s.connection.hub
	p := hub.follow(s.topic.Partition)
	hub.countWatchers(p, s.topic.Key, +1)
	s.partition = p
	p.post(func() { p.queueForSnapshot(s) })
}

func (s *subscription) send(f *frame) {
	s.connection.mu.Lock()
	defer s.connection.mu.Unlock()
	if !s.ended {
		s.cursor = f.cursor
		s.connection.sendLocked(f)
	}
}

// refuse ends the subscription with an error frame.
func (s *subscription) refuse(refusal *Error) {
	s.connection.mu.Lock()
	defer s.connection.mu.Unlock()
	if !s.ended {
		s.endLocked()
		s.connection.sendLocked(errorFrame(s.name, refusal))
	}
}

// restart puts a new subscription to the same name in this one's place.
func (s *subscription) restart() {
	c := s.connection
	c.mu.Lock()
	defer c.mu.Unlock()
	if !s.ended {
		s.endLocked()
		c.hub.workers.Go(c.addLocked(s.name, nil).resolve)
	}
}

// endLocked stops the frames at once. The partitions forget the subscription a moment later.
func (s *subscription) endLocked() {
	c, hub := s.connection, s.connection.hub
	s.ended = true
	c.subscriptions = slices.DeleteFunc(c.subscriptions, func(other *subscription) bool { return other == s })
	if s.watcher != nil {
		s.watcher.partition.post(s.watcher.stop)
		hub.unfollow(s.watcher.partition)
	}
	if p := s.partition; p != nil {
		p.post(func() { p.leave(s) })
		hub.countWatchers(p, s.topic.Key, -1)
		hub.unfollow(p)
	}
	hub.counts.subscriptions.Add(-1)
}
