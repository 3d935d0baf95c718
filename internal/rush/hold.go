package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/payment"
)

// A HoldState is where a hold stands.
type HoldState string

// A hold in the first three states has its plate. The rest have ended.
const (
	InReview  HoldState = "review"
	Held      HoldState = "held"
	Sold      HoldState = "sold"
	Expired   HoldState = "expired"
	Released  HoldState = "released"
	Rejected  HoldState = "rejected"
	Cancelled HoldState = "cancelled"
)

// These are the conditions, in SQL, on which the indexes of holds are made. Those with hasPlate are unique.
const (
	hasPlate = `state IN ('review', 'held', 'sold')`
	hasEnded = `state NOT IN ('review', 'held', 'sold')`
)

// A plate's state is a letter on the board.
const (
	letterFree      = 'f'
	letterHeld      = 'h'
	letterSold      = 's'
	letterWithdrawn = 'w'
)

// letter is the state in which the hold leaves its plate.
func (s HoldState) letter() byte {
	switch s {
	case InReview, Held:
		return letterHeld
	case Sold:
		return letterSold
	default:
		return letterFree
	}
}

func (s HoldState) ended() bool { return s.letter() == letterFree }

// A Hold is what its holder is told of it.
type Hold struct {
	ID        int64      `json:"hold_id"`
	Plate     string     `json:"plate"`
	PlateID   int        `json:"plate_id"`
	Tier      string     `json:"tier"`
	State     HoldState  `json:"state"`
	ExpiresAt event.Time `json:"expires_at"`
	Reason    string     `json:"reason,omitempty"`
	// Amount is the plate's price when the hold was made.
	Amount      money.Text     `json:"amount"`
	Currency    money.Currency `json:"currency,omitempty"`
	PaymentCode string         `json:"payment_code,omitempty"`
	// PaymentURL is set only while the hold runs.
	PaymentURL     string `json:"payment_url,omitempty"`
	PlateWithdrawn bool   `json:"plate_withdrawn,omitempty"`
}

// holdColumns are those of rush_holds that a Hold has.
const holdColumns = `id, plate, state, CASE state WHEN 'held' THEN expires_at ELSE 0 END, reason, amount, payment_code`

func (h *Hold) targets() []any {
	return []any{&h.ID, &h.PlateID, &h.State, &h.ExpiresAt, &h.Reason, &h.Amount, &h.PaymentCode}
}

func (h Hold) labelled(plates *catalog) Hold {
	h.Plate, h.Tier, h.PlateWithdrawn = plates.label(h.PlateID), plates.tier(h.PlateID), plates.isWithdrawn(h.PlateID)
	if h.Amount != "" {
		h.Currency = plates.pricing.Currency
	}
	if h.State == Held {
		h.PaymentURL = plates.pricing.PaymentURL.Link(payment.Order{
			Code: h.PaymentCode, Amount: string(h.Amount), Currency: string(plates.pricing.Currency), Plate: h.Plate, Hold: h.ID, Rush: plates.rush,
		})
	}
	return h
}

// answer gives the hold that an entry made.
func (s *Service) answer(ctx context.Context, id int64, entry ledger.Entry) (Hold, error) {
	change, err := ledger.Decode[holdChange](entry)
	if err != nil {
		return Hold{}, err
	}
	plates, err := s.catalogs.covering(ctx, id, change.Plate)
	if err == nil && plates.stock < change.Stock {
		plates, err = s.catalogs.current(ctx, id)
	}
	if err != nil {
		return Hold{}, err
	}
	return change.public().labelled(plates), nil
}

type holdArgs struct {
	*participant.Caller
	Cancellation
	Hold  int64  `json:"hold"`
	Clerk bool   `json:"clerk,omitempty"`
	By    string `json:"by,omitempty"`
}

// Release gives up the caller's own hold. A clerk may also end anyone else's hold or sale with it.
func (s *Service) Release(ctx context.Context, request ledger.Request, id, hold int64, caller participant.Caller, clerk bool) error {
	_, err := s.do(ctx, command(request, id, releaseScript, holdArgs{Caller: &caller, Hold: hold, Clerk: clerk, By: request.Actor}))
	return err
}

// A Cancellation has a reason that the holder sees.
type Cancellation struct {
	Reason string `json:"reason,omitempty"`
	// UnlessSold spares a hold whose deposit arrived while the clerk was deciding.
	UnlessSold bool `json:"unless_sold,omitempty"`
}

// Cancel ends a hold or a sale. A sale's deposit becomes due for a refund.
func (s *Service) Cancel(ctx context.Context, request ledger.Request, id, hold int64, how Cancellation) (_ HoldRecord, err error) {
	if how.Reason, err = event.CleanReason(how.Reason); err != nil {
		return HoldRecord{}, err
	}
	if _, err := s.do(ctx, command(request, id, releaseScript, holdArgs{Hold: hold, Clerk: true, Cancellation: how, By: request.Actor})); err != nil {
		return HoldRecord{}, err
	}
	return s.Hold(ctx, id, hold)
}

// Confirm makes the caller's hold final, in a rush where no money is involved.
func (s *Service) Confirm(ctx context.Context, request ledger.Request, id, hold int64, caller participant.Caller) (Hold, error) {
	if _, err := s.do(ctx, command(request, id, confirmScript, holdArgs{Caller: &caller, Hold: hold})); err != nil {
		return Hold{}, err
	}
	record, err := s.Hold(ctx, id, hold)
	return record.Hold, err
}
