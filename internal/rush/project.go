package rush

import (
	"encoding/json"
	"strconv"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/realtime"
)

// The routes of a partition's events, and what their data is.
const (
	routeState   = "state"   // a state.changed event
	routeFigures = "figures" // a figuresEvent
	routeRoster  = "roster"  // a roster.changed event
	routeLine    = "line"    // the ticket of someone who left the line, or zero when all did
	routeHold    = "hold:"   // by person: a Hold without its label
	routeWait    = "wait:"   // by person: a joinEvent
	routePass    = "pass:"   // by caller: nothing
)

// A figuresEvent has the totals after a change, and the plate whose state it changed, if any.
type figuresEvent struct {
	Figures figures `json:"figures"`
	Plate   int     `json:"plate,omitempty"`
	Letter  byte    `json:"letter,omitempty"`
}

type joinEvent struct {
	Ticket   int64 `json:"ticket"`
	Position int64 `json:"position"`
}

func (domain) Project(entry ledger.Entry) ([]realtime.Event, error) {
	switch entry.Kind {
	case kindReleased, kindDeposited, kindReviewed, kindWaitsRenewed, kindClockChanged, kindBarChanged:
		return nil, nil
	case kindOutageEnded:
		change, err := ledger.Decode[clockChange](entry)
		return []realtime.Event{routed(routeFigures, figuresEvent{Figures: change.Figures})}, err
	case event.KindStateChanged:
		change, err := ledger.Decode[event.Change](entry)
		return []realtime.Event{{Route: routeState, Data: change.Event()}}, err
	case kindConsoleCued:
		return []realtime.Event{{Route: routeFigures, Data: entry.Data}}, nil
	case kindPassChanged:
		change, err := ledger.Decode[passChange](entry)
		return []realtime.Event{routed(routePass+change.Caller, nil), routed(routeRoster, map[string]string{"type": "roster.changed"})}, err
	case kindWaitJoined:
		change, err := ledger.Decode[waitChange](entry)
		joined := joinEvent{Ticket: change.Ticket, Position: change.Position}
		return []realtime.Event{routed(routeFigures, figuresEvent{Figures: change.Figures}), routed(routeWait+change.Person, joined)}, err
	case kindWaitEnded, kindLineClosed:
		change, err := ledger.Decode[waitChange](entry)
		departure := realtime.Event{Route: routeLine, Data: strconv.AppendInt(nil, change.Ticket, 10)}
		return []realtime.Event{routed(routeFigures, figuresEvent{Figures: change.Figures}), departure}, err
	default:
		change, err := ledger.Decode[holdChange](entry)
		return change.events(entry.Kind), err
	}
}

func (c holdChange) events(kind string) []realtime.Event {
	if kind == kindHoldExtended {
		return []realtime.Event{routed(routeHold+c.Person, c.public())}
	}
	totals := figuresEvent{Figures: c.Figures}
	if kind == kindRefundDue || kind == kindCaseTaken || kind == kindCaseReturned {
		return []realtime.Event{routed(routeFigures, totals)}
	}
	if kind != kindHoldApproved {
		totals.Plate, totals.Letter = c.Plate, c.State.letter()
	}
	return []realtime.Event{routed(routeFigures, totals), routed(routeHold+c.Person, c.public())}
}

func routed(route string, data any) realtime.Event {
	encoded, _ := json.Marshal(data) // these types always encode
	return realtime.Event{Route: route, Data: encoded}
}
