package rush

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// BoardTopic is every plate's state, for anyone who may see the rush. It names no holder.
func (s *Service) BoardTopic(id int64) realtime.Topic {
	return s.sharedTopic(id, "", renderBoard, func(ctx context.Context, tx *store.Tx, r rushRow) (any, error) {
		board, err := committedBoard(ctx, tx, r)
		return struct {
			State    event.State `json:"state"`
			Counts   Counts      `json:"counts"`
			Plates   string      `json:"plates"`
			Settings Settings    `json:"settings"`
			Lottery  Lottery     `json:"lottery,omitzero"`
		}{r.State, r.Counts, board, r.Settings, r.Lottery}, err
	})
}

// ConsoleTopic is the totals, for operators.
func (s *Service) ConsoleTopic(id int64) realtime.Topic {
	return s.sharedTopic(id, "/console", renderTotals, func(_ context.Context, _ *store.Tx, r rushRow) (any, error) {
		return struct {
			State   event.State `json:"state"`
			Lottery Lottery     `json:"lottery,omitzero"`
			totals
		}{r.State, r.Lottery, r.totals()}, nil
	}, routeRoster)
}

// A fold makes one event, or none, out of a run of changes, which may be empty.
type fold func(changes []totalsEvent) []any

func (s *Service) sharedTopic(id int64, suffix string, fold fold, snapshot func(context.Context, *store.Tx, rushRow) (any, error), moreRoutes ...string) realtime.Topic {
	return Kind.Topic(s.ledger, id, suffix, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		view := realtime.View{Routes: append([]string{routeState, routeTotals, routeLottery}, moreRoutes...), Render: fold.render, Summary: true}
		r, err := readRush(ctx, tx, id)
		if err == nil {
			view.Snapshot, err = snapshot(ctx, tx, r)
		}
		return view, err
	})
}

// render folds each run of changes to the totals, and passes other events on. A lottery's become one, which comes last.
func (f fold) render(events []realtime.Event) (rendered []any, err error) {
	var changes []totalsEvent
	var merged lotteryEvent
	for _, event := range events {
		switch event.Route {
		case routeTotals:
			changes = append(changes, totalsEvent{})
			err = json.Unmarshal(event.Data, &changes[len(changes)-1])
		case routeLottery:
			err = json.Unmarshal(event.Data, &merged) // it adds to Wanted, and replaces the rest
		default:
			rendered, changes = append(append(rendered, f(changes)...), event.Data), nil
		}
		if err != nil {
			return nil, err
		}
	}
	rendered = append(rendered, f(changes)...)
	if merged.Lottery.Phase != "" {
		merged.Type = "lottery.changed"
		rendered = append(rendered, merged)
	}
	return rendered, nil
}

func renderBoard(changes []totalsEvent) []any {
	latest := map[int]byte{}
	for _, change := range changes {
		if change.Plate != 0 {
			latest[change.Plate] = change.State.letter()
		}
	}
	if len(latest) == 0 {
		return nil
	}
	ids := map[byte][]int{letterFree: {}, letterHeld: {}, letterSold: {}}
	for _, plate := range slices.Sorted(maps.Keys(latest)) {
		ids[latest[plate]] = append(ids[latest[plate]], plate)
	}
	return []any{struct {
		Type   string `json:"type"`
		Counts Counts `json:"counts"`
		Free   []int  `json:"free"`
		Held   []int  `json:"held"`
		Sold   []int  `json:"sold"`
	}{"plates.changed", changes[len(changes)-1].Totals.Counts, ids[letterFree], ids[letterHeld], ids[letterSold]}}
}

func renderTotals(changes []totalsEvent) []any {
	if len(changes) == 0 {
		return nil
	}
	return []any{struct {
		Type string `json:"type"`
		totals
	}{"figures.changed", changes[len(changes)-1].Totals}}
}
