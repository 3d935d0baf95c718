package realtime

import "slices"

// An identity is shared by the subscriptions that get the same frames.
type identity struct {
	name, key string
	// owner is set for a private topic.
	owner *subscription
}

// A cohort is the subscriptions of one identity that are at one position. It waits at a door, is
// answered from a view, and once level with its partition merges into the identity's live cohort.
type cohort struct {
	identity identity
	members  []*subscription
	view     *openView
	// selected holds the cohort's events during a sweep.
	selected []Event
}

func (c *cohort) add(s *subscription) {
	s.cohort, s.slot = c, len(c.members)
	c.members = append(c.members, s)
}

func (c *cohort) remove(s *subscription) {
	last := len(c.members) - 1
	c.members[s.slot] = c.members[last]
	c.members[s.slot].slot = s.slot
	c.members = slices.Delete(c.members, last, last+1)
	s.cohort = nil
}

// disband empties the cohort and returns those who were in it.
func (c *cohort) disband() []*subscription {
	members := c.members
	c.members = nil
	for _, s := range members {
		s.cohort = nil
	}
	return members
}

// leave forgets a subscription that has ended.
func (p *partition) leave(s *subscription) {
	c := s.cohort
	if c == nil {
		return
	}
	if c.remove(s); len(c.members) == 0 {
		p.retire(c)
		p.closeIfDeserted(c.identity)
	}
}

// meet takes a cohort that has had its first frame to the partition's position, and makes it live.
func (p *partition) meet(c *cohort) {
	at := c.view.at
	switch {
	case len(c.members) == 0:
	case at.Seq > p.position.Seq:
		p.ahead = append(p.ahead, c)
	case !p.canFollow(at):
		p.reopen(c)
	default:
		c.selected = c.view.selectFrom(p.eventsAfter(at))
		deliver(p.render(c, nil))
		p.merge(c)
	}
}

func (p *partition) meetAhead() {
	ahead := p.ahead
	p.ahead = nil
	for _, c := range ahead {
		p.meet(c)
	}
}

func (p *partition) merge(c *cohort) {
	if live := p.live[c.identity]; live != nil {
		for _, s := range c.disband() {
			live.add(s)
		}
	} else if len(c.members) > 0 {
		p.live[c.identity] = c
		for _, route := range c.view.routes {
			p.routes.add(route, c)
		}
	}
}

// retire stops the events of a cohort, if it is live.
func (p *partition) retire(c *cohort) {
	if p.live[c.identity] != c {
		return
	}
	delete(p.live, c.identity)
	for _, route := range c.view.routes {
		p.routes.remove(route, c)
	}
}

// reopen sends a cohort's members back to the door for a new snapshot.
func (p *partition) reopen(c *cohort) {
	p.retire(c)
	for _, s := range c.disband() {
		p.arrive(s)
	}
}

func (p *partition) reopenAhead(lost func(at Position) bool) {
	for _, c := range p.ahead {
		if lost(c.view.at) {
			p.reopen(c)
		}
	}
}

// dismiss ends the subscriptions of a cohort with an error frame.
func (p *partition) dismiss(c *cohort, refusal *Error) {
	p.retire(c)
	for _, s := range c.disband() {
		s.refuse(refusal)
	}
}
