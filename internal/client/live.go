package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/coder/websocket"
)

// A Transport is one of the two ways to follow a topic.
type Transport string

// The transports.
const (
	WebSocket Transport = "websocket"
	SSE       Transport = "sse"
)

// Transports lists both.
var Transports = []Transport{WebSocket, SSE}

const maxFrameBytes = 64 << 20

// A Frame is one message of a topic: a snapshot, events or an error.
type Frame struct {
	Topic    string
	Cursor   string
	Snapshot json.RawMessage
	Events   []json.RawMessage
	Error    *Error
}

// A Subscriber is one live connection. Its frames are handed over raw, since parsing each for
// thousands of subscribers would cost more than sending it did.
type Subscriber interface {
	// Read waits for a frame, which is good only until visit returns.
	Read(visit func(frame []byte)) error
	Close()
}

// Subscribe follows topics, from a cursor unless that is empty.
func (c Client) Subscribe(ctx context.Context, transport Transport, cursor string, topics ...string) (Subscriber, error) {
	if transport == SSE {
		return c.openEvents(ctx, url.Values{"topics": {strings.Join(topics, ",")}, "cursor": {cursor}})
	}
	messages := make([]string, len(topics))
	for i, topic := range topics {
		message, _ := json.Marshal(map[string]string{"op": "subscribe", "topic": topic, "cursor": cursor}) // text always encodes
		messages[i] = string(message)
	}
	return c.Dial(ctx, "/api/v1/ws", messages...)
}

// A Socket is a Subscriber on a WebSocket.
type Socket struct{ *websocket.Conn }

// Dial opens a WebSocket at any path of the server, and sends its first messages.
func (c Client) Dial(ctx context.Context, path string, messages ...string) (Socket, error) {
	conn, response, err := websocket.Dial(ctx, c.URL+path, &websocket.DialOptions{HTTPClient: c.HTTP, HTTPHeader: c.header()})
	if err != nil {
		return Socket{}, cmp.Or(refusal(response), err)
	}
	conn.SetReadLimit(maxFrameBytes)
	for _, message := range messages {
		if err := conn.Write(ctx, websocket.MessageText, []byte(message)); err != nil {
			return Socket{}, errors.Join(err, conn.CloseNow())
		}
	}
	return Socket{conn}, nil
}

var frameBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read implements Subscriber.
func (s Socket) Read(visit func([]byte)) error {
	_, message, err := s.Reader(context.Background())
	if err != nil {
		return err
	}
	frame := frameBuffers.Get().(*bytes.Buffer)
	defer frameBuffers.Put(frame)
	frame.Reset()
	if _, err = frame.ReadFrom(message); err == nil {
		visit(frame.Bytes())
	}
	return err
}

// Close implements Subscriber.
func (s Socket) Close() { _ = s.CloseNow() }

type eventStream struct {
	body  io.Closer
	lines *bufio.Scanner
}

func (c Client) openEvents(ctx context.Context, query url.Values) (Subscriber, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/api/v1/events?"+query.Encode(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = c.header()
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request) // the Subscriber closes its body
	if err = cmp.Or(err, refusal(response)); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxFrameBytes)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) { return bufio.ScanLines(data, false) }) // half a line is no frame
	return eventStream{response.Body, lines}, nil
}

func (s eventStream) Read(visit func([]byte)) error {
	for s.lines.Scan() {
		if data, ok := bytes.CutPrefix(s.lines.Bytes(), []byte("data: ")); ok {
			visit(data)
			return nil
		}
	}
	return cmp.Or(s.lines.Err(), io.EOF)
}

func (s eventStream) Close() { _ = s.body.Close() }

// refusal reads and closes an answer that refused a connection.
func refusal(response *http.Response) error {
	if response == nil || response.StatusCode < http.StatusBadRequest {
		return nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Body: body}.Err()
}

// A Stream is one subscription on a connection of its own, with its frames parsed. It does not reconnect.
type Stream struct {
	Subscriber
	ctx context.Context
}

// Watch subscribes to a topic, from a cursor unless that is empty, until the context ends.
func (c Client) Watch(ctx context.Context, transport Transport, topic, cursor string) (*Stream, error) {
	subscriber, err := c.Subscribe(ctx, transport, cursor, topic)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, subscriber.Close)
	return &Stream{subscriber, ctx}, nil
}

// Next waits for the next frame that is not a heartbeat.
func (s *Stream) Next() (frame Frame, malformed error) {
	for malformed == nil && frame.Topic == "" && frame.Error == nil {
		frame = Frame{}
		if err := s.Read(func(message []byte) { malformed = json.Unmarshal(message, &frame) }); err != nil {
			return frame, cmp.Or(s.ctx.Err(), err)
		}
	}
	return frame, malformed
}
