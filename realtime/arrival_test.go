package realtime_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

func TestAFirstFrameShowsEveryAcknowledgedWrite(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: never})
		cursor := dial(s, "", "a").wantSnapshot().Cursor
		for n := int64(1); n <= 10; n++ {
			s.commit("a")
			dial(s, "", "a").wantSnapshot(span(1, n)...)
			dial(s, cursor, "a").wantEvents(span(1, n)...)
		}
	})
}

func TestArrivalsShareTheNextReadAndNotTheOneInProgress(t *testing.T) {
	t.Parallel()
	const arrivals = 200
	s := newSite(t, realtime.Options{})
	reading := newGate(t)
	s.afterOpen("a", reading.pass)
	first := dialSocket(s, "", "a")
	reading.awaitCalls(t, 1)

	s.post("a")
	var crowd []*client
	for range arrivals {
		crowd = append(crowd, dialStream(s, "", "a"))
	}
	testkit.Eventually(t, "the crowd has arrived", func() bool { return s.hub.Watching(feed)["a"] == arrivals+1 })
	reading.open()

	first.wantSnapshot()
	first.wantEvents(1)
	for _, c := range crowd {
		c.wantSnapshot(1)
	}
	if got := s.hub.Stats().SnapshotsRead; got != 2 {
		t.Errorf("%d snapshots were read, want 2", got)
	}
}

func TestAViewServesAgainWhileTheLogStandsStill(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	reading := newGate(t)
	s.afterOpen("a", reading.pass)
	first := dialSocket(s, "", "a")
	reading.awaitCalls(t, 1)
	second := dialSocket(s, "", "a")
	testkit.Eventually(t, "the second has arrived", func() bool { return s.hub.Watching(feed)["a"] == 2 })
	reading.open()

	first.wantSnapshot()
	second.wantSnapshot()
	if got := s.hub.Stats().SnapshotsRead; got != 1 {
		t.Errorf("%d snapshots were read, want 1", got)
	}
}

func TestEventsDuringASlowReadFollowItsSnapshot(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{})
		witness := dial(s, "", "a+b")
		witness.wantSnapshot()
		s.post("a")
		reading := newGate(t)
		s.afterOpen("a", reading.pass)
		c := dial(s, "", "a")
		reading.awaitCalls(t, 1)

		s.post("a", "b")
		witness.wantEventually(1, 2, 3)
		s.post("a")
		witness.wantEvents(4)
		reading.open()
		c.wantSnapshot(1)
		c.wantEvents(2, 4)
		s.post("a")
		c.wantEvents(5)
	})
}

func TestASnapshotAheadOfPubSubIsNotRepeated(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: never})
		early := dial(s, "", "a")
		early.wantSnapshot()
		s.awaitListeners(1)
		delayed := s.commit("a", "a")
		late := dial(s, "", "a")
		late.wantSnapshot(1, 2)

		s.publish(feed, delayed)
		s.post("a")
		early.wantEventually(1, 2, 3)
		late.wantEvents(3)
	})
}

func TestAResetDuringAReadDiscardsItsView(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	witness := dialSocket(s, "", "b")
	witness.wantSnapshot()
	reading := newGate(t)
	s.afterOpen("a", reading.pass)
	c := dialSocket(s, "", "a")
	reading.awaitCalls(t, 1)

	s.publish(feed, s.log.commit(feed, entry{route: "a", reset: true}))
	witness.wantSnapshot()
	reading.open()
	c.wantSnapshot(1)
}

func TestPrivateReadsAreBoundedAndDelayNoPublicTopic(t *testing.T) {
	t.Parallel()
	const people, bound = 40, 8
	s := newSite(t, realtime.Options{})
	reading := newGate(t)
	s.afterOpen("my:a", reading.pass)
	var crowd []*client
	for range people {
		crowd = append(crowd, dialSocket(s, "", "my:a"))
	}
	testkit.Eventually(t, "the crowd has arrived", func() bool { return s.hub.Watching(feed)["my:a"] == people })
	reading.awaitCalls(t, bound)

	dialSocket(s, "", "a").wantSnapshot()
	if got := len(reading.reached); got != bound {
		t.Errorf("%d private views are being read, want %d", got, bound)
	}
	reading.open()
	for _, c := range crowd {
		c.wantSnapshot()
	}
}

func TestThoseWhoLeaveTheQueueCostNoRead(t *testing.T) {
	t.Parallel()
	const bound = 8
	s := newSite(t, realtime.Options{})
	reading := newGate(t)
	s.afterOpen("my:slow", reading.pass)
	for range bound {
		dialSocket(s, "", "my:slow")
	}
	reading.awaitCalls(t, bound)

	c := dialSocket(s, "")
	for i := range 20 {
		c.subscribe(fmt.Sprint("my:", i), "")
		c.unsubscribe(fmt.Sprint("my:", i))
	}
	c.subscribe("a", "")
	c.wantSnapshot()
	reading.open()
	c.subscribe("my:a", "")
	c.wantSnapshot()
	if got := s.hub.Stats().SnapshotsRead; got != bound+2 {
		t.Errorf("%d snapshots were read, want %d", got, bound+2)
	}
}

func TestARefusedTopicLeavesTheConnectionAlive(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{})
		s.afterOpen("draft", func(*realtime.View) error {
			return fmt.Errorf("open: %w", &realtime.Error{Code: "forbidden", Message: "This is a draft."})
		})
		c := dial(s, "", "missing", "draft", "a")
		frames := c.firstFrames(3)
		if want := `{"topic":"missing","error":{"code":"not_found","message":"There is no such topic."}}`; frames["missing"].text != want {
			t.Errorf("got %s, want %s", frames["missing"].text, want)
		}
		if refusal := frames["draft"].Error; refusal == nil || refusal.Code != "forbidden" {
			t.Errorf("got %s, want Open's refusal", frames["draft"].text)
		}
		s.post("draft", "a")
		c.wantEvents(2)
	})
}

func TestFailuresToResolveOrOpenAreRetriedInSilence(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{})
		var resolves, opens atomic.Int64
		topic := s.topic("a")
		topic.Open = func(context.Context) (realtime.View, error) {
			if opens.Add(1) == 1 {
				return realtime.View{}, errOutage
			}
			return s.log.view(feed, "a")
		}
		s.resolveWith("a", func(context.Context, string) (realtime.Topic, error) {
			if resolves.Add(1) == 1 {
				return realtime.Topic{}, errOutage
			}
			return topic, nil
		})
		start := time.Now()
		dial(s, "", "a").wantSnapshot()
		if took := time.Since(start); took < time.Second {
			t.Errorf("two failures took %v, want a pause of half a second after each", took)
		}
	})
}
