package rush

import (
	"context"
	"slices"
	"strings"

	"github.com/segmentio/encoding/json"

	"hubbub/internal/participant"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// standingKey names the caller and their browser, which is how renew knows who is watching.
func standingKey(id int64, caller participant.Caller) string {
	return string(Partition(id)) + "/me/" + strings.Join(distinct(caller.ID, caller.Browser), "/")
}

// watchingCallers reads the callers back out of a rush's topic keys.
func watchingCallers(id int64, keys map[string]int) map[string]bool {
	callers, prefix := make(map[string]bool, len(keys)), standingKey(id, participant.Caller{})
	for key, subscribers := range keys {
		if ids, ok := strings.CutPrefix(key, prefix); ok && subscribers > 0 {
			for caller := range strings.SplitSeq(ids, "/") {
				callers[caller] = true
			}
		}
	}
	return callers
}

// StandingTopic is the caller's own hold and place in line. While it is open, their wait is renewed.
func (s *Service) StandingTopic(id int64, caller participant.Caller) realtime.Topic {
	p := Partition(id)
	return realtime.Topic{Partition: string(p), Key: standingKey(id, caller), Private: true, Open: func(ctx context.Context) (realtime.View, error) {
		if err := s.Recognise(ctx, id, caller); err != nil {
			return realtime.View{}, err
		}
		f := &standingView{newest: func() *catalog { return s.catalogs.peek(id) }}
		view, err := s.ledger.View(ctx, p, func(tx *store.Tx) (realtime.View, error) {
			return realtime.View{}, f.read(ctx, tx, id, caller)
		})
		if err != nil {
			return view, err
		}
		// Outside the transaction, since loading a catalog takes a connection of its own.
		if f.plates, err = s.catalogs.at(ctx, id, f.stock); err != nil {
			return view, err
		}
		opened := *f
		view.Snapshot, view.Render, view.Replay, view.Summary = f.public(f.plates), f.render, opened.replay, true
		view.Routes = []string{routeLine, routeEveryone}
		for _, caller := range f.passFrom {
			view.Routes = append(view.Routes, routePass+caller)
		}
		for _, person := range f.sharers {
			view.Routes = append(view.Routes, routeHold+person, routeWait+person, routeDeposits+person, routeTicket+person)
		}
		return view, nil
	}}
}

// A standingView keeps one subscriber's storedStanding up to date. Everyone hears of each departure from the
// line, and works out their own position from it, so the journal has no event for each waiter.
type standingView struct {
	storedStanding
	plates *catalog
	newest func() *catalog
}

func (f *standingView) render(events []realtime.Event) ([]any, error) {
	hold, position, place := f.hold, f.position, f.ticket.place
	for _, event := range events {
		if err := f.follow(event); err != nil {
			return nil, err
		}
	}
	told := f.tell(f.hold != hold, f.position != position)
	if f.ticket.place != place {
		told = append(told, struct {
			Type string `json:"type"`
			TicketStanding
		}{"ticket.changed", f.ticket.standing(f.plates)})
	}
	return append(told, tellOfDeposits(events)...), nil
}

func (f *standingView) follow(event realtime.Event) error {
	switch {
	case event.Route == routeLine:
		return f.seeDeparture(event.Data)
	case strings.HasPrefix(event.Route, routeTicket):
		return f.seeTurn(event.Data)
	case strings.HasPrefix(event.Route, routeDeposits):
		return nil
	case f.changesPerson(event):
		return realtime.ErrNeedsSnapshot
	case strings.HasPrefix(event.Route, routeHold):
		return f.seeHold(event.Data)
	default:
		var joined joinEvent
		err := json.Unmarshal(event.Data, &joined)
		f.wait, f.position = joined.Wait, joined.Position
		return err
	}
}

func (f *standingView) seeHold(data []byte) error {
	var seen holdEvent
	if err := json.Unmarshal(data, &seen); err != nil {
		return err
	}
	if seen.ID == f.hold.ID {
		seen.Amount, seen.PaymentCode = f.hold.Amount, f.hold.PaymentCode
	} else if seen.PaymentCode == "" {
		return realtime.ErrNeedsSnapshot // an older hold is back
	}
	f.hold = seen.Hold
	return f.findPlate(seen.Stock)
}

// seeTurn passes over that of a withdrawn ticket which shares the subscriber's browser.
func (f *standingView) seeTurn(data []byte) error {
	var t turn
	err := json.Unmarshal(data, &t)
	if t.Ticket == f.ticket.Number {
		f.ticket.place, f.ticket.Status = t.Place, t.Status
	}
	return err
}

// tellOfDeposits tells a page to read the Standing's deposits again.
func tellOfDeposits(events []realtime.Event) []any {
	if slices.ContainsFunc(events, func(e realtime.Event) bool { return strings.HasPrefix(e.Route, routeDeposits) }) {
		return []any{depositsChanged}
	}
	return nil
}

// findPlate copes with a plate that was released or corrected after the snapshot. A renderer must not read SQL.
func (f *standingView) findPlate(stock int64) error {
	for _, plates := range []*catalog{f.plates, f.newest()} {
		if plates.has(f.hold.PlateID) && plates.stock >= stock {
			f.plates = plates
			return nil
		}
	}
	return realtime.ErrNeedsSnapshot
}

// changesPerson reports whether the subscriber may now stand as someone else.
func (f *standingView) changesPerson(event realtime.Event) bool {
	own := event.Route == routeHold+f.person || event.Route == routeWait+f.person
	return event.Route != routeLine && (f.elsewhere || !own)
}

func (f *standingView) seeDeparture(data []byte) error {
	if f.wait == 0 {
		return nil
	}
	var left departureEvent
	err := json.Unmarshal(data, &left)
	switch {
	case f.wait > left.Last:
		f.position -= left.Count
	case f.wait >= left.First:
		f.wait, f.position = 0, 0
	}
	return err
}

// replay tells a resuming subscriber the present value of whatever its missed events may have changed.
func (f *standingView) replay(missed []realtime.Event) ([]any, error) {
	var hold, position bool
	for _, event := range missed {
		switch {
		case strings.HasPrefix(event.Route, routeDeposits):
		case f.changesPerson(event):
			return nil, realtime.ErrNeedsSnapshot
		case strings.HasPrefix(event.Route, routeHold):
			hold = true
		default:
			position = true
		}
	}
	return append(f.tell(hold, position), tellOfDeposits(missed)...), nil
}

func (f *standingView) tell(hold, position bool) (events []any) {
	if !hold && !position {
		return nil
	}
	now := f.public(f.plates)
	if hold {
		events = append(events, struct {
			Type  string `json:"type"`
			Hold  *Hold  `json:"hold"`
			Ended *Hold  `json:"ended"`
		}{"hold.changed", now.Hold, now.Ended})
	}
	if position {
		events = append(events, struct {
			Type     string `json:"type"`
			Position *int64 `json:"position"`
		}{"position.changed", now.Position})
	}
	return events
}
