package rush

import "hubbub/internal/event"

// The kinds of entry that change a hold. Their data is a holdChange. So is that of hold_expired,
// hold_released, hold_rejected and hold_cancelled, which need no handling of their own.
const (
	kindHoldCreated   = "hold_created"
	kindHoldApproved  = "hold_approved"
	kindHoldExtended  = "hold_extended"
	kindSold          = "sale_completed"
	kindSoldLate      = "sale_completed_late"
	kindSaleCancelled = "sale_cancelled"
	kindRefundDue     = "refund_due"
	kindCaseTaken     = "case_taken"
	kindCaseReturned  = "case_returned"
)

// The kinds of entry that change the waiting list. Their data is a waitChange.
const (
	kindWaitJoined   = "wait_joined"
	kindWaitEnded    = "wait_ended"
	kindWaitsRenewed = "waits_renewed"
	kindLineClosed   = "line_closed"
)

// The kinds of entry whose data is a clockChange.
const (
	kindClockChanged = "clock_changed"
	kindOutageEnded  = "outage_ended"
)

// kindBarChanged has a barChange for its data.
const kindBarChanged = "bar_changed"

// kindPassChanged has a passChange for its data.
const kindPassChanged = "pass_changed"

// kindConsoleCued changes nothing. Its data is a figuresEvent.
const kindConsoleCued = "console_cued"

// These only sum up the entries before them, for the caller and the audit log.
const (
	kindReleased  = "released"
	kindDeposited = "deposited"
	kindReviewed  = "reviewed"
)

// figures are a rush's totals just after an entry: free, held, sold, waiting, cases and refunds.
type figures [6]int64

func (f figures) public() Figures {
	return Figures{Counts: Counts{Free: f[0], Held: f[1], Sold: f[2]}, Waiting: f[3], Review: f[4], Refunds: f[5]}
}

// Figures are what the console follows.
type Figures struct {
	Counts  Counts `json:"counts"`
	Waiting int64  `json:"waiting"`
	Review  int64  `json:"review"`
	Refunds int64  `json:"refunds"`
}

func (r stored) figures() Figures {
	return Figures{Counts: r.Counts, Waiting: r.Waiting, Review: r.cases, Refunds: r.refunds}
}

// A holdChange is a hold as an entry left it.
type holdChange struct {
	Hold    int64     `json:"hold"`
	Plate   int       `json:"plate"`
	Person  string    `json:"person"`
	State   HoldState `json:"state"`
	Expires int64     `json:"expires"`
	Figures figures   `json:"figures"`
	// The rest are set only by the entries that they concern.
	Name      string `json:"name"`
	Paid      bool   `json:"paid"`
	Reason    string `json:"reason"`
	Reference string `json:"reference"`
	By        string `json:"by"`
	LeaseEnds int64  `json:"lease_ends"`
	// Was is the deadline before an outage moved it.
	Was int64 `json:"was"`
	// Turn is where the freed plate rejoined its dealing list.
	Turn int64 `json:"turn"`
	// Dealt is how far dealing has come in the normal and the premium list.
	Dealt *[2]int64 `json:"dealt"`
}

func (c holdChange) public() Hold {
	return newHold(c.Hold, c.Plate, c.State, event.Time(c.Expires), c.Reason)
}

type waitChange struct {
	Ticket   int64   `json:"ticket"`
	Tickets  []int64 `json:"tickets"`
	Person   string  `json:"person"`
	Name     string  `json:"name"`
	Ends     int64   `json:"ends"`
	Position int64   `json:"position"`
	Figures  figures `json:"figures"`
}

// A passChange has no Person when the caller gives its pass up.
type passChange struct {
	Caller string `json:"caller"`
	Person string `json:"person,omitempty"`
	Name   string `json:"name"`
}
