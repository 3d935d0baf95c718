package bench

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"hubbub/internal/client"
)

// MessageBytes is the size of a message as JSON, without its frame.
const MessageBytes = 200

// A Channel is one topic of any push server.
type Channel struct {
	// URL takes the requests that Publish makes, and answers Published, with any Saying.
	URL       string
	Published int
	Saying    string
	// Publish makes the request for a message of MessageBytes that contains a mark.
	Publish func(mark string) Request
	// Subscribe's first frame says that the subscription has begun.
	Subscribe func(ctx context.Context, cursor string) (client.Subscriber, error)
}

// Channel is the topic of a new author's posts.
func (s Site) Channel(ctx context.Context, transport client.Transport) (Channel, error) {
	author, err := s.Author(ctx)
	// What an event has besides its text, for a post with a five-digit id.
	envelope := len(fmt.Sprintf(`{"type":"post.created","post":{"id":10000,"user_id":%d,"username":%q,"content":"",`+
		`"created_at":"2006-01-02T15:04:05.000Z"}}`, author.User.ID, author.User.Username))
	return Channel{
		URL: s.Admin.URL, Published: http.StatusCreated,
		Publish: func(mark string) Request {
			return Request{Path: "/api/v1/posts", Authorization: bearer(author.Token), Body: `{"content":"` + Pad(mark, envelope) + `"}`}
		},
		Subscribe: func(ctx context.Context, cursor string) (client.Subscriber, error) {
			return s.live("").Subscribe(ctx, transport, cursor, fmt.Sprint("user:", author.User.ID))
		},
	}, err
}

// Pad lengthens a mark, so that with its envelope it makes a message of MessageBytes.
func Pad(mark string, envelope int) string {
	return mark + strings.Repeat("x", MessageBytes-envelope-len(mark))
}

// A mark is this byte, which nothing else in a frame has, and the message's number.
const markStart = '^'

func mark(number int) string { return fmt.Sprint(string(markStart), number) }

func eachMark(frame []byte, visit func(number int)) {
	for at := bytes.IndexByte(frame, markStart); at >= 0; at = bytes.IndexByte(frame, markStart) {
		number := 0
		for frame = frame[at+1:]; len(frame) > 0 && frame[0]-'0' <= 9; frame = frame[1:] {
			number = number*10 + int(frame[0]-'0')
		}
		visit(number)
	}
}
