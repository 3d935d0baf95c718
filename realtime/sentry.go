package realtime

import (
	"container/list"
	"errors"
	"time"
)

// A sentry applies a subscription's Guard. It belongs to the goroutine of the guard's partition,
// which knows its position before any check starts, so no later revocation can pass unseen.
type sentry struct {
	partition    *partition
	subscription *subscription
	guard        *Guard

	turn     *list.Element // the next check's place in the lane
	timer    *time.Timer   // the next check that no event calls for
	checking bool
	outdated bool // whether there was cause to check while checking
	relieved bool
}

func (s *sentry) start() {
	s.partition.guards.add(s.guard.Route, s)
	s.check()
}

func (s *sentry) relieve() {
	s.relieved = true
	s.partition.guards.remove(s.guard.Route, s)
	s.stopTimer()
	if s.turn != nil {
		s.partition.guardLane.cancel(s.turn)
	}
}

// check makes sure that a Guard.Check starts after now.
func (s *sentry) check() {
	switch {
	case s.relieved || s.turn != nil:
	case s.checking:
		s.outdated = true
	default:
		s.turn = s.partition.guardLane.add(s.startCheck)
	}
}

func (s *sentry) startCheck() {
	p := s.partition
	s.turn, s.checking, s.outdated = nil, true, false
	s.stopTimer()
	began := time.Now()
	p.hub.workers.Go(func() {
		err := p.hub.call(p.ctx, s.guard.Check)
		p.post(func() {
			p.guardLane.done()
			s.checking = false
			s.finishCheck(began, err)
		})
	})
}

func (s *sentry) finishCheck(began time.Time, err error) {
	p := s.partition
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case s.relieved:
	case refused:
		s.subscription.refuse(refusal)
	case err != nil:
		p.hub.warn(p.ctx, "check a permission in "+p.name, err)
		s.timer = p.postAfter(retryAfter, s.check)
	case s.outdated:
		s.check()
	default:
		s.subscription.enter()
		s.awaitExpiry(began)
	}
}

// awaitExpiry schedules the check at Guard.Expires. One that passes after that time may have read
// a slower clock, so it is repeated, at doubling intervals.
func (s *sentry) awaitExpiry(checked time.Time) {
	expires := s.guard.Expires
	if expires.IsZero() {
		return
	}
	wait := time.Until(expires)
	if !checked.Before(expires) {
		wait = max(retryAfter, -wait)
	}
	s.timer = s.partition.postAfter(wait, s.check)
}

func (s *sentry) stopTimer() {
	if s.timer != nil {
		s.timer.Stop()
	}
}
