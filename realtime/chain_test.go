package realtime

import (
	"context"
	"encoding/json"
	"testing"
)

// A countingLog has nothing to add, and counts how often it is asked.
type countingLog struct {
	Log

	asked int
}

func (l *countingLog) Since(_ context.Context, _ string, from Position) (Batch, error) {
	l.asked++
	return Batch{From: from, To: from}, nil
}

func TestTheLogIsAskedOnlyForWhatWasNotAnnounced(t *testing.T) {
	t.Parallel()
	empty, first, second := Position{}, Position{Seq: 1, ID: "a"}, Position{Seq: 2, ID: "b"}
	for name, c := range map[string]struct {
		announced []Batch
		polled    Position
		asked     int
	}{
		"an idle log":              {nil, empty, 0},
		"a head that is unread":    {[]Batch{{From: empty, To: first}, {From: first, To: second}}, first, 0},
		"reordered and repeated":   {[]Batch{{From: first, To: second}, {From: empty, To: first}, {From: first, To: second}}, empty, 0},
		"a gap":                    {[]Batch{{From: first, To: second}}, empty, 1},
		"a head that was not sent": {[]Batch{{From: empty, To: first}}, second, 1},
		"a head with another id":   {[]Batch{{From: empty, To: first}}, Position{Seq: 1, ID: "restored"}, 1},
	} {
		log := &countingLog{}
		p := newPartition(NewHub(Bus{}, log, Options{}), "feed")
		p.compare(empty)
		for _, batch := range c.announced {
			message, _ := json.Marshal(announcement{Batch: batch})
			p.addUnread(string(message))
		}
		p.compare(c.polled)
		p.advance()
		if log.asked != c.asked {
			t.Errorf("%s: the log was asked %d times, want %d", name, log.asked, c.asked)
		}
	}
}
