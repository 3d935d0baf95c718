package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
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

// A Stream is one subscription on a connection of its own. It does not reconnect.
type Stream struct {
	read  func() ([]byte, error)
	close func() error
}

// Watch subscribes to a topic, from a cursor unless that is empty, until the context ends.
func (c Client) Watch(ctx context.Context, transport Transport, topic, cursor string) (*Stream, error) {
	if transport == SSE {
		return c.watchEvents(ctx, topic, cursor)
	}
	conn, response, err := websocket.Dial(ctx, c.URL+"/api/v1/ws", &websocket.DialOptions{HTTPClient: c.HTTP, HTTPHeader: c.header()})
	if err != nil {
		return nil, cmp.Or(refusal(response), err)
	}
	conn.SetReadLimit(maxFrameBytes)
	if err := wsjson.Write(ctx, conn, map[string]string{"op": "subscribe", "topic": topic, "cursor": cursor}); err != nil {
		_ = conn.CloseNow()
		return nil, err
	}
	return &Stream{close: conn.CloseNow, read: func() ([]byte, error) {
		_, message, err := conn.Read(ctx)
		return message, err
	}}, nil
}

func (c Client) watchEvents(ctx context.Context, topic, cursor string) (*Stream, error) {
	query := url.Values{"topics": {topic}, "cursor": {cursor}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/api/v1/events?"+query.Encode(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = c.header()
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request) // the Stream closes its body
	if err = cmp.Or(err, refusal(response)); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(response.Body)
	return &Stream{close: response.Body.Close, read: func() ([]byte, error) {
		for {
			line, err := lines.ReadBytes('\n')
			if data, ok := bytes.CutPrefix(line, []byte("data:")); ok || err != nil {
				return data, err
			}
		}
	}}, nil
}

// refusal reads and closes an answer that refused a connection.
func refusal(response *http.Response) error {
	if response == nil || response.StatusCode < http.StatusBadRequest {
		return nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Body: body}.Err()
}

// Next waits for the next frame that is not a heartbeat.
func (s *Stream) Next() (Frame, error) {
	for {
		var frame Frame
		message, err := s.read()
		if err == nil {
			err = json.Unmarshal(message, &frame)
		}
		if err != nil || frame.Topic != "" || frame.Error != nil {
			return frame, err
		}
	}
}

// Close drops the connection.
func (s *Stream) Close() { _ = s.close() }
