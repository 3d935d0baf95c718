package rush

import (
	"context"
	"errors"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// maxTickets lets the longest roster take part.
const maxTickets = 500_000

// A Ticket is what its holder is told of it.
type Ticket struct {
	Number      int64          `json:"ticket"`
	Status      lottery.Status `json:"status"`
	Choices     []Choice       `json:"choices"`
	OnlyChoices bool           `json:"only_choices"`
	// Elsewhere is as for a Standing.
	Elsewhere bool `json:"elsewhere,omitempty"`
}

// A Choice is a plate, and how many tickets have it among their choices.
type Choice struct {
	lottery.Plate
	Wanted int64 `json:"wanted"`
}

// A TicketRequest ranks plates, however they are typed.
type TicketRequest struct {
	Rush        int64
	By          participant.Caller
	Choices     []string
	OnlyChoices bool
	Captcha     ledger.Proof
	Request     ledger.Request
}

type ticketArgs struct {
	participant.Caller
	Withdraw    bool   `json:"withdraw,omitempty"`
	Stock       int64  `json:"stock,string"`
	Choices     string `json:"choices"`
	Unknown     bool   `json:"unknown,omitempty"`
	OnlyChoices bool   `json:"only_choices,omitempty"`
	MaxTickets  int    `json:"max_tickets"`
}

// TakeTicket gives the caller their one ticket. If they have it already, it replaces the choices, and reports false.
func (s *Service) TakeTicket(ctx context.Context, r TicketRequest) (_ Ticket, isNew bool, err error) {
	switch {
	case len(r.Choices) > lottery.MaxChoices:
		return Ticket{}, false, fault.InvalidField("choices", "must name at most %d plates", lottery.MaxChoices)
	case len(r.Choices) == 0 && r.OnlyChoices:
		return Ticket{}, false, fault.InvalidField("choices", "must name a plate if only_choices is true")
	}
	take := command(r.Request, r.Rush, ticketScript, nil)
	take.Proof, take.IfRetired = r.Captcha, event.ErrNotOpen
	entry, err := s.doWithPlates(ctx, r.Rush, take, func(plates *catalog) (any, error) {
		ids, wrong := plates.findChoices(r.Choices)
		return ticketArgs{
			Caller: r.By, Stock: plates.stock, Choices: lottery.FormatChoices(ids), Unknown: wrong != nil,
			OnlyChoices: r.OnlyChoices, MaxTickets: maxTickets,
		}, wrong
	})
	change, err := event.Result[ticketChange](entry, err)
	if err != nil {
		return Ticket{}, false, err
	}
	own := ownTicket{Ticket: lottery.Ticket{Number: change.Ticket, Status: change.Status, OnlyChoices: change.OnlyChoices}, demand: change.Demand}
	if own.Choices, err = lottery.ParseChoices(change.Choices); err != nil {
		return Ticket{}, false, err
	}
	plates, err := s.catalogs.covering(ctx, r.Rush, slices.Max(append([]int{0}, own.Choices...)))
	if err != nil {
		return Ticket{}, false, err
	}
	return own.labelled(plates), entry.Kind == kindTicketTaken, nil
}

func (c *catalog) findChoices(typed []string) (ids []int, _ error) {
	for i, text := range typed {
		id, err := c.find(text)
		if refusal, refused := fault.As(err); refused {
			named := refusal.Saying("Choice %d: %s", i+1, refusal.Message)
			named.Field = "choices"
			return nil, named
		}
		if slices.Contains(ids, id) {
			return nil, fault.InvalidField("choices", "must not name %s twice", c.label(id))
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// WithdrawTicket has the caller's ticket passed over, if they have one. It keeps its number.
func (s *Service) WithdrawTicket(ctx context.Context, request ledger.Request, id int64, caller participant.Caller) error {
	withdraw := command(request, id, ticketScript, ticketArgs{Caller: caller, Withdraw: true})
	withdraw.IfRetired = event.ErrNotOpen
	_, err := s.do(ctx, withdraw)
	return err
}

// An ownTicket is what SQL holds of a caller's ticket. Its Number is zero if they have none.
type ownTicket struct {
	lottery.Ticket
	place     int64
	demand    map[int]int64
	elsewhere bool
}

// readOwnTicket prefers a ticket that has not been withdrawn. The first of the sharers is the caller.
func readOwnTicket(ctx context.Context, tx *store.Tx, id int64, sharers []string, browser string) (own ownTicket, err error) {
	for i, person := range sharers {
		t, choices := ownTicket{elsewhere: i > 0 && person != browser}, ""
		err := tx.Row(ctx, `SELECT number, status, choices, only_choices, place FROM rush_tickets WHERE rush = $1 AND person = $2`, id, person).
			Scan(&t.Number, &t.Status, &choices, &t.OnlyChoices, &t.place)
		switch {
		case errors.Is(err, store.ErrNoRows):
		case err != nil:
			return t, err
		case t.Status != lottery.Withdrawn:
			if t.Choices, err = lottery.ParseChoices(choices); err == nil && len(t.Choices) > 0 {
				t.demand, err = readDemand(ctx, tx, id, t.Choices)
			}
			return t, err
		case own.Number == 0 && !t.elsewhere:
			own = t
		}
	}
	return own, nil
}

func (t ownTicket) labelled(plates *catalog) Ticket {
	ticket := Ticket{Number: t.Number, Status: t.Status, Choices: []Choice{}, OnlyChoices: t.OnlyChoices, Elsewhere: t.elsewhere}
	for _, id := range t.Choices {
		ticket.Choices = append(ticket.Choices, Choice{plates.plate(id), t.demand[id]})
	}
	return ticket
}

func (c *catalog) plate(id int) lottery.Plate {
	return lottery.Plate{ID: id, Plate: c.label(id), Tier: c.tier(id)}
}

// A TicketStanding is a lottery's part of a Standing. Ticket and Place are null for one that was withdrawn.
type TicketStanding struct {
	Ticket *int64 `json:"ticket"`
	// Place is in the drawn order, from 1. It is null until the ticket's turn.
	Place   *int64  `json:"place"`
	Lottery *Ticket `json:"lottery,omitempty"`
}

func (t ownTicket) standing(plates *catalog) (s TicketStanding) {
	if t.Number == 0 {
		return s
	}
	if s.Lottery = new(t.labelled(plates)); t.Status != lottery.Withdrawn {
		if s.Ticket = &t.Number; t.place != 0 {
			s.Place = &t.place
		}
	}
	return s
}

func readDemand(ctx context.Context, q store.Querier, id int64, plates []int) (map[int]int64, error) {
	ids := make([]int64, len(plates))
	for i, plate := range plates {
		ids[i] = int64(plate)
	}
	return store.Map[int, int64](ctx, q, `SELECT plate, wanted FROM rush_demand WHERE rush = $1 AND plate = ANY($2)`, id, ids)
}

// addDemand says how many want each of a page's plates, whose ids are given.
func (s *Service) addDemand(ctx context.Context, id int64, page []Plate, ids []int) error {
	demand, err := readDemand(ctx, s.db, id, ids)
	for i := range page {
		page[i].Wanted = new(demand[page[i].ID])
	}
	return err
}
