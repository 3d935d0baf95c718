package rush

import (
	"math"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/realtime"
)

// The routes of a partition's events, and the type of their data. A route without one only invalidates.
const (
	routeState    = "state"     // a state.changed event
	routeTotals   = "totals"    // a totalsEvent
	routeRoster   = "roster"    // a roster.changed event
	routeLottery  = "lottery"   // a lotteryEvent
	routeLine     = "line"      // a departureEvent
	routeHold     = "hold:"     // by person: a holdEvent
	routeWait     = "wait:"     // by person: a joinEvent
	routeDeposits = "deposits:" // by person: a deposits.changed event
	routeTicket   = "ticket:"   // by person: a turn, or else it only invalidates
	routePass     = "pass:"     // by caller
	routeEveryone = "everyone"  // who follows their own standing
)

// A totalsEvent has the totals after a change and, if that changed a plate's state, the plate and its hold's state.
type totalsEvent struct {
	Totals totals    `json:"totals"`
	Plate  int       `json:"plate,omitempty"`
	State  HoldState `json:"state,omitempty"`
}

// A holdEvent has no label. Only a new hold's has an amount, a code and a Stock.
type holdEvent struct {
	Hold
	Stock int64 `json:"stock,omitempty"`
}

type joinEvent struct {
	Wait     int64 `json:"wait"`
	Position int64 `json:"position"`
}

// A departureEvent says that all waits from First to Last have ended, and how many they were.
type departureEvent struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	Count int64 `json:"count"`
}

// A lotteryEvent has the new demand for the plates whose demand changed.
type lotteryEvent struct {
	Type    string          `json:"type"`
	Lottery LotteryProgress `json:"lottery"`
	Wanted  map[int]int64   `json:"wanted,omitempty"`
}

func (domain) Project(entry ledger.Entry) ([]realtime.Event, error) {
	if participant.IsEdit(entry.Kind) {
		return projectEdit(entry)
	}
	switch entry.Kind {
	case kindReleased, kindDeposited, kindAmountDecided, kindDepositUndone, kindReviewed, kindWaitsRenewed, kindClockChanged, kindBarChanged:
		return nil, nil
	case outbox.KindWebhookSet, outbox.KindWebhookRemoved, outbox.KindEventSkipped, outbox.KindCodesMailed:
		return nil, nil
	case kindLotteryCommitted, kindLotteryFrozen, kindBeaconEntered,
		kindSettingsChanged, kindPlatesImported, kindPlatesCleared, kindBatchReleased, kindBatchWithdrawn,
		kindPlateCorrected, kindPlateWithdrawn, kindHoldsExtended, participant.KindAddressRules:
		return projectEdit(entry)
	case kindTicketTaken, kindTicketChanged, kindTicketWithdrawn, kindTicketsDealt:
		return projectLottery(entry)
	case kindOutageEnded, kindRefreshHint:
		change, err := ledger.Decode[totalsEvent](entry)
		return []realtime.Event{routed(routeTotals, change)}, err
	case event.KindStateChanged:
		change, err := ledger.Decode[event.Change](entry)
		return []realtime.Event{{Route: routeState, Data: change.Event()}}, err
	case kindPartnerChanged:
		change, err := ledger.Decode[partnerChange](entry)
		return []realtime.Event{realtime.Invalidate(routePass + change.Person)}, err
	case participant.KindPassChanged:
		change, err := ledger.Decode[participant.Pass](entry)
		return []realtime.Event{realtime.Invalidate(routePass + change.Caller), routed(routeRoster, map[string]string{"type": "roster.changed"})}, err
	case kindWaitJoined, kindWaitEnded, kindWaitRemoved, kindLineClosed:
		change, err := ledger.Decode[waitChange](entry)
		return []realtime.Event{routed(routeTotals, totalsEvent{Totals: change.Totals}), change.event(entry.Kind)}, err
	default:
		change, err := ledger.Decode[holdChange](entry)
		return change.events(entry.Kind), err
	}
}

func projectLottery(entry ledger.Entry) ([]realtime.Event, error) {
	if entry.Kind != kindTicketsDealt {
		change, err := ledger.Decode[ticketChange](entry)
		return []realtime.Event{
			routed(routeLottery, lotteryEvent{Lottery: change.Lottery, Wanted: change.Demand}), realtime.Invalidate(routeTicket + change.Person),
		}, err
	}
	step, err := ledger.Decode[dealStep](entry)
	events := []realtime.Event{routed(routeLottery, lotteryEvent{Lottery: step.Lottery})}
	for _, t := range step.Turns {
		events = append(events, routed(routeTicket+t.Person, turn{Place: t.Place, Ticket: t.Ticket, Status: t.Status}))
	}
	return events, err
}

func (c waitChange) event(kind string) realtime.Event {
	switch {
	case kind == kindWaitJoined:
		return routed(routeWait+c.Person, joinEvent{Wait: c.Wait, Position: c.Position})
	case len(c.Waits) > 0:
		return routed(routeLine, departureEvent{First: c.Waits[0], Last: c.Waits[len(c.Waits)-1], Count: int64(len(c.Waits))})
	default:
		return routed(routeLine, departureEvent{First: 1, Last: math.MaxInt64}) // the line has closed
	}
}

func (c holdChange) events(kind string) []realtime.Event {
	if kind == kindHoldExtended {
		return []realtime.Event{routed(routeHold+c.Person, c.public())}
	}
	change, own := totalsEvent{Totals: c.Totals}, []realtime.Event{}
	if !c.onlyMovesMoney(kind) && kind != kindCaseTaken && kind != kindCaseReturned {
		own = append(own, routed(routeHold+c.Person, holdEvent{c.public(), c.Stock}))
		if kind != kindHoldApproved {
			change.Plate, change.State = c.Plate, c.State
		}
	}
	if c.onlyMovesMoney(kind) || c.Replaces || kind == kindSaleCancelled && c.Paid {
		own = append(own, routed(routeDeposits+c.Person, depositsChanged))
	}
	return append([]realtime.Event{routed(routeTotals, change)}, own...)
}

var depositsChanged = map[string]string{"type": "deposits.changed"}

func routed(route string, data any) realtime.Event {
	return realtime.Event{Route: route, Data: event.Encode(data)}
}
