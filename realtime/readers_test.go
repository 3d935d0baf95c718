package realtime_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

// A narrowListener gives its connections small send buffers, which a test can fill quickly.
type narrowListener struct{ net.Listener }

func (l narrowListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if socket, ok := conn.(*net.TCPConn); ok {
		err = socket.SetWriteBuffer(64 << 10)
	}
	return conn, err
}

// replaceServer puts the site behind a server with narrow sockets.
func (s *site) replaceServer(start func(*httptest.Server)) {
	s.server.Close()
	s.server = httptest.NewUnstartedServer(s)
	s.server.Listener = narrowListener{s.server.Listener}
	start(s.server)
}

func startHTTP2(server *httptest.Server) {
	server.EnableHTTP2 = true
	server.StartTLS()
}

// eachWire covers the ways in which a frameWriter writes: directly, through TLS, and to a handler.
func eachWire(t *testing.T, options realtime.Options, test func(t *testing.T, s *site, dial dialer)) {
	t.Helper()
	t.Parallel()
	for name, wire := range map[string]struct {
		dial  dialer
		start func(*httptest.Server)
	}{
		"websocket":          {dialSocket, (*httptest.Server).Start},
		"websocket over TLS": {dialSocket, (*httptest.Server).StartTLS},
		"sse":                {dialStream, (*httptest.Server).Start},
		"sse over HTTP2":     {dialStream, startHTTP2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, options)
			s.replaceServer(wire.start)
			if transport, ok := s.server.Client().Transport.(*http.Transport); ok {
				transport.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: 64 << 10}
			}
			test(t, s, wire.dial)
		})
	}
}

func (s *site) postLarge(size int) int64 {
	batch := s.log.commit(feed, entry{route: "a", text: strings.Repeat("x", size)})
	s.publish(feed, batch)
	return batch.To.Seq
}

// moreThanBuffers is more than the sockets between a hub and a stalled client hold.
const moreThanBuffers = 1 << 20

func TestStalledReadersAreCutAndDelayNobody(t *testing.T) {
	eachWire(t, realtime.Options{MaxQueuedBytes: 64 << 10, Patience: never}, func(t *testing.T, s *site, dial dialer) {
		const stalled = 5
		var cursor string
		for range stalled {
			cursor = dial(s, "", "a").wantSnapshot().Cursor
		}
		healthy := dial(s, "", "a")
		healthy.wantSnapshot()

		var last int64
		testkit.Eventually(t, "the stalled readers are cut", func() bool {
			last = s.postLarge(60 << 10)
			healthy.wantEvents(last)
			return s.hub.Stats().ReadersCut == stalled
		})
		testkit.Eventually(t, "their subscriptions end", func() bool { return s.hub.Stats().Subscriptions == 1 })
		dial(s, cursor, "a").wantEvents(span(1, last)...)
	})
}

func TestALargeSnapshotReachesASlowReader(t *testing.T) {
	eachWire(t, realtime.Options{MaxQueuedBytes: 64 << 10, Heartbeat: often}, func(t *testing.T, s *site, dial dialer) {
		s.postLarge(moreThanBuffers)
		c := dial(s, "", "a")
		for sent := range int64(3) {
			testkit.Eventually(t, "the frame is queued", func() bool { return s.hub.Stats().FramesSent == sent+1 })
			s.post("a")
		}
		if got := len(c.wantSnapshot(1).Snapshot[0].Text); got != moreThanBuffers {
			t.Errorf("the snapshot has %d bytes of text, want %d", got, moreThanBuffers)
		}
		c.wantEventually(2, 3, 4)
		s.post("a")
		c.wantEvents(5)
	})
}

func TestAReaderThatTakesNothingIsCut(t *testing.T) {
	eachWire(t, realtime.Options{Patience: 100 * time.Millisecond, Heartbeat: never}, func(t *testing.T, s *site, dial dialer) {
		s.postLarge(moreThanBuffers)
		dial(s, "", "a")
		testkit.Eventually(t, "the reader is cut", func() bool {
			stats := s.hub.Stats()
			return stats.ReadersCut == 1 && stats.WebSockets+stats.EventStreams == 0
		})
	})
}

func TestAPeerThatAnswersNoPingIsCut(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{Heartbeat: often, Patience: time.Hour})
	alive := dialSocket(s, "")
	dialSocket(s, "")
	testkit.Eventually(t, "the silent peer is cut", func() bool {
		s.hub.AgeSockets(time.Minute) // Time goes by heartbeats, so a stalled machine silences nobody.
		_, err := alive.receive()
		return err != nil || s.hub.Stats().ReadersCut > 0
	})
	alive.subscribe("a", "")
	alive.wantSnapshot()
}

func TestPongsNeverLandInsideAFrame(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{MaxQueuedBytes: 16 << 20})
	s.replaceServer((*httptest.Server).Start)
	c := dialSocket(s, "", "a")
	c.wantSnapshot()

	pinged := make(chan int)
	go func() {
		pongs := 0
		for c.socket.Ping(context.Background()) == nil {
			pongs++
		}
		pinged <- pongs
	}()
	for range 5 {
		c.wantEvents(s.postLarge(300 << 10))
	}
	c.close()
	if <-pinged == 0 {
		t.Error("no ping was answered")
	}
}

func TestAFrameSentWithTheHandshakeIsNotLost(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{})
	text, err := bufio.NewReader(s.connect(socketRequest("a"))).ReadString('}')
	if err != nil || !strings.Contains(text, `"snapshot":[]`) {
		t.Errorf("got %q, %v; want a snapshot", text, err)
	}
}

func TestAStreamIsNotBufferedOrTimedOut(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*httptest.Server){"HTTP1": (*httptest.Server).Start, "HTTP2": startHTTP2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const timeout = 2 * time.Second
			s := newSite(t, realtime.Options{Heartbeat: timeout * 5 / 4})
			s.replaceServer(func(server *httptest.Server) {
				server.Config.WriteTimeout, server.Config.ReadTimeout = timeout, timeout
				start(server)
			})
			c := dialStream(s, "", "a")
			for header, want := range map[string]string{"Content-Type": "text/event-stream", "X-Accel-Buffering": "no", "Cache-Control": "no-cache"} {
				if got := c.header.Get(header); !strings.HasPrefix(got, want) {
					t.Errorf("%s = %q, want %q", header, got, want)
				}
			}
			c.wantSnapshot()
			if _, err := c.receive(); err != nil {
				t.Errorf("the stream ended before its heartbeat: %v", err)
			}
		})
	}
}

func TestAStoppingHubDeliversWhatIsCommittedAndSaysGoodbye(t *testing.T) {
	eachWire(t, realtime.Options{PollEvery: never}, func(t *testing.T, s *site, dial dialer) {
		c := dial(s, "", "a")
		c.wantSnapshot()
		s.commit("a")
		go s.stop()

		c.wantEvents(1)
		err := c.wantEnd()
		if clean := websocket.CloseStatus(err) == websocket.StatusGoingAway || (c.socket == nil && errors.Is(err, io.EOF)); !clean {
			t.Errorf("the connection ended with %v, want a clean goodbye", err)
		}
		s.wantRefusal("/events?topics=a", nil, realtime.CodeDraining)
	})
}

func TestGoodbyesAreSpreadOverTheDrain(t *testing.T) {
	t.Parallel()
	const drainFor = 400 * time.Millisecond
	s := newSite(t, realtime.Options{DrainFor: drainFor})
	for range 100 {
		dialStream(s, "", "a")
	}
	testkit.Eventually(t, "the crowd has arrived", func() bool { return s.hub.Watching(feed)["a"] == 100 })
	start := time.Now()
	s.stop()
	if took := time.Since(start); took < drainFor*9/10 {
		t.Errorf("the drain took %v, want about %v", took, drainFor)
	}
}

func TestNeitherAStalledReaderNorAStuckResolverHoldsUpAStop(t *testing.T) {
	t.Parallel()
	s := newSite(t, realtime.Options{Patience: never})
	s.replaceServer((*httptest.Server).Start)
	s.postLarge(moreThanBuffers)
	cause := make(chan error, 1)
	s.resolveWith("stuck", func(ctx context.Context, _ string) (realtime.Topic, error) {
		<-ctx.Done()
		cause <- ctx.Err()
		return realtime.Topic{}, ctx.Err()
	})
	dialSocket(s, "", "a", "stuck")
	dialStream(s, "", "a")
	testkit.Eventually(t, "the snapshots are queued", func() bool { stats := s.hub.Stats(); return stats.FramesSent == 2 && stats.Subscriptions == 3 })

	s.stop()
	if err := <-cause; !errors.Is(err, context.Canceled) {
		t.Errorf("the resolver ended with %v, want it cancelled", err)
	}
}

// connect opens a bare socket and sends a request.
func (s *site) connect(request []byte) net.Conn {
	s.t.Helper()
	conn, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", s.server.Listener.Addr().String())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetReadDeadline(time.Now().Add(testkit.Deadline))
	if _, err := conn.Write(request); err != nil {
		s.t.Fatal(err)
	}
	return conn
}

// socketRequest is a handshake and, without waiting for its answer, a pong and a subscription.
// A mask of zeros leaves a frame's text as it is.
func socketRequest(topic string) []byte {
	var head strings.Builder
	_ = upgrade.Write(&head)
	command := `{"op":"subscribe","topic":"` + topic + `"}`
	return slices.Concat(
		[]byte("GET /ws HTTP/1.1\r\nHost: test\r\n"+head.String()+"\r\n"),
		[]byte{0x8a, 0x80, 0, 0, 0, 0},
		[]byte{0x81, 0x80 | byte(len(command)), 0, 0, 0, 0},
		[]byte(command),
	)
}
