package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/client"
)

// MessageBytes is the size of a message as JSON, without its frame.
const MessageBytes = 200

// Deliveries that have not come this long after the last message was taken are missing.
const deliveryPatience = 5 * time.Second

// A Channel is one topic of any push server.
type Channel struct {
	// URL takes the requests that Publish makes, and answers Published, with any Saying.
	URL       string
	Published int
	Saying    string
	// Publish makes the request for a message of MessageBytes that contains a mark.
	Publish func(mark string) Request
	// Subscribe's first frame says that the subscription has begun.
	Subscribe func(ctx context.Context, cursor string) (Subscriber, error)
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
			return Request{"/api/v1/posts", bearer(author.Token), `{"content":"` + Pad(mark, envelope) + `"}`}
		},
		Subscribe: func(ctx context.Context, cursor string) (Subscriber, error) {
			return s.subscribe(ctx, transport, "", cursor, fmt.Sprint("user:", author.User.ID))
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

// FanOut sends messages on a schedule to many subscribers of one topic.
type FanOut struct {
	Subscribers int
	// Stalled is how many more subscribe, and then never read.
	Stalled  int
	Rate     float64
	Duration time.Duration
	// Connected and Delivered, if set, are called just before the first message and after the last delivery.
	Connected, Delivered func()
}

// Deliveries is what the subscribers of a FanOut got.
type Deliveries struct {
	Expected  int64 `json:"expected"`
	Delivered int64 `json:"delivered"`
	Repeated  int64 `json:"repeated"`
	// Latency is from a message's place in the schedule to its arrival.
	Latency Latency `json:"latency"`
	// Cut is how many of the stalled subscribers the server hung up on.
	Cut int `json:"stalled_and_cut,omitempty"`
}

// Err says whether each subscriber got each message once.
func (d Deliveries) Err() error {
	if d.Delivered != d.Expected || d.Repeated > 0 {
		return fmt.Errorf("%d of %d deliveries arrived in time, and %d came twice", d.Delivered, d.Expected, d.Repeated)
	}
	return nil
}

// A tally counts each subscriber's messages.
type tally struct {
	messages            int
	seen                [][]bool
	delivered, repeated atomic.Int64
}

func newTally(subscribers, messages int) *tally {
	t := &tally{messages: messages, seen: make([][]bool, subscribers)}
	for i := range t.seen {
		t.seen[i] = make([]bool, messages)
	}
	return t
}

// count notes a subscriber's frame, and passes on each message that is new to it.
func (t *tally) count(subscriber int, frame []byte, arrived func(number int)) {
	var fresh int64
	eachMark(frame, func(number int) {
		if number >= t.messages || t.seen[subscriber][number] {
			t.repeated.Add(1)
			return
		}
		t.seen[subscriber][number] = true
		fresh++
		arrived(number)
	})
	t.delivered.Add(fresh)
}

func (t *tally) expected() int64 { return int64(len(t.seen) * t.messages) }

func (t *tally) complete() bool { return t.delivered.Load() == t.expected() }

func (t *tally) deliveries(latencies *histogram) Deliveries {
	return Deliveries{Expected: t.expected(), Delivered: t.delivered.Load(), Repeated: t.repeated.Load(), Latency: latencies.latency()}
}

// Run counts what arrives. Its error is for a run that could not be made, not for missing deliveries.
func (f FanOut) Run(ctx context.Context, progress Progress, channel Channel) (Deliveries, error) {
	load := Load{Count: int(f.Rate * f.Duration.Seconds()), Rate: f.Rate, Connections: 256, Saying: channel.Saying}
	counted := newTally(f.Subscribers, load.Count)
	var latencies histogram
	var start atomic.Pointer[time.Time]
	join := func(int) (Subscriber, error) { return channel.Subscribe(ctx, "") }
	crowd, err := gather(ctx, progress, f.Subscribers, 64, join, func(i int, frame []byte) {
		if began := start.Load(); began != nil {
			now := time.Now()
			counted.count(i, frame, func(number int) { latencies.add(now.Sub(load.due(*began, number))) })
		}
	})
	if err != nil {
		return Deliveries{}, err
	}
	defer crowd.leave()
	stalled := make([]Subscriber, f.Stalled)
	for i := range stalled {
		if stalled[i], err = join(i); err != nil {
			return Deliveries{}, err
		}
		defer stalled[i].Close()
	}

	wires := newWires(channel.URL, load.Connections, false)
	defer wires.close()
	notify(f.Connected)
	start.Store(new(time.Now()))
	// A server that has fallen far behind is not waited for.
	sending, cancel := context.WithTimeout(ctx, f.Duration+deliveryPatience)
	defer cancel()
	sent, err := load.sendOn(sending, progress, "publishing", wires, *start.Load(), channel.Published,
		func(i int) Request { return channel.Publish(mark(i)) })
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	await(ctx, deliveryPatience, counted.complete)
	notify(f.Delivered)
	result := counted.deliveries(&latencies)
	result.Cut = countCut(stalled)
	return result, cmp.Or(err, sent.Err())
}

// countCut reads what was left for each subscriber, to see whether its connection then ends.
func countCut(stalled []Subscriber) int {
	var cut atomic.Int64
	var reading sync.WaitGroup
	for _, s := range stalled {
		reading.Go(func() {
			stillOpen := time.AfterFunc(time.Second, s.Close)
			for s.Read(func([]byte) {}) == nil {
				stillOpen.Reset(time.Second)
			}
			if stillOpen.Stop() {
				cut.Add(1)
			}
		})
	}
	reading.Wait()
	return int(cut.Load())
}

func notify(listener func()) {
	if listener != nil {
		listener()
	}
}

// Reconnect drops every subscriber of a Hubbub channel, posts some messages, and brings them all back
// at once with their cursors. Latency is from that moment to each missed message's arrival.
func Reconnect(ctx context.Context, progress Progress, channel Channel, subscribers int) (Deliveries, error) {
	const missed = 5
	cursors := make([]string, subscribers)
	join := func(i int) (Subscriber, error) { return channel.Subscribe(ctx, cursors[i]) }
	before, err := gather(ctx, progress, subscribers, 64, join, func(i int, frame []byte) {
		cursors[i] = cmp.Or(string(field(frame, "cursor")), cursors[i])
	})
	if err != nil {
		return Deliveries{}, err
	}
	before.leave()
	sent, err := Load{Count: missed, Connections: 1}.Send(ctx, progress, "publishing", channel.URL, channel.Published,
		func(i int) Request { return channel.Publish(mark(i)) })
	if err = cmp.Or(err, sent.Err()); err != nil {
		return Deliveries{}, err
	}

	var latencies histogram
	counted, start := newTally(subscribers, missed), time.Now()
	after, err := gather(ctx, progress, subscribers, subscribers, join, func(i int, frame []byte) {
		if bytes.Contains(frame, []byte(`"events":`)) { // a snapshot would have the posts too, but is no resumption
			counted.count(i, frame, func(int) { latencies.add(time.Since(start)) })
		}
	})
	if err != nil {
		return Deliveries{}, err
	}
	after.leave()
	return counted.deliveries(&latencies), nil
}
