package realtime_test

import (
	"bufio"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

// newParkingSite waits for the poller, since a connection that comes before it keeps its goroutine.
func newParkingSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t, realtime.Options{})
	testkit.Eventually(t, "the poller runs", s.hub.CanPark)
	return s
}

func (s *site) awaitParked(want int64) {
	s.t.Helper()
	testkit.Eventually(s.t, "the silent connections are parked", func() bool { return s.hub.Stats().Parked == want })
}

func TestASilentConnectionIsParkedAndStillServed(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newParkingSite(t)
		c := dial(s, "", "a")
		c.wantSnapshot()
		s.awaitParked(1)
		s.post("a")
		c.wantEvents(1)
		c.close()
		testkit.Eventually(t, "the hub forgets it", func() bool { return s.hub.Stats().Subscriptions == 0 })
		s.awaitParked(0)
	})
}

func TestAPongThatComesInPiecesIsTakenWhole(t *testing.T) {
	t.Parallel()
	s := newParkingSite(t)
	conn := s.connect(socketRequest("a"))
	frames := bufio.NewReader(conn)
	if _, err := frames.ReadString('}'); err != nil {
		t.Fatal(err)
	}
	s.awaitParked(1)
	send := func(bytes ...byte) {
		if _, err := conn.Write(bytes); err != nil {
			t.Fatal(err)
		}
	}
	send(0x8a)
	s.awaitParked(0)
	send(0x80, 1, 2, 3, 4)
	s.awaitParked(1)
	send(0x81, 0x81, 0, 0, 0, 0, 'x')
	if text, err := frames.ReadString('}'); err != nil || !strings.Contains(text, realtime.CodeMalformedFrame) {
		t.Errorf("got %q, %v; want the next frame to be understood as junk", text, err)
	}
}
