package bench

import (
	"fmt"
	"sync/atomic"
	"time"
)

// Deliveries that have not come this long after the last message was taken are missing.
const deliveryPatience = 5 * time.Second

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
