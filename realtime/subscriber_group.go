package realtime

import "slices"

// A groupKey is shared by the subscriptions that get the same frames.
type groupKey struct {
	name, key string
	// owner is set for a private topic.
	owner *subscription
}

// A subscriberGroup is the subscriptions with one key and position. It waits in a snapshotQueue, is
// answered from a view, and once level with its partition merges into the key's live group.
type subscriberGroup struct {
	groupKey groupKey
	members  []*subscription
	view     *openView
	// selected holds the group's events during a fan-out.
	selected []Event
}

func (g *subscriberGroup) add(s *subscription) {
	s.group, s.slot = g, len(g.members)
	g.members = append(g.members, s)
}

func (g *subscriberGroup) remove(s *subscription) {
	last := len(g.members) - 1
	g.members[s.slot] = g.members[last]
	g.members[s.slot].slot = s.slot
	g.members = slices.Delete(g.members, last, last+1)
	s.group = nil
}

// takeMembers empties the group and returns those who were in it.
func (g *subscriberGroup) takeMembers() []*subscription {
	members := g.members
	g.members = nil
	for _, s := range members {
		s.group = nil
	}
	return members
}

// leave forgets a subscription that has ended.
func (p *partition) leave(s *subscription) {
	g := s.group
	if g == nil {
		return
	}
	if g.remove(s); len(g.members) == 0 {
		p.removeLive(g)
		p.removeQueueIfEmpty(g.groupKey)
	}
}

// catchUp takes a group that has had its first frame to the partition's position, and makes it live.
func (p *partition) catchUp(g *subscriberGroup) {
	at := g.view.at
	switch {
	case len(g.members) == 0:
	case at.Seq > p.position.Seq:
		p.ahead = append(p.ahead, g)
	case !p.canFollow(at):
		p.requeue(g)
	default:
		g.selected = g.view.selectFrom(p.eventsAfter(at))
		deliver(p.render(g, nil))
		p.merge(g)
	}
}

func (p *partition) catchUpAhead() {
	ahead := p.ahead
	p.ahead = nil
	for _, g := range ahead {
		p.catchUp(g)
	}
}

func (p *partition) merge(g *subscriberGroup) {
	if live := p.live[g.groupKey]; live != nil {
		for _, s := range g.takeMembers() {
			live.add(s)
		}
	} else if len(g.members) > 0 {
		p.live[g.groupKey] = g
		for _, route := range g.view.routes {
			p.routes.add(route, g)
		}
	}
}

// removeLive stops the events of a group, if it is live.
func (p *partition) removeLive(g *subscriberGroup) {
	if p.live[g.groupKey] != g {
		return
	}
	delete(p.live, g.groupKey)
	for _, route := range g.view.routes {
		p.routes.remove(route, g)
	}
}

// requeue sends a group's members back to the queue for a new snapshot.
func (p *partition) requeue(g *subscriberGroup) {
	p.removeLive(g)
	for _, s := range g.takeMembers() {
		p.queueForSnapshot(s)
	}
}

func (p *partition) requeueAhead(lost func(at Position) bool) {
	for _, g := range p.ahead {
		if lost(g.view.at) {
			p.requeue(g)
		}
	}
}
