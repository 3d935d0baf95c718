package realtime_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

var upgrade = http.Header{
	"Connection":            {"Upgrade"},
	"Upgrade":               {"websocket"},
	"Sec-Websocket-Version": {"13"},
	"Sec-Websocket-Key":     {"MDEyMzQ1Njc4OWFiY2RlZg=="},
}

// wantRefusal checks that the hub returned an error and left the whole answer to the server.
func (s *site) wantRefusal(target string, header http.Header, code string) {
	s.t.Helper()
	status, _, body := s.get(target, header)
	if status != http.StatusTeapot {
		s.t.Fatalf("GET %.50s: status %d, want the server's own refusal", target, status)
	}
	if got, _ := io.ReadAll(body); string(got) != code+"\n" {
		s.t.Errorf("GET %.50s: refused with %q, want %s", target, got, code)
	}
}

func TestBadRequestsAreRefusedAndTakeNoSeat(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{MaxConnections: 1, MaxTopics: 2})
	for _, query := range []string{"", "topics=", "topics=a,,b", "topics=a%00", "topics=%ff", "topics=a%0Ab", "topics=" + strings.Repeat("a", 129)} {
		s.wantRefusal("/events?"+query, nil, realtime.CodeMalformedTopic)
	}
	s.wantRefusal("/events?topics=a,b,c", nil, realtime.CodeTooManyTopics)
	s.wantRefusal("/ws", nil, realtime.CodeNotUpgrade)
	outdated := upgrade.Clone()
	outdated.Set("Sec-Websocket-Version", "8")
	s.wantRefusal("/ws", outdated, realtime.CodeNotUpgrade)

	if frames := s.stream("topics=a,a&topics=b", nil).firstFrames(2); len(frames) != 2 {
		t.Errorf("got %v, want each of two topics once", frames)
	}
}

func TestAWebSocketOverHTTP2IsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	s.replaceServer(startHTTP2)
	s.wantRefusal("/ws", nil, realtime.CodeNotUpgrade)
}

func TestAFullHubRefusesUntilSomeoneLeaves(t *testing.T) {
	eachTransport(t, func(t *testing.T, dial dialer) {
		s := newSite(t, realtime.Options{MaxConnections: 1})
		c := dial(s, "", "a")
		s.wantRefusal("/ws", upgrade, realtime.CodeTooManyConnections)
		s.wantRefusal("/events?topics=a", nil, realtime.CodeTooManyConnections)

		c.close()
		testkit.Eventually(t, "there is room", func() bool {
			status, _, _ := s.get("/events?topics=a", nil)
			return status == http.StatusOK
		})
	})
}

func TestOneTopicTooManyIsRefusedAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{MaxTopics: 2})
	c := dialSocket(s, "", "a", "b")
	c.firstFrames(2)
	c.subscribe("c", "")
	c.wantError("c", realtime.CodeTooManyTopics)

	c.unsubscribe("b")
	c.subscribe("c", "")
	c.wantSnapshot()
	s.post("a")
	c.wantEvents(1)
}

func TestJunkFramesGetAnErrorAndChangeNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	c := dialSocket(s, "", "a")
	c.wantSnapshot()

	for _, junk := range []string{
		"", "{", "null", "[]", "{}", "\x00", `{"op":"shout","topic":"a"}`, `{"op":"subscribe","topic":7}`,
		`{"op":"unsubscribe","topic":"a"} and more`, "{\"op\":\"subscribe\",\"topic\":\"\xff\"}",
	} {
		c.write(websocket.MessageText, junk)
		c.wantError("", realtime.CodeMalformedFrame)
	}
	c.write(websocket.MessageBinary, `{"op":"unsubscribe","topic":"a"}`)
	c.wantError("", realtime.CodeMalformedFrame)
	for _, topic := range []string{"", "a\x00", strings.Repeat("a", 129)} {
		c.subscribe(topic, "")
		c.wantError("", realtime.CodeMalformedTopic)
	}

	c.unsubscribe("never subscribed")
	s.post("a")
	c.wantEvents(1)
}

func TestAnOversizedFrameIsExplainedAndEndsTheConnection(t *testing.T) {
	t.Parallel()
	const limit, command = 100, `{"op":"subscribe","topic":"a"}`
	s := newSite(t, realtime.Options{MaxFrameBytes: limit})
	for _, size := range []int{limit + 1, 100_000} {
		c := dialSocket(s, "")
		c.write(websocket.MessageText, command+strings.Repeat(" ", limit-len(command)))
		c.wantSnapshot()

		c.write(websocket.MessageText, command+strings.Repeat(" ", size-len(command)))
		c.wantError("", realtime.CodeFrameTooLarge)
		if err := c.wantEnd(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
			t.Errorf("the connection ended with %v, want the status 1009", err)
		}
	}
}

func TestAFloodOfSubscriptionsIsSlowedDown(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{MaxTopics: 2})
	c := dialSocket(s, "")
	start := time.Now()
	for range 54 {
		c.subscribe("missing", "")
	}
	for range 54 {
		c.wantError("missing", "not_found")
	}
	if took := time.Since(start); took < time.Second {
		t.Errorf("54 subscriptions took %v, want 4 at once and then 50 a second", took)
	}
}
