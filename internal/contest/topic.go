package contest

import (
	"context"

	"github.com/segmentio/encoding/json"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// Every topic of a contest follows the first two routes. Hidden results also hide the third, and only
// operators follow the last, which is for what changes nothing that the public sees.
const (
	voteRoute        = "votes"
	contestRoute     = "contest"
	provisionalRoute = "provisional"
	operatorRoute    = "operator"
)

// A Scoreboard is the snapshot of a topic. Tallies is nil while the results are hidden.
type Scoreboard struct {
	State   event.State     `json:"state"`
	Total   int64           `json:"total"`
	Tallies map[int64]int64 `json:"tallies,omitzero"`
	// Provisional is how many ballots are, unless the results are hidden.
	Provisional int64 `json:"provisional,omitempty"`
	// Members has the ids in each category, if there are categories and Tallies.
	Members map[int64][]int64 `json:"members,omitzero"`
	Contest Contest           `json:"contest"`
	Finals  []FinalLink       `json:"finals,omitempty"`
}

type talliesChanged struct {
	Type    string          `json:"type"`
	Total   int64           `json:"total"`
	Tallies map[int64]int64 `json:"tallies,omitempty"`
}

type provisionalChanged struct {
	Type        string `json:"type"`
	Provisional int64  `json:"provisional"`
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
	return Kind.Topic(s.ledger, id, string(screen), func(ctx context.Context, tx *store.Tx) (realtime.View, error) { return openView(ctx, tx, id, screen) })
}

// openView settles what the view shows. Hiding and revealing are edits, which end every view and which
// no replay crosses.
func openView(ctx context.Context, tx *store.Tx, id int64, screen Screen) (realtime.View, error) {
	c, err := loadContest(ctx, tx, id)
	if err != nil {
		return realtime.View{}, err
	}
	if !c.visibleTo(screen != PublicScreen) {
		return realtime.View{}, ErrNotFound
	}
	snapshot, hidden := Scoreboard{State: c.State, Total: c.Total, Contest: c}, c.hidesResultsFrom(screen == ResultsScreen)
	routes := []string{voteRoute, contestRoute}
	if screen == ResultsScreen {
		routes = append(routes, operatorRoute)
	}
	if !hidden {
		snapshot.Provisional, routes = c.provisional, append(routes, provisionalRoute)
		snapshot.Tallies, err = talliesOf(id).add(`AND NOT disqualified`).counts(ctx, tx)
	}
	if err == nil && !hidden && len(c.Categories) > 0 {
		snapshot.Members, err = membersOf(ctx, tx, id)
	}
	if err == nil {
		snapshot.Finals, err = finalsOf(ctx, tx, c)
	}
	render := func(events []realtime.Event) ([]any, error) { return mergeVotes(events, hidden) }
	return realtime.View{Snapshot: snapshot, Routes: routes, Render: render, Summary: true}, err
}

// A tallyChanged is the event of one vote. No viewer gets it as it is.
type tallyChanged struct {
	Type      string `json:"type"`
	Candidate int64  `json:"candidate"`
	Votes     int64  `json:"votes"`
	Total     int64  `json:"total"`
}

// Project implements ledger.Domain.
func (s *Service) Project(entry ledger.Entry) ([]realtime.Event, error) {
	switch entry.Kind {
	case kindVoted:
		v, err := ledger.Decode[voted](entry)
		if err != nil || v.Status == Voided {
			return nil, err
		}
		if v.Status == Provisional {
			return []realtime.Event{{Route: provisionalRoute, Data: event.Encode(provisionalChanged{Type: "provisional.changed", Provisional: v.Provisional})}}, nil
		}
		return []realtime.Event{{Route: voteRoute, Data: event.Encode(tallyChanged{Type: "tally.changed", Candidate: v.Candidate, Votes: v.Votes, Total: v.Total})}}, nil
	case participant.KindPassChanged, outbox.KindWebhookSet, outbox.KindWebhookRemoved, outbox.KindEventSkipped, outbox.KindCodesMailed:
		return nil, nil
	case kindSubmitted, kindSubmissionsDecided, kindSubmissionEdited, kindSubmissionErased:
		return projectSubmissions(entry)
	case kindCategoryRenamed:
		return []realtime.Event{realtime.Invalidate(contestRoute), realtime.Invalidate(queueRoute)}, nil
	case kindCandidateRemoved, kindCandidatesImported:
		return []realtime.Event{realtime.Invalidate(contestRoute), realtime.Invalidate(removalRoute)}, nil
	case event.KindStateChanged:
		change, err := ledger.Decode[event.Change](entry)
		return []realtime.Event{{Route: contestRoute, Data: change.Event()}}, err
	default:
		// Every snapshot has the version, by which pages know to read the candidates again.
		changed, err := isChange(entry)
		if !changed && entry.Kind != participant.KindAddressRules {
			return nil, err
		}
		return []realtime.Event{realtime.Invalidate(either(changed, contestRoute, operatorRoute))}, err
	}
}

// mergeVotes turns each run of votes into one event with the latest counts, and keeps the last count of provisional ones.
func mergeVotes(events []realtime.Event, hidden bool) ([]any, error) {
	var merged []any
	var run *talliesChanged
	var provisional []any
	for _, e := range events {
		if e.Route == provisionalRoute {
			provisional = []any{e.Data}
			continue
		}
		if e.Route != voteRoute {
			merged, run = append(merged, e.Data), nil
			continue
		}
		var vote tallyChanged
		if err := json.Unmarshal(e.Data, &vote); err != nil {
			return nil, err
		}
		if run == nil {
			run = &talliesChanged{Type: "tallies.changed", Tallies: map[int64]int64{}}
			merged = append(merged, run)
		}
		if run.Total = vote.Total; !hidden {
			run.Tallies[vote.Candidate] = vote.Votes
		}
	}
	return append(merged, provisional...), nil
}
