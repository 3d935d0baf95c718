package realtime

import (
	"errors"
	"slices"
	"sync"
)

// minDeliveriesPerGoroutine is the fewest deliveries that are worth a goroutine of their own.
const minDeliveriesPerGoroutine = 512

type delivery struct {
	to    *subscription
	frame *frame
}

// fanOut gives new events to the guards and live groups on their routes.
// It reports how many frames it sent, and how many of those were of summaries.
func (p *partition) fanOut(events []Event) (sent, summaries int) {
	var touched []*subscriberGroup
	for _, event := range events {
		for s := range p.guards[event.Route] {
			s.notice()
		}
		for g := range p.routes[event.Route] {
			if len(g.selected) == 0 {
				touched = append(touched, g)
			}
			g.selected = append(g.selected, event)
		}
	}
	var deliveries []delivery
	for _, g := range touched {
		before := len(deliveries)
		if deliveries = p.render(g, deliveries); g.view.summary {
			summaries += len(deliveries) - before
		}
	}
	deliver(deliveries)
	return len(deliveries), summaries
}

// render encodes a group's selected events once, and appends a delivery for each member.
func (p *partition) render(g *subscriberGroup, deliveries []delivery) []delivery {
	events := g.selected
	g.selected = nil
	if len(events) == 0 {
		return deliveries
	}
	rendered, err := p.hub.apply(g.view.render, events)
	var f *frame
	if err == nil && len(rendered) > 0 {
		f, err = g.view.eventsFrame(p.position, rendered)
	}
	if err != nil && !errors.Is(err, ErrNeedsSnapshot) {
		p.hub.warn(p.ctx, "render "+g.groupKey.name, err)
	}
	if err != nil {
		p.requeue(g)
	} else if f != nil {
		deliveries = slices.Grow(deliveries, len(g.members))
		for _, s := range g.members {
			deliveries = append(deliveries, delivery{s, f})
		}
	}
	return deliveries
}

// apply runs a Renderer. A nil one passes the events' data on.
func (h *Hub) apply(render Renderer, events []Event) (rendered []any, err error) {
	if slices.ContainsFunc(events, func(e Event) bool { return e.Invalidates }) {
		return nil, ErrNeedsSnapshot
	}
	if render == nil {
		rendered = make([]any, len(events))
		for i, event := range events {
			rendered[i] = event.Data
		}
		return rendered, nil
	}
	err = h.recoverPanic(func() error {
		rendered, err = render(events)
		return err
	})
	return rendered, err
}

// deliver writes frames, at most one for each subscription, on several cores if there are many.
func deliver(deliveries []delivery) {
	send := func(share []delivery) {
		for _, d := range share {
			d.to.send(d.frame)
		}
	}
	cores := min(fanOutCores(), len(deliveries)/minDeliveriesPerGoroutine)
	if cores <= 1 {
		send(deliveries)
		return
	}
	var writers sync.WaitGroup
	for share := range slices.Chunk(deliveries, len(deliveries)/cores+1) {
		writers.Go(func() { send(share) })
	}
	writers.Wait()
}
