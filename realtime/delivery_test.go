package realtime_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

func TestSnapshotThenEventsOfTheTopicsRoutes(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: never})
		s.post("a", "b")
		c := dial(s, "", "a+c")
		first := c.wantSnapshot(1)
		if want := `{"topic":"a+c","cursor":"` + first.Cursor + `","snapshot":[{"n":1}]}`; first.text != want {
			t.Errorf("snapshot frame = %s, want %s", first.text, want)
		}

		s.post("b")
		s.post("c", "b", "a")
		second := c.wantEvents(4, 6)
		if want := `{"topic":"a+c","cursor":"` + second.Cursor + `","events":[{"n":4},{"n":6}]}`; second.text != want {
			t.Errorf("events frame = %s, want %s", second.text, want)
		}
		if got := c.header.Get("X-Request-Id"); got != "7" {
			t.Errorf("the server's own header = %q, want it passed on", got)
		}
	})
}

func TestFramesOfEveryLengthEncodingArriveWhole(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{})
		s.publish(feed, s.log.commit(feed, entry{route: "a", text: "x"}))
		overhead := len(dial(s, "", "a").wantSnapshot(1).text) - len("x")

		for i, size := range []int{125, 126, 65535, 65536} {
			route := string(rune('b' + i))
			s.publish(feed, s.log.commit(feed, entry{route: route, text: strings.Repeat("x", size-overhead)}))
			if f := dial(s, "", route).wantSnapshot(int64(i + 2)); len(f.text) != size {
				t.Errorf("a frame of %d bytes arrived with %d", size, len(f.text))
			}
		}
	})
}

func TestTextStaysInsideItsFrame(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		const text = "京A888\r\n\r\nid: forged\ndata: {}\n\n"
		s := newSite(t, realtime.Options{})
		c := dial(s, "", "a")
		c.wantSnapshot()
		s.publish(feed, s.log.commit(feed, entry{route: "a", text: text}))
		if got := c.wantEvents(1).Events[0].Text; got != text {
			t.Errorf("text = %q, want %q", got, text)
		}
	})
}

func TestUnsubscribingLeavesOthersSubscribed(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{PollEvery: never})
	leaver, stayer := dialSocket(s, "", "a"), dialSocket(s, "", "a")
	leaver.wantSnapshot()
	stayer.wantSnapshot()

	leaver.unsubscribe("a")
	leaver.subscribe("b", "")
	leaver.wantSnapshot()
	s.post("a")
	stayer.wantEvents(1)
	s.post("b")
	leaver.wantEvents(2)
}

func TestSubscribingAgainRestarts(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{MaxTopics: 1})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()
	s.post("a")
	c.wantEvents(1)

	c.subscribe("a", "")
	c.wantSnapshot(1)
	s.post("a")
	c.wantEvents(2)
	s.post("a")
	c.wantEvents(3)
}

func TestTwoNamesForOneKeyKeepTheirNames(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	s.define("alias", s.topic("a"))
	c := dialSocket(s, "", "a", "alias")
	c.firstFrames(2)
	s.post("a")
	if got := slices.Sorted(maps.Keys(c.firstFrames(2))); !slices.Equal(got, []string{"a", "alias"}) {
		t.Errorf("frames came for %v, want both names", got)
	}
}

func TestABurstSharesFewFrames(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()

	start := time.Now()
	for range 500 {
		s.post("a")
	}
	c.wantEventually(span(1, 500)...)
	if frames, most := s.hub.Stats().FramesSent-1, int64(time.Since(start)/(50*time.Millisecond))+1; frames > most {
		t.Errorf("%d frames, want at most %d: one in each 50 ms", frames, most)
	}
}

func TestACohortRendersOnceAndOtherRoutesNotAtAll(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	var renders atomic.Int64
	count := func(view *realtime.View) error {
		view.Render = func(events []realtime.Event) ([]any, error) {
			renders.Add(1)
			return []any{events[len(events)-1].Data}, nil
		}
		return nil
	}
	s.afterOpen("a", count)
	s.afterOpen("my:b", count)
	witness := dialSocket(s, "", "elsewhere")
	witness.wantSnapshot()
	var crowd []*client
	for n := range int64(10) {
		s.post("elsewhere")       // Each arrives at a position of its own.
		witness.wantEvents(n + 1) // A view that was ahead of the hub would catch up by itself.
		c := dialSocket(s, "", "a", "my:b")
		c.firstFrames(2)
		crowd = append(crowd, c)
	}

	s.post("a", "a")
	for _, c := range crowd {
		c.wantEvents(12)
	}
	if got := renders.Load(); got != 1 {
		t.Errorf("Render ran %d times, want once", got)
	}
}

func TestALargeSweepReachesEveryone(t *testing.T) {
	t.Parallel()
	const clients, topicsEach = 40, 32
	s := newSite(t, realtime.Options{})
	var topics []string
	for i := range topicsEach {
		topics = append(topics, fmt.Sprint("a+", i))
	}
	var crowd []*client
	for range clients {
		crowd = append(crowd, dialStream(s, "", topics...))
	}
	for _, c := range crowd {
		c.firstFrames(topicsEach)
	}

	s.post("a")
	for _, c := range crowd {
		seen := map[string]bool{}
		for range topicsEach {
			seen[c.wantEvents(1).Topic] = true
		}
		if len(seen) != topicsEach {
			t.Fatalf("%d topics had the event, want %d", len(seen), topicsEach)
		}
	}
}

func TestARendererMayDropEventsOrAskForASnapshot(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{})
		dropped := make(chan struct{}, 1)
		s.afterOpen("a+quiet+stale", func(view *realtime.View) error {
			view.Render = func(events []realtime.Event) ([]any, error) {
				switch events[0].Route {
				case "quiet":
					dropped <- struct{}{}
					return nil, nil
				case "stale":
					return nil, realtime.ErrNeedsSnapshot
				}
				return []any{events[0].Data}, nil
			}
			return nil
		})
		c := dial(s, "", "a+quiet+stale")
		c.wantSnapshot()

		s.post("quiet")
		testkit.Eventually(t, "the event is dropped", func() bool { return len(dropped) == 1 })
		s.post("a")
		c.wantEvents(2)
		s.post("stale")
		c.wantSnapshot(1, 2, 3)
		s.post("a")
		c.wantEvents(4)
	})
}

func TestEachPrivateViewKeepsItsOwnState(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	s.afterOpen("my:a", func(view *realtime.View) error {
		seen := 0
		view.Render = func(events []realtime.Event) ([]any, error) {
			seen += len(events)
			return []any{note{N: int64(seen)}}, nil
		}
		return nil
	})
	early := dialSocket(s, "", "my:a")
	early.wantSnapshot()
	s.post("a", "a")
	early.wantEvents(2)

	late := dialSocket(s, "", "my:a")
	late.wantSnapshot(1, 2)
	s.post("a")
	early.wantEvents(3)
	late.wantEvents(1)
}

func TestAFaultyTopicHarmsOnlyItself(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	s.afterOpen("panics", func(*realtime.View) error { panic("a bug") })
	s.afterOpen("garbled", func(view *realtime.View) error {
		view.Snapshot = json.RawMessage("{")
		return nil
	})
	s.afterOpen("a", func(view *realtime.View) error {
		view.Render = func([]realtime.Event) ([]any, error) { panic("a bug") }
		return nil
	})

	c := dialSocket(s, "", "panics")
	c.wantError("panics", realtime.CodeInternal)
	c.subscribe("garbled", "")
	c.wantError("garbled", realtime.CodeInternal)
	c.subscribe("a", "")
	c.wantSnapshot()
	s.post("a")
	c.wantSnapshot(1)
}

func TestHeartbeats(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{Heartbeat: often})
		c := dial(s, "", "a")
		snapshot := c.wantSnapshot()
		for range 3 {
			if f, err := c.receive(); err != nil || f.text != "{}" || f.id != snapshot.id {
				t.Fatalf("got %+v, %v; want a heartbeat that leaves the id alone", f, err)
			}
		}
	})
}

func TestTheHubCountsWhatItServes(t *testing.T) {
	t.Parallel()
	lags := make(chan time.Duration, 100_000)
	s := newSite(t, realtime.Options{PollEvery: never, OnDelivery: func(lag time.Duration) { lags <- lag }})
	socket, stream := dialSocket(s, "", "a", "my:b"), dialStream(s, "", "a")
	socket.firstFrames(2)
	stream.wantSnapshot()

	if got, want := s.hub.Watching(feed), map[string]int{"a": 2, "my:b": 1}; !maps.Equal(got, want) {
		t.Errorf("Watching = %v, want %v", got, want)
	}
	if got := s.hub.Partitions(); !slices.Equal(got, []string{feed}) {
		t.Errorf("Partitions = %v, want the feed", got)
	}
	if got := s.hub.Stats(); got.WebSockets != 1 || got.EventStreams != 1 || got.Subscriptions != 3 || got.FramesSent != 3 {
		t.Errorf("Stats = %+v, want one of each transport, three subscriptions and three frames", got)
	}

	// A poll that overtakes an announcement leaves nothing to time, so post until one is timed.
	start := time.Now()
	testkit.Eventually(t, "a delivery is timed", func() bool { s.post("elsewhere"); return len(lags) > 0 })
	if lag := <-lags; lag <= 0 || lag > time.Since(start)+time.Millisecond {
		t.Errorf("lag = %v, want a part of the %v that passed", lag, time.Since(start))
	}

	socket.close()
	stream.close()
	s.awaitListeners(0)
	testkit.Eventually(t, "the partition stops", func() bool { return len(s.hub.Partitions())+len(s.hub.Watching(feed)) == 0 })
}
