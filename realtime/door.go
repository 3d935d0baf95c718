package realtime

import (
	"container/list"
	"errors"
	"time"
)

// doorRest is the pause between two reads for one identity, in which arrivals gather.
const doorRest = 25 * time.Millisecond

// A door is where the subscriptions of one identity wait for their first frame. They share the
// next read, never one in progress, which might miss a write that they have seen acknowledged.
// A door exists while it is queued in a lane, reading, or resting after a read.
type door struct {
	waiting *cohort
	lane    *lane
	// turn is the door's place in the lane, while it is queued.
	turn *list.Element
	// last serves again if the log has not moved since.
	last *opening
}

// arrive queues a subscription for a first frame, or for a new snapshot.
func (p *partition) arrive(s *subscription) {
	id := s.identity()
	d := p.doors[id]
	if d == nil {
		d = &door{waiting: &cohort{identity: id}, lane: &p.sharedLane}
		if s.topic.Private {
			d.lane = &p.privateLane
		}
		p.doors[id] = d
		p.queue(d)
	}
	d.waiting.add(s)
}

func (p *partition) queue(d *door) {
	d.turn = d.lane.add(func() { p.startRead(d) })
}

// closeIfDeserted removes a queued door at which nobody waits.
func (p *partition) closeIfDeserted(id identity) {
	if d := p.doors[id]; d != nil && d.turn != nil && len(d.waiting.members) == 0 {
		d.lane.cancel(d.turn)
		delete(p.doors, id)
	}
}

func (p *partition) startRead(d *door) {
	arrivals := d.waiting
	d.waiting, d.turn = &cohort{identity: arrivals.identity}, nil
	r := newRead(p, arrivals, d.last)
	p.reads[r] = struct{}{}
	p.hub.workers.Go(func() {
		err := r.run()
		p.post(func() {
			d.lane.done()
			p.finishRead(d, arrivals, r, err)
			delete(p.reads, r)
		})
	})
}

func (p *partition) finishRead(d *door, arrivals *cohort, r *read, err error) {
	rest := doorRest
	d.last = nil
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case refused:
		p.dismiss(arrivals, refusal)
	case err != nil:
		p.hub.warn(p.ctx, "open "+r.name, err)
		p.reopen(arrivals)
		rest = retryAfter
	case !p.canUse(r):
		p.doubt = true
		p.reopen(arrivals)
	default:
		p.answer(arrivals, r)
		if !r.topic.Private {
			d.last = r.opening
		}
	}
	p.postAfter(rest, func() {
		p.queue(d)
		p.closeIfDeserted(d.waiting.identity)
	})
}

// canUse reports whether a read's view belongs to the history that the partition follows.
func (p *partition) canUse(r *read) bool {
	at := r.opening.view.at
	return at == p.position || (r.history == p.history && p.canFollow(at))
}

// answer sends first frames. Those whose replay had to wait go back to the door.
func (p *partition) answer(arrivals *cohort, r *read) {
	answered := &cohort{identity: arrivals.identity, view: r.opening.view}
	deliveries := make([]delivery, 0, len(arrivals.members))
	for _, s := range arrivals.disband() {
		first := r.opening.snapshot
		if s.resume != nil {
			first = r.replays[*s.resume]
		}
		if first == nil {
			p.arrive(s)
			continue
		}
		s.resume = nil
		answered.add(s)
		deliveries = append(deliveries, delivery{s, first})
	}
	deliver(deliveries)
	p.meet(answered)
}
