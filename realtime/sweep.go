package realtime

import (
	"errors"
	"runtime"
	"slices"
	"sync"
)

// minShare is the fewest deliveries that are worth a goroutine of their own.
const minShare = 512

type delivery struct {
	to    *subscription
	frame *frame
}

// sweep gives new events to the guards and live cohorts on their routes.
// It reports whether it sent any frame.
func (p *partition) sweep(events []Event) bool {
	var touched []*cohort
	for _, event := range events {
		for s := range p.guards[event.Route] {
			s.check()
		}
		for c := range p.routes[event.Route] {
			if len(c.selected) == 0 {
				touched = append(touched, c)
			}
			c.selected = append(c.selected, event)
		}
	}
	var deliveries []delivery
	for _, c := range touched {
		deliveries = p.render(c, deliveries)
	}
	deliver(deliveries)
	return len(deliveries) > 0
}

// render encodes a cohort's selected events once, and appends a delivery for each member.
func (p *partition) render(c *cohort, deliveries []delivery) []delivery {
	events := c.selected
	c.selected = nil
	if len(events) == 0 {
		return deliveries
	}
	rendered, err := p.hub.apply(c.view.render, events)
	var f *frame
	if err == nil && len(rendered) > 0 {
		f, err = c.view.eventsFrame(p.position, rendered)
	}
	if err != nil && !errors.Is(err, ErrNeedsSnapshot) {
		p.hub.warn(p.ctx, "render "+c.identity.name, err)
	}
	if err != nil {
		p.reopen(c)
	} else if f != nil {
		deliveries = slices.Grow(deliveries, len(c.members))
		for _, s := range c.members {
			deliveries = append(deliveries, delivery{s, f})
		}
	}
	return deliveries
}

// apply runs a Renderer. A nil one passes the events' data on.
func (h *Hub) apply(render Renderer, events []Event) (rendered []any, err error) {
	if render == nil {
		rendered = make([]any, len(events))
		for i, event := range events {
			rendered[i] = event.Data
		}
		return rendered, nil
	}
	err = h.contain(func() error {
		rendered, err = render(events)
		return err
	})
	return rendered, err
}

// deliver writes frames, at most one for each subscription, on every core if there are many.
func deliver(deliveries []delivery) {
	send := func(share []delivery) {
		for _, d := range share {
			d.to.send(d.frame)
		}
	}
	if len(deliveries) < 2*minShare {
		send(deliveries)
		return
	}
	var writers sync.WaitGroup
	for share := range slices.Chunk(deliveries, max(minShare, len(deliveries)/runtime.GOMAXPROCS(0)+1)) {
		writers.Go(func() { send(share) })
	}
	writers.Wait()
}
