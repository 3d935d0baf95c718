package realtime

import (
	"container/list"
	"errors"
	"time"
)

// Arrivals gather in the pause between two reads for one groupKey. It is longer after a slow read,
// so that a stream of arrivals does not keep a core busy.
const shortestPause, longestPause = 25 * time.Millisecond, 250 * time.Millisecond

// A snapshotQueue is where the subscriptions of one groupKey wait for their first frame. They share the
// next read, never one in progress, which might miss a write that they have seen acknowledged.
// It exists while it waits in a readLimiter, reads, or pauses after a read.
type snapshotQueue struct {
	waiting *subscriberGroup
	limiter *readLimiter
	// job is the queue's place in the limiter, while it waits there.
	job *list.Element
	// last serves again if the log has not moved since.
	last *snapshotView
}

// queueForSnapshot queues a subscription for a first frame, or for a new snapshot.
func (p *partition) queueForSnapshot(s *subscription) {
	id := s.groupKey()
	q := p.queues[id]
	if q == nil {
		q = &snapshotQueue{waiting: &subscriberGroup{groupKey: id}, limiter: &p.sharedReads}
		if s.topic.Private {
			q.limiter = &p.privateReads
		}
		p.queues[id] = q
		p.queue(q)
	}
	q.waiting.add(s)
}

func (p *partition) queue(q *snapshotQueue) {
	q.job = q.limiter.add(func() { p.startRead(q) })
}

// removeQueueIfEmpty removes a queue whose read has not begun, once nobody waits in it.
func (p *partition) removeQueueIfEmpty(id groupKey) {
	if q := p.queues[id]; q != nil && q.job != nil && len(q.waiting.members) == 0 {
		q.limiter.cancel(q.job)
		delete(p.queues, id)
	}
}

func (p *partition) startRead(q *snapshotQueue) {
	arrivals := q.waiting
	q.waiting, q.job = &subscriberGroup{groupKey: arrivals.groupKey}, nil
	r := newRead(p, arrivals, q.last)
	p.reads[r] = struct{}{}
	p.hub.workers.Go(func() {
		err := r.run()
		p.post(func() {
			q.limiter.done()
			p.finishRead(q, arrivals, r, err)
			delete(p.reads, r)
		})
	})
}

func (p *partition) finishRead(q *snapshotQueue, arrivals *subscriberGroup, r *read, err error) {
	rest := min(max(shortestPause, 3*r.took), longestPause)
	q.last = nil
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case refused:
		for _, s := range arrivals.takeMembers() {
			s.refuse(refusal)
		}
	case err != nil:
		p.hub.warn(p.ctx, "open "+r.name, err)
		p.requeue(arrivals)
		rest = retryAfter
	case !p.canUse(r):
		p.needsRepair = true
		p.requeue(arrivals)
	default:
		p.answer(arrivals, r)
		if !r.topic.Private {
			q.last = r.opened
		}
	}
	p.postAfter(rest, func() {
		p.queue(q)
		p.removeQueueIfEmpty(q.waiting.groupKey)
	})
}

// canUse reports whether a read's view belongs to the history that the partition follows.
func (p *partition) canUse(r *read) bool {
	at := r.opened.view.at
	return at == p.position || (r.history == p.history && p.canFollow(at))
}

// answer sends first frames. Those whose replay had to wait go back to the queue.
func (p *partition) answer(arrivals *subscriberGroup, r *read) {
	answered := &subscriberGroup{groupKey: arrivals.groupKey, view: r.opened.view}
	deliveries := make([]delivery, 0, len(arrivals.members))
	for _, s := range arrivals.takeMembers() {
		first := r.opened.snapshot
		if s.resume != nil {
			first = r.replays[*s.resume]
		}
		if first == nil {
			p.queueForSnapshot(s)
			continue
		}
		s.resume = nil
		answered.add(s)
		deliveries = append(deliveries, delivery{s, first})
	}
	deliver(deliveries)
	p.catchUp(answered)
}
