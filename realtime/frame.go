package realtime

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
)

// The first byte of a whole WebSocket frame of each kind (RFC 6455, section 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
)

// eventEnd follows the data of an SSE event.
const eventEnd = "\n\n"

// A frame is one server message, ready for the wire and shared by all who get it. Both transports
// slice one buffer: a WebSocket header, the JSON, and the end of an SSE event.
type frame struct {
	webSocket []byte
	eventData []byte
	// cursor is empty in an error or a heartbeat.
	cursor string
}

var heartbeat = newFrame([]byte("{}"), "")

func newFrame(payload []byte, cursor string) *frame {
	const longestHeader = 10
	wire := make([]byte, 0, longestHeader+len(payload)+len(eventEnd))
	switch size := len(payload); {
	case size < 126:
		wire = append(wire, textFrame, byte(size))
	case size <= math.MaxUint16:
		wire = binary.BigEndian.AppendUint16(append(wire, textFrame, 126), uint16(size))
	default:
		wire = binary.BigEndian.AppendUint64(append(wire, textFrame, 127), uint64(size))
	}
	header := len(wire)
	wire = append(append(wire, payload...), eventEnd...)
	return &frame{webSocket: wire[:header+len(payload)], eventData: wire[header:], cursor: cursor}
}

// A message is the JSON of a frame.
type message struct {
	Topic    string `json:"topic,omitempty"`
	Cursor   string `json:"cursor,omitempty"`
	Snapshot *any   `json:"snapshot,omitempty"`
	Events   []any  `json:"events,omitzero"`
	Error    *Error `json:"error,omitempty"`
}

func (m message) frame() (*frame, error) {
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(m); err != nil {
		return nil, err
	}
	return newFrame(bytes.TrimSuffix(payload.Bytes(), []byte("\n")), m.Cursor), nil
}

func (v *openView) snapshotFrame(snapshot any) (*frame, error) {
	return message{Topic: v.name, Cursor: cursor{v.tag, v.at}.String(), Snapshot: &snapshot}.frame()
}

func (v *openView) eventsFrame(at Position, events []any) (*frame, error) {
	if events == nil {
		events = []any{}
	}
	return message{Topic: v.name, Cursor: cursor{v.tag, at}.String(), Events: events}.frame()
}

// errorFrame takes an empty topic for an error that concerns none.
func errorFrame(topic string, refusal *Error) *frame {
	f, _ := message{Topic: topic, Error: refusal}.frame() // Strings always encode.
	return f
}
