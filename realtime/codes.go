package realtime

import "fmt"

// A Code names one refusal.
type Code = string

// The codes of the hub's own refusals. Topics add theirs.
const (
	// CodeTooManyConnections refuses a connection for which Options.Admit has no room.
	CodeTooManyConnections Code = "too_many_connections"
	// CodeDraining refuses a connection to a hub that is stopping.
	CodeDraining Code = "draining"
	// CodeNotUpgrade refuses a request that is no WebSocket handshake.
	CodeNotUpgrade Code = "not_upgrade"
	// CodeTooManyTopics refuses a stream, or one more subscription, past Options.MaxTopics.
	CodeTooManyTopics Code = "too_many_topics"
	// CodeMalformedTopic refuses a topic name that is missing, too long or not printable.
	CodeMalformedTopic Code = "malformed_topic"
	// CodeMalformedFrame answers a frame that is not one of the protocol's.
	CodeMalformedFrame Code = "malformed_frame"
	// CodeFrameTooLarge answers a frame past Options.MaxFrameBytes.
	CodeFrameTooLarge Code = "frame_too_large"
	// CodeInternal ends a subscription whose topic is faulty. The log has the reason.
	CodeInternal Code = "internal"
)

var (
	errTooManyConnections = &Error{CodeTooManyConnections, "This server is full. Try again shortly."}
	errDraining           = &Error{CodeDraining, "This server is stopping. Connect again."}
	errInternal           = &Error{CodeInternal, "The server cannot show this topic."}
	errMalformedTopic     = &Error{
		CodeMalformedTopic,
		fmt.Sprintf("Name each topic with 1 to %d bytes of printable text.", maxTopicBytes),
	}
	errMalformedFrame = &Error{
		CodeMalformedFrame,
		`Send JSON text with an "op" of "subscribe" or "unsubscribe", and a "topic".`,
	}
)

func errTooManyTopics(limit int) *Error {
	return &Error{CodeTooManyTopics, fmt.Sprintf("A connection may follow at most %d topics.", limit)}
}

func errFrameTooLarge(limit int) *Error {
	return &Error{CodeFrameTooLarge, fmt.Sprintf("A frame may have at most %d bytes.", limit)}
}
