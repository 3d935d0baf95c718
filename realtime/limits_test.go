package realtime_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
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

func admitOne() func(*http.Request, func()) func() {
	var taken atomic.Bool
	return func(*http.Request, func()) func() {
		if taken.Swap(true) {
			return nil
		}
		return func() { taken.Store(false) }
	}
}

func TestBadRequestsAreRefusedAndTakeNoSeat(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{Admit: admitOne(), MaxTopics: 2})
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
		s := newSite(t, realtime.Options{Admit: admitOne()})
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

// The library sees one message at a time, so what spans or follows a message must survive the change.
func TestFramesThatComeTogetherAreEachObeyed(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	frame := func(first byte, text string) string {
		return string([]byte{first, 0x80 | byte(len(text)), 0, 0, 0, 0}) + text
	}
	request := string(socketRequest("a"))
	for _, topic := range []string{"b", "c", "d", "e", "f"} {
		request += frame(0x01, `{"op":"subscribe",`) + frame(0x89, "ping") + frame(0x80, `"topic":"`+topic+`"}`) + frame(0x8a, "")
	}
	conn := s.connect([]byte(request))
	testkit.Eventually(t, "all six are subscribed", func() bool { return s.hub.Stats().Subscriptions == 6 })

	testkit.Must(io.WriteString(conn, frame(0x88, "\x03\xe8")))
	answers := string(testkit.Must(io.ReadAll(conn)))
	testkit.Equal(t, "the pongs", strings.Count(answers, "\x8a\x04ping"), 5)
	if !strings.HasSuffix(answers, "\x88\x02\x03\xe8") {
		t.Errorf("got %q, want it to end with a close frame", answers)
	}
}

func TestNothingIsObeyedAfterABreachOfTheProtocol(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	var resolved atomic.Bool
	s.topics.Store("a", realtime.Resolver(func(context.Context, string) (realtime.Topic, error) {
		resolved.Store(true)
		return realtime.Topic{}, &realtime.Error{}
	}))
	const pong, unknownOpcode = "\x8a\x80", "\x83\x80"
	testkit.Must(io.ReadAll(s.connect([]byte(strings.Replace(string(socketRequest("a")), pong, unknownOpcode, 1)))))
	if resolved.Load() {
		t.Error("the subscription behind a bad frame was taken")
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
