package realtime

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// controlBytes holds any control frame, so the library hands each to the writer in one piece.
const controlBytes = 128

// plainHandshake stands in for the client's once that has been answered. Neither agrees on an extension.
var plainHandshake = &http.Request{Method: http.MethodGet, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{
	"Connection": {"Upgrade"}, "Upgrade": {"websocket"},
	"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
}}

// A loan is the socket as the WebSocket library sees it, for the handshake or for one message. The library's
// connection is larger than all else that a socket needs, and knows nothing between messages, so none is kept.
//
// The library reads, and writes only control frames. Those go through the writer, so they cannot land inside another frame.
type loan struct {
	net.Conn

	socket  *webSocket
	library *websocket.Conn
	ended   atomic.Bool
}

// lend has the library check a handshake and add its answer to header. It then reads through in.
func (s *webSocket) lend(r *http.Request, header http.Header, in *bufio.Reader) (_ *loan, err error) {
	l := &loan{Conn: s.conn, socket: s}
	l.library, err = websocket.Accept(handshake{l, header, in}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	l.library.SetReadLimit(-1) // readMessage has the limit, and explains it.
	return l, nil
}

// end frees the library's connection, and leaves the socket open.
func (l *loan) end() {
	l.ended.Store(true)
	_ = l.library.CloseNow()
	l.library = nil // The reader's buffer still leads here.
}

func (l *loan) Read(p []byte) (int, error) { return l.socket.Read(p) }

func (l *loan) Write(control []byte) (int, error) {
	if control[0] == closeFrame {
		l.socket.out.writeLast(bytes.Clone(control), time.Now().Add(closeGrace))
	} else {
		l.socket.out.write(bytes.Clone(control), nil)
	}
	return len(control), nil
}

// Close only wakes the reader, which closes the socket once the writer is empty.
func (l *loan) Close() error {
	if l.ended.Load() {
		return nil
	}
	l.socket.out.writeLast(nil, longAgo)
	return l.SetReadDeadline(longAgo)
}

// A handshake is the ResponseWriter that the library sees. It sends nothing, and has small buffers.
type handshake struct {
	loan   *loan
	header http.Header
	in     *bufio.Reader
}

func (h handshake) Header() http.Header { return h.header }

func (handshake) WriteHeader(int) {}

func (handshake) Write(refusal []byte) (int, error) { return len(refusal), nil }

func (h handshake) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.loan, bufio.NewReadWriter(h.in, bufio.NewWriterSize(h.loan, controlBytes)), nil
}
