package contest

import (
	"context"
	"encoding/json"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// route is the only one, since a topic follows all of its contest's events.
const route = "board"

// A Scoreboard is the snapshot of a topic. Tallies is nil while the results are hidden.
type Scoreboard struct {
	State   event.State     `json:"state"`
	Total   int64           `json:"total"`
	Tallies map[int64]int64 `json:"tallies,omitzero"`
	Contest Contest         `json:"contest"`
}

type talliesChanged struct {
	Type    string          `json:"type"`
	Total   int64           `json:"total"`
	Tallies map[int64]int64 `json:"tallies,omitempty"`
}

// A Screen is one way to follow a contest. It ends the key of its topic.
type Screen string

// Only operators may be given the last two.
const (
	PublicScreen Screen = ""
	// PreviewScreen is the public's, but for a draft: on a projector it too must not reveal results.
	PreviewScreen Screen = "/preview"
	ResultsScreen Screen = "/results"
)

// Topic is a contest's scoreboard.
func (s *Service) Topic(id int64, screen Screen) realtime.Topic {
	p := Partition(id)
	return realtime.Topic{Partition: string(p), Key: string(p) + string(screen), Open: func(ctx context.Context) (realtime.View, error) {
		return s.ledger.View(ctx, p, func(tx *store.Tx) (realtime.View, error) { return openView(ctx, tx, id, screen) })
	}}
}

// openView settles what the view shows. Hiding and revealing are amendments, which end every view
// and which no replay crosses.
func openView(ctx context.Context, tx *store.Tx, id int64, screen Screen) (realtime.View, error) {
	c, err := loadContest(ctx, tx, id)
	if err != nil {
		return realtime.View{}, err
	}
	if !c.visibleTo(screen != PublicScreen) {
		return realtime.View{}, ErrNotFound
	}
	snapshot, hidden := Scoreboard{State: c.State, Total: c.Total, Contest: c}, c.hidesResultsFrom(screen == ResultsScreen)
	if !hidden {
		snapshot.Tallies, err = talliesOf(id).add(`AND NOT disqualified`).counts(ctx, tx)
	}
	render := func(events []realtime.Event) ([]any, error) { return fold(events, hidden) }
	return realtime.View{Snapshot: snapshot, Routes: []string{route}, Render: render}, err
}

// Project implements ledger.Domain. A vote is [candidate, votes, total], which only fold reads.
func (s *Service) Project(entry ledger.Entry) ([]realtime.Event, error) {
	if entry.Kind != kindVoted {
		change, err := ledger.Decode[event.Change](entry)
		return []realtime.Event{{Route: route, Data: change.Event()}}, err
	}
	v, err := ledger.Decode[voted](entry)
	return []realtime.Event{{Route: route, Data: fmt.Appendf(nil, "[%d,%d,%d]", v.Candidate, v.Votes, v.Total)}}, err
}

// fold turns each run of votes into one event with the latest counts.
func fold(events []realtime.Event, hidden bool) ([]any, error) {
	var folded []any
	var run *talliesChanged
	for _, event := range events {
		if event.Data[0] != '[' {
			folded, run = append(folded, event.Data), nil
			continue
		}
		var vote [3]int64
		if err := json.Unmarshal(event.Data, &vote); err != nil {
			return nil, err
		}
		if run == nil {
			run = &talliesChanged{Type: "tallies.changed", Tallies: map[int64]int64{}}
			folded = append(folded, run)
		}
		if run.Total = vote[2]; !hidden {
			run.Tallies[vote[0]] = vote[1]
		}
	}
	return folded, nil
}
