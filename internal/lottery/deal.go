package lottery

import (
	"strconv"
	"strings"
)

// MaxChoices is how many plates a ticket may rank.
const MaxChoices = 10

// A Status is where a ticket stands.
type Status string

// The first three are fixed by the freeze. Dealing turns an Entered ticket into one of the rest.
const (
	Entered   Status = "entered"
	Withdrawn Status = "withdrawn"
	// PassedOver is for someone who could not take part when the tickets were frozen.
	PassedOver Status = "passed_over"
	Dealt      Status = "dealt"
	Waiting    Status = "waiting"
	// NoPlate is for a ticket that asked for its choices only, and came too late for them.
	NoPlate Status = "no_plate"
	// PassedOverLate is for someone who was shut out after the secret was shown. Their turn still uses up
	// its plate, so that shutting people out changes no other ticket's.
	PassedOverLate Status = "passed_over_late"
)

func (s Status) takesPart() bool { return s != Withdrawn && s != PassedOver }

// A Plate is one of those that were frozen with the tickets.
type Plate struct {
	ID    int    `json:"id"`
	Plate string `json:"plate"`
	Tier  string `json:"tier"`
}

const premium = "premium"

// A Ticket names plates by their ids. Its Plate is zero unless it was dealt one.
type Ticket struct {
	Number      int64
	Choices     []int
	OnlyChoices bool
	Status      Status
	Plate       int
}

// A Dealer gives each ticket in turn its due.
type Dealer struct {
	free map[int]bool
	// rest has the plates in the order in which they go to a ticket with no free choice.
	rest []int
}

// NewDealer takes the plates in order of id.
func NewDealer(plates []Plate) *Dealer {
	d := &Dealer{free: make(map[int]bool, len(plates))}
	var last []int
	for _, plate := range plates {
		if d.free[plate.ID] = true; plate.Tier == premium {
			last = append(last, plate.ID)
		} else {
			d.rest = append(d.rest, plate.ID)
		}
	}
	d.rest = append(d.rest, last...)
	return d
}

// Deal returns the next ticket of the order, with the status and the plate that the rule gives it.
func (d *Dealer) Deal(t Ticket) Ticket {
	if t.Plate = 0; !t.Status.takesPart() {
		return t
	}
	switch t.Plate = d.pick(t); {
	case t.Plate != 0:
		t.Status, d.free[t.Plate] = Dealt, false
	case t.OnlyChoices:
		t.Status = NoPlate
	default:
		t.Status = Waiting
	}
	return t
}

func (d *Dealer) pick(t Ticket) int {
	for _, plate := range t.Choices {
		if d.free[plate] {
			return plate
		}
	}
	for ; !t.OnlyChoices && len(d.rest) > 0; d.rest = d.rest[1:] {
		if d.free[d.rest[0]] {
			return d.rest[0]
		}
	}
	return 0
}

// FormatChoices spells plates' ids as they are stored and published: "7 3 12".
func FormatChoices(choices []int) string { return joinNumbers(choices, " ") }

// ParseChoices is the reverse of FormatChoices.
func ParseChoices(text string) (choices []int, err error) {
	for field := range strings.FieldsSeq(text) {
		id, err := strconv.Atoi(field)
		if err != nil {
			return nil, err
		}
		choices = append(choices, id)
	}
	return choices, nil
}
