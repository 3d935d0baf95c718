package realtime_test

import (
	"sync/atomic"
	"testing"

	"github.com/alicebob/miniredis/v2"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

func TestAGapIsFilledWithoutWaitingForThePoll(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{PollEvery: never})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()

	s.commit("a", "a")
	s.post("a")
	c.wantEventually(1, 2, 3)
	if got := s.hub.Stats().GapsRepaired; got == 0 {
		t.Error("the repair was not counted")
	}
}

func TestThePollFindsWhatWasNeverAnnounced(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: often})
		c := dial(s, "", "a")
		c.wantSnapshot()
		for n := range int64(3) {
			s.commit("a")
			c.wantEvents(n + 1)
		}
	})
}

func TestJunkOnTheChannelIsHarmless(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{PollEvery: never})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()
	s.awaitListeners(1)
	for _, junk := range []string{"", "{", "null", `{"from":{"seq":9},"to":{"seq":10},"reset":true}`} {
		s.bus.Redis.Publish(t.Context(), s.bus.Prefix+feed, junk)
	}
	s.post("a")
	c.wantEvents(1)
}

func TestPollsThatRaceWithBatchesCauseNoSnapshot(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{PollEvery: 1})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()
	for range 1000 {
		s.post("a")
	}
	c.wantEventually(span(1, 1000)...)
}

func TestAResetGivesEveryTopicANewSnapshot(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: often})
		shared, private := dial(s, "", "a"), dial(s, "", "my:a")
		shared.wantSnapshot()
		private.wantSnapshot()

		s.publish(feed, s.log.commit(feed, entry{route: "a"}, entry{reset: true}))
		shared.wantSnapshot(1)
		private.wantSnapshot(1)
		s.log.commit(feed, entry{reset: true})
		shared.wantSnapshot(1)
		private.wantSnapshot(1)
		s.post("a")
		shared.wantEvents(4)
		private.wantEvents(4)
	})
}

func TestALogThatDoesNotContinueGivesANewSnapshot(t *testing.T) {
	t.Parallel()
	a := entry{route: "a"}
	for name, c := range map[string]struct {
		after []entry
		want  []int64
	}{
		"restored to an earlier seq": {nil, []int64{1}},
		"restored to the same seq":   {[]entry{{}, a}, []int64{1, 3}},
		"restored to a later seq":    {[]entry{{}, {}, a}, []int64{1, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, realtime.Options{PollEvery: often})
			s.post("a", "a", "a")
			reader := dialSocket(s, "", "a")
			reader.wantSnapshot(1, 2, 3)

			s.log.restore(feed, 1, c.after...)
			reader.wantSnapshot(c.want...)
			s.post("a")
			reader.wantEvents(int64(len(c.after)) + 2)
		})
	}
}

func TestASnapshotThatARestoreTookBackIsReplaced(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{PollEvery: often})
	dialSocket(s, "", "b").wantSnapshot()
	// The hub never hears of the entry that this one view saw.
	var restored atomic.Bool
	s.afterOpen("a", func(view *realtime.View) error {
		if !restored.Swap(true) {
			view.At, view.Snapshot = realtime.Position{Seq: 1, ID: "lost"}, []note{{N: 1}}
		}
		return nil
	})
	c := dialSocket(s, "", "a")
	c.wantSnapshot(1)
	c.wantSnapshot()
}

func TestSubscribersOutlastAnOutageOfTheLog(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{PollEvery: often})
		early := dial(s, "", "a")
		early.wantSnapshot()

		s.log.down.Store(true)
		s.commit("a")
		s.post("a")
		late := dial(s, "", "a")
		s.awaitPolls(3)
		s.log.down.Store(false)
		early.wantEventually(1, 2)
		late.wantSnapshot(1, 2)
	})
}

func TestSubscribersOutlastAnOutageOfRedis(t *testing.T) {
	t.Parallel()
	server := miniredis.RunT(t)
	s := newSiteOn(t, redisAt(t, server.Addr()), realtime.Options{PollEvery: often})
	early := dialSocket(s, "", "a")
	early.wantSnapshot()
	s.awaitListeners(1)

	server.Close()
	s.commit("a")
	early.wantEvents(1)
	dialStream(s, "", "a").wantSnapshot(1)

	if err := server.Restart(); err != nil {
		t.Fatal(err)
	}
	s.awaitListeners(1)
	s.post("a")
	early.wantEvents(2)
}

func TestALinkThatGoesSilentIsReplaced(t *testing.T) {
	eachRedis(t, func(t *testing.T, address string) {
		proxy := testkit.NewProxy(t, address)
		s := newSiteOn(t, redisAt(t, proxy.Addr), realtime.Options{PollEvery: never})
		s.bus.Redis = redisAt(t, address) // Only the hub's own link goes through the proxy.
		c := dialSocket(s, "", "a")
		c.wantSnapshot()
		s.awaitListeners(1)
		s.post("a")
		c.wantEvents(1)

		testkit.Equal(t, "links silenced", proxy.SilenceSubscribers(), 1)
		s.post("a")
		c.wantEvents(2)
		s.post("a")
		c.wantEvents(3)
	})
}
