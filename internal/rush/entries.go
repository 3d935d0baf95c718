package rush

import (
	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/payment"
)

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
	kindWrongAmount   = "deposit_wrong_amount"
	kindCaseTaken     = "case_taken"
	kindCaseReturned  = "case_returned"
)

// The kinds of entry that change the waiting list. Their data is a waitChange.
const (
	kindWaitJoined   = "wait_joined"
	kindWaitEnded    = "wait_ended"
	kindWaitRemoved  = "wait_removed"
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

// kindPartnerChanged has a partnerChange for its data.
const kindPartnerChanged = "partner_changed"

// kindRefreshHint is no longer made, and changed nothing. Its data is a totalsEvent.
const kindRefreshHint = "console_cued"

// The kinds of edit. Their data is an outcome for the audit log, with editEffects.
const (
	kindSettingsChanged = "settings_changed"
	kindPlatesImported  = "plates_imported"
	kindPlatesCleared   = "plates_cleared"
	kindPlateCorrected  = "plate_corrected"
	kindPlateWithdrawn  = "plate_withdrawn"
	kindBatchReleased   = "batch_released"
	kindBatchWithdrawn  = "batch_withdrawn"
	kindHoldsExtended   = "holds_extended"
)

// These only sum up the entries before them, for the caller and the audit log.
const (
	kindReleased      = "released"
	kindDeposited     = "deposited"
	kindReviewed      = "reviewed"
	kindAmountDecided = "amount_decided"
	kindDepositUndone = "deposit_undone"
)

// totals are a rush's just after an entry, and what the console follows.
type totals struct {
	Counts  Counts `json:"counts"`
	Waiting int64  `json:"waiting"`
	Review  int64  `json:"review"`
	Refunds int64  `json:"refunds"`
}

func (r rushRow) totals() totals {
	return totals{Counts: r.Counts, Waiting: r.Waiting, Review: r.cases, Refunds: r.refunds}
}

// A holdChange is a hold as an entry left it.
type holdChange struct {
	Hold    int64     `json:"hold"`
	Plate   int       `json:"plate"`
	Person  string    `json:"person"`
	State   HoldState `json:"state"`
	Expires int64     `json:"expires"`
	Totals  totals    `json:"totals"`
	// The rest are set only by the entries that they concern.
	Paid      bool   `json:"paid"`
	Reason    string `json:"reason"`
	Reference string `json:"reference"`
	By        string `json:"by"`
	LeaseEnds int64  `json:"lease_ends"`
	Address   string `json:"address"`
	// A new hold has its Amount, the seed of its payment code, and the version of the plates that it was made from.
	Amount   money.Text `json:"amount"`
	CodeSeed string     `json:"code_seed"`
	Stock    int64      `json:"stock,string"`
	// Deposited is a deposit's own amount. Replaces says that it was listed as a wrong one until now.
	Deposited money.Text `json:"deposited"`
	Replaces  bool       `json:"replaces"`
	// Unsold says that taking a deposit back undid the sale, and Successor which deposit pays instead if it did not.
	Unsold    bool   `json:"unsold"`
	Successor string `json:"successor"`
	// Lottery says that a new hold was dealt by it.
	Lottery bool `json:"lottery"`
	// Was is the deadline before an outage moved it.
	Was int64 `json:"was"`
	// Turn is where the freed plate rejoined its dealing list.
	Turn int64 `json:"turn"`
	// Dealt is how far dealing has come in each tier's list.
	Dealt *struct {
		Normal  int64 `json:"normal"`
		Premium int64 `json:"premium"`
	} `json:"lists_dealt"`
}

func (c holdChange) public() Hold {
	h := Hold{ID: c.Hold, PlateID: c.Plate, State: c.State, Reason: c.Reason, Amount: c.Amount, PaymentCode: c.paymentCode()}
	if c.State == Held {
		h.ExpiresAt = event.Time(c.Expires)
	}
	if c.Unsold {
		h.Reason = "" // it is the office's own, and may name the true payer
	}
	return h
}

func (c holdChange) paymentCode() string {
	if c.CodeSeed == "" {
		return ""
	}
	return payment.CodeFrom(c.CodeSeed)
}

// A waitChange is about the Wait that began, or the Waits that were renewed or ended. Waits are numbered
// as they begin, and those that end together stood next to each other.
type waitChange struct {
	Wait     int64   `json:"wait"`
	Waits    []int64 `json:"waits"`
	Person   string  `json:"person"`
	Address  string  `json:"address"`
	Ends     int64   `json:"ends"`
	Position int64   `json:"position"`
	Reason   string  `json:"reason"`
	By       string  `json:"by"`
	Totals   totals  `json:"totals"`
}

// A partnerChange has no Partner when its person is no longer paired.
type partnerChange struct {
	Person  string `json:"person"`
	Partner string `json:"partner"`
}
