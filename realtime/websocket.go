package realtime

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// A client may subscribe twice to all of its topics at once, and after that once in each
// subscribeEvery. A faster one is not refused: its frames wait in its own socket.
const subscribeEvery = 20 * time.Millisecond

// A client's answer to our ping is these two bytes and a mask.
const (
	emptyPong = "\x8a\x80"
	maskBytes = 4
)

var (
	heartbeatAndPing = slices.Concat(heartbeat.webSocket, []byte{pingFrame, 0})
	goingAway        = []byte{closeFrame, 2, 1001 >> 8, 1001 & 0xff}

	// epoch lets an integer hold a reading of the monotonic clock.
	epoch = time.Now()
)

type webSocket struct {
	connection

	conn net.Conn
	// early holds the bytes that came with the handshake.
	early []byte
	// aliveAt is when the peer last showed life, as a time since epoch.
	aliveAt atomic.Int64
	// paidUntil is when the subscriptions so far would have been due, at subscribeEvery.
	paidUntil time.Time
}

// ServeWebSocket upgrades a request and returns; the hub serves the connection from then on.
// The caller checks Origin. The resolver outlives the request, so it must hold nothing of it.
//
// An error means that nothing was written. A refusal is an *Error.
func (h *Hub) ServeWebSocket(w http.ResponseWriter, r *http.Request, resolve Resolver) error {
	if !canHijack(w) {
		return &Error{CodeNotUpgrade, "A WebSocket needs HTTP/1.1."}
	}
	s := &webSocket{connection: connection{hub: h, resolve: resolve}}
	s.transport = s
	if err := h.admit(r, &s.connection); err != nil {
		return err
	}
	if err := s.accept(w, r); err != nil {
		h.unregister(&s.connection)
		return err
	}
	h.counts.webSockets.Add(1)
	h.register(&s.connection)
	if !s.parkIfSilent() {
		go s.serve()
	}
	return nil
}

func (s *webSocket) accept(w http.ResponseWriter, r *http.Request) error {
	header := w.Header().Clone()
	lent, err := s.lend(r, header, s.newReader())
	if err != nil {
		w.Header().Set("Sec-WebSocket-Version", "13")
		return &Error{CodeNotUpgrade, "This address takes only WebSocket handshakes, of version 13."}
	}
	lent.end()
	if s.conn, s.early, err = hijack(w); err != nil {
		return err
	}
	s.out.open(s.hub, s.conn)
	s.out.write(responseHead(http.StatusSwitchingProtocols, header), nil)
	s.noteAlive()
	return nil
}

func (s *webSocket) serve() {
	for in := s.newReader(); s.readFrame(in) == nil; {
		if in.Buffered() == 0 && s.parkIfSilent() {
			return
		}
	}
	s.close()
	s.hub.counts.webSockets.Add(-1)
	s.hub.unregister(&s.connection)
}

func (s *webSocket) parkIfSilent() bool { return len(s.early) == 0 && s.park() }

func (s *webSocket) newReader() *bufio.Reader { return bufio.NewReaderSize(s, controlBytes) }

func (s *webSocket) Read(p []byte) (int, error) {
	if len(s.early) > 0 {
		n := copy(p, s.early)
		s.early = s.early[n:]
		return n, nil
	}
	n, err := s.conn.Read(p)
	s.noteAlive()
	return n, err
}

// readFrame takes a message or the answer to a heartbeat. The library would take that answer too, but then
// go on waiting for a message. An error ends the connection.
func (s *webSocket) readFrame(in *bufio.Reader) error {
	start, err := in.Peek(len(emptyPong))
	if err != nil {
		return err
	}
	if string(start) == emptyPong {
		_, err = in.Discard(len(emptyPong) + maskBytes)
		return err
	}
	// Decoding and resolving need a deep stack, which a goroutine that cannot park would keep while idle.
	var obeying sync.WaitGroup
	obeying.Go(func() { err = s.readMessage(in) })
	obeying.Wait()
	return err
}

func (s *webSocket) readMessage(in *bufio.Reader) error {
	lent, err := s.lend(plainHandshake, http.Header{}, in)
	if err != nil {
		return err
	}
	defer lent.end()
	kind, body, err := lent.library.Reader(context.Background())
	if err != nil {
		return err
	}
	limit := s.hub.options.MaxFrameBytes
	text, err := io.ReadAll(io.LimitReader(body, int64(limit)+1))
	if err != nil {
		return err
	}
	if len(text) > limit {
		s.complain(errFrameTooLarge(limit))
		_ = lent.library.Close(websocket.StatusMessageTooBig, CodeFrameTooLarge)
		return websocket.ErrMessageTooBig
	}
	s.obey(kind, text)
	return nil
}

func (s *webSocket) obey(kind websocket.MessageType, text []byte) {
	cmd, refusal := parseCommand(text)
	switch {
	case kind != websocket.MessageText:
		s.complain(errMalformedFrame)
	case refusal != nil:
		s.complain(refusal)
	case cmd.Op == opUnsubscribe:
		s.unsubscribe(cmd.Topic)
	default:
		s.pace()
		if added := s.add(cmd.Topic, parseCursors(cmd.Cursor, s.hub.options.MaxTopics)); added != nil {
			added.resolve()
		}
	}
}

func (s *webSocket) pace() {
	if now := time.Now(); s.paidUntil.Before(now) {
		s.paidUntil = now
	}
	s.paidUntil = s.paidUntil.Add(subscribeEvery)
	credit := 2 * time.Duration(s.hub.options.MaxTopics) * subscribeEvery
	time.Sleep(time.Until(s.paidUntil) - credit)
}

func (s *webSocket) noteAlive() { s.aliveAt.Store(int64(time.Since(epoch))) }

func (s *webSocket) write(f *frame) { s.out.write(f.webSocket, nil) }

func (s *webSocket) sendHeartbeat() {
	if s.out.isBehind() {
		s.noteAlive() // Its pings are stuck in the backlog, whose progress the writer watches.
	}
	if silence := time.Since(epoch) - time.Duration(s.aliveAt.Load()); silence > s.hub.options.Patience {
		s.out.cut()
		return
	}
	s.out.write(heartbeatAndPing, nil)
}

func (s *webSocket) sayGoodbye() { s.out.writeLast(goingAway, time.Now().Add(closeGrace)) }
