package realtime

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	opSubscribe   = "subscribe"
	opUnsubscribe = "unsubscribe"
	maxTopicBytes = 128
)

// A command is a frame from a WebSocket client.
type command struct {
	Op     string `json:"op"`
	Topic  string `json:"topic"`
	Cursor string `json:"cursor"`
}

func parseCommand(text []byte) (command, *Error) {
	var c command
	switch {
	case !utf8.Valid(text), json.Unmarshal(text, &c) != nil, c.Op != opSubscribe && c.Op != opUnsubscribe:
		return command{}, errMalformedFrame
	case !validTopic(c.Topic):
		return command{}, errMalformedTopic
	}
	return c, nil
}

func validTopic(name string) bool {
	return name != "" && len(name) <= maxTopicBytes && printable(name)
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}
