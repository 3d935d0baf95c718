package realtime_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

type frame struct {
	Topic    string          `json:"topic"`
	Cursor   string          `json:"cursor"`
	Snapshot []note          `json:"snapshot"`
	Events   []note          `json:"events"`
	Error    *realtime.Error `json:"error"`

	text string
	// id is an event stream's last event id.
	id string
}

func numbers(notes []note) []int64 {
	ns := make([]int64, len(notes))
	for i, n := range notes {
		ns[i] = n.N
	}
	return ns
}

// A client reads only when asked to, so one that is left alone is a stalled reader.
type client struct {
	t      testing.TB
	header http.Header
	socket *websocket.Conn
	read   func() (text, id string, err error)
	close  func()
}

// A dialer connects and subscribes to topics, from the given cursors.
type dialer func(s *site, cursors string, topics ...string) *client

func eachTransport(t *testing.T, test func(t *testing.T, dial dialer)) {
	t.Helper()
	t.Parallel()
	for name, dial := range map[string]dialer{"websocket": dialSocket, "sse": dialStream} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, dial)
		})
	}
}

func dialSocket(s *site, cursors string, topics ...string) *client {
	s.t.Helper()
	socket, response, err := websocket.Dial(s.t.Context(), s.server.URL+"/ws", &websocket.DialOptions{HTTPClient: s.server.Client()})
	if err != nil {
		s.t.Fatalf("dial: %v", err)
	}
	socket.SetReadLimit(-1)
	c := &client{t: s.t, header: response.Header, socket: socket, close: func() { _ = socket.CloseNow() }}
	c.read = func() (string, string, error) {
		_, text, err := socket.Read(context.Background())
		return string(text), "", err
	}
	s.t.Cleanup(c.close)
	for _, topic := range topics {
		c.subscribe(topic, cursors)
	}
	return c
}

func dialStream(s *site, cursors string, topics ...string) *client {
	s.t.Helper()
	return s.stream(url.Values{"topics": {strings.Join(topics, ",")}, "cursor": {cursors}}.Encode(), nil)
}

func (s *site) get(target string, header http.Header) (status int, responseHeader http.Header, body io.ReadCloser) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.server.URL+target, http.NoBody)
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header = header
	response, err := s.server.Client().Do(request)
	if err != nil {
		s.t.Fatalf("GET %s: %v", target, err)
	}
	s.t.Cleanup(func() { _ = response.Body.Close() })
	return response.StatusCode, response.Header, response.Body
}

func (s *site) stream(query string, header http.Header) *client {
	s.t.Helper()
	status, responseHeader, body := s.get("/events?"+query, header)
	if status != http.StatusOK {
		s.t.Fatalf("stream %s: status %d", query, status)
	}
	lines := bufio.NewReader(body)
	var id string
	read := func() (string, string, error) {
		var data string
		for {
			line, err := lines.ReadString('\n')
			if err != nil {
				return "", "", err
			}
			switch field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); field {
			case "":
				return data, id, nil
			case "id":
				id = value
			case "data":
				data = value
			default:
				return "", "", fmt.Errorf("unexpected line %q", line)
			}
		}
	}
	return &client{t: s.t, header: responseHeader, read: read, close: func() { _ = body.Close() }}
}

func (c *client) write(kind websocket.MessageType, text string) {
	c.t.Helper()
	if err := c.socket.Write(c.t.Context(), kind, []byte(text)); err != nil {
		c.t.Fatalf("write: %v", err)
	}
}

func (c *client) command(op, topic, cursor string) {
	c.t.Helper()
	text, _ := json.Marshal(map[string]string{"op": op, "topic": topic, "cursor": cursor})
	c.write(websocket.MessageText, string(text))
}

func (c *client) subscribe(topic, cursor string) { c.t.Helper(); c.command("subscribe", topic, cursor) }

func (c *client) unsubscribe(topic string) { c.t.Helper(); c.command("unsubscribe", topic, "") }

// receive returns the next frame, which may be a heartbeat.
func (c *client) receive() (frame, error) {
	timeout := time.AfterFunc(testkit.Deadline, c.close)
	text, id, err := c.read()
	if !timeout.Stop() {
		c.t.Errorf("no frame within %v", testkit.Deadline)
	}
	f := frame{text: text, id: id}
	if err == nil {
		err = json.Unmarshal([]byte(text), &f)
	}
	return f, err
}

// next returns the next frame that is not a heartbeat.
func (c *client) next() frame {
	c.t.Helper()
	for {
		f, err := c.receive()
		if err != nil {
			c.t.Fatalf("read: %v", err)
		}
		if f.text != "{}" {
			return f
		}
	}
}

// firstFrames returns one frame of each of n topics, which may answer in any order.
func (c *client) firstFrames(n int) map[string]frame {
	c.t.Helper()
	frames := map[string]frame{}
	for range n {
		f := c.next()
		frames[f.Topic] = f
	}
	return frames
}

func (c *client) wantSnapshot(want ...int64) frame {
	c.t.Helper()
	f := c.next()
	if f.Snapshot == nil || f.Cursor == "" || !slices.Equal(numbers(f.Snapshot), want) {
		c.t.Fatalf("got %.300s, want a snapshot of %v", f.text, want)
	}
	return f
}

// wantEvents reads one frame with exactly these events.
func (c *client) wantEvents(want ...int64) frame {
	c.t.Helper()
	f := c.next()
	if f.Events == nil || f.Cursor == "" || !slices.Equal(numbers(f.Events), want) {
		c.t.Fatalf("got %.300s, want the events %v", f.text, want)
	}
	return f
}

// wantEventually reads exactly these events, however they are grouped into frames.
func (c *client) wantEventually(want ...int64) {
	c.t.Helper()
	var got []int64
	for len(got) < len(want) {
		f := c.next()
		if len(f.Events) == 0 {
			c.t.Fatalf("got %.300s after %v, want the events %v", f.text, got, want)
		}
		got = append(got, numbers(f.Events)...)
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("got the events %v, want %v", got, want)
	}
}

func (c *client) wantError(topic, code string) {
	c.t.Helper()
	if f := c.next(); f.Topic != topic || f.Error == nil || f.Error.Code != code || f.Error.Message == "" {
		c.t.Fatalf("got %.300s, want the error %s for topic %q", f.text, code, topic)
	}
}

// wantEnd reads to the end of the connection, and returns how it ended.
func (c *client) wantEnd() error {
	c.t.Helper()
	for {
		f, err := c.receive()
		if err != nil {
			return err
		}
		if f.text != "{}" {
			c.t.Fatalf("got %.300s, want the connection to end", f.text)
		}
	}
}

func span(from, to int64) []int64 {
	var ns []int64
	for n := from; n <= to; n++ {
		ns = append(ns, n)
	}
	return ns
}
