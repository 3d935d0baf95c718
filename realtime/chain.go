package realtime

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/segmentio/encoding/json"
)

// compare takes in a head of the log. A newer one is usually among the unread announcements. An
// older one may mean a restored database, or only that a batch overtook it: the Log tells which.
func (p *partition) compare(head Position) {
	if !p.hasPosition {
		p.position, p.hasPosition = head, true
	}
	if head.Seq > p.position.Seq {
		p.awaited = &head
	} else if head != p.position || len(p.ahead) > 0 {
		p.needsRepair = true
	}
}

// advance moves the partition to the newest position that it can reach, and serves its groups.
func (p *partition) advance() {
	from, history := p.position, p.history
	heard := p.chain(p.takeUnread())
	if p.awaited != nil {
		reached := slices.ContainsFunc(p.tail, func(b Batch) bool { return b.To == *p.awaited })
		p.needsRepair, p.awaited = p.needsRepair || !reached, nil
	}
	if p.needsRepair {
		if err := p.repair(); err != nil {
			p.hub.warn(p.ctx, "read the log of "+p.name, err)
			p.restUntil = time.Now().Add(retryAfter)
		}
	}

	start := time.Now()
	if p.history != history || p.resetAfter(from) {
		p.reset()
	} else if sent, summaries := p.fanOut(p.eventsAfter(from)); sent > 0 {
		p.restUntil = time.Now().Add(restAfter(time.Since(start), p.holdsUpWork(), summaries > sent/2))
	}
	p.catchUpAhead()
	p.trimTail()

	for _, sent := range heard {
		p.hub.options.OnDelivery(max(0, time.Since(sent)))
	}
}

// chain follows the announcements that continue from the position, and returns when each was sent.
func (p *partition) chain(messages []string) (sent []time.Time) {
	announcements := make([]announcement, 0, len(messages))
	for _, message := range messages {
		var a announcement
		if err := json.Unmarshal([]byte(message), &a); err != nil {
			p.needsRepair = true
			continue
		}
		announcements = append(announcements, a)
	}
	slices.SortFunc(announcements, func(a, b announcement) int { return cmp.Compare(a.From.Seq, b.From.Seq) })

	for _, a := range announcements {
		switch {
		case a.To == p.position || a.To.Seq < p.position.Seq:
			continue
		case a.From == p.position:
			p.extend(a.Batch)
		default:
			// A gap, or an overlap, which cannot show that it shares our history.
			p.needsRepair = true
		}
		sent = append(sent, time.UnixMicro(a.SentMicros))
	}
	return sent
}

// repair brings the position to the head of the Log.
func (p *partition) repair() error {
	ctx, cancel := context.WithTimeout(p.ctx, callTimeout)
	defer cancel()
	batch, err := p.hub.log.Since(ctx, p.name, p.position)
	if errors.Is(err, ErrCannotReplay) {
		batch, err = p.jumpToHead(ctx)
	}
	if err != nil {
		return err
	}
	if batch.To != p.position {
		p.hub.counts.gapsRepaired.Add(1)
		p.extend(batch)
	}
	p.needsRepair = false
	// These views were read before the Log was, so what it lacks has been lost in a restore.
	p.requeueAhead(func(at Position) bool { return at.Seq > p.position.Seq })
	return nil
}

// jumpToHead returns a batch that jumps to the head of a log which does not continue from the position.
func (p *partition) jumpToHead(ctx context.Context) (Batch, error) {
	head, err := p.head(ctx)
	if err == nil && head != p.position {
		p.history++
		p.requeueAhead(func(at Position) bool { return at != head })
	}
	return Batch{From: p.position, To: head}, err
}

func (p *partition) head(ctx context.Context) (Position, error) {
	heads, err := p.hub.log.Heads(ctx, []string{p.name})
	return heads[p.name], err
}

func (p *partition) extend(batch Batch) {
	batch.From = p.position
	p.tail = append(p.tail, batch)
	p.position = batch.To
}

// reset gives a new snapshot to everyone behind the position, and has every guard checked.
func (p *partition) reset() {
	p.tail = nil
	for _, c := range p.live {
		p.requeue(c)
	}
	for _, watchers := range p.guards {
		for s := range watchers {
			s.check()
		}
	}
}

func (p *partition) resetAfter(at Position) bool {
	return slices.ContainsFunc(p.tail, func(b Batch) bool { return b.Reset && b.To.Seq > at.Seq })
}

// canFollow reports whether the partition has, or will get, every event after a view's position.
func (p *partition) canFollow(at Position) bool {
	known := p.position
	for _, batch := range slices.Backward(p.tail) {
		if known.Seq <= at.Seq {
			break
		}
		known = batch.From
	}
	return known.Seq < at.Seq || known == at
}

func (p *partition) eventsAfter(at Position) []Event {
	var events []Event
	for _, batch := range p.tail {
		if batch.To.Seq <= at.Seq {
			continue
		}
		for _, event := range batch.Events {
			if event.Seq > at.Seq {
				events = append(events, event)
			}
		}
	}
	return events
}

// trimTail forgets the batches that were committed before every read in progress began.
func (p *partition) trimTail() {
	oldest := p.position.Seq
	for r := range p.reads {
		oldest = min(oldest, r.began.Seq)
	}
	p.tail = slices.DeleteFunc(p.tail, func(b Batch) bool { return b.To.Seq <= oldest })
}
