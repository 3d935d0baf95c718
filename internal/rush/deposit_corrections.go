package rush

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// Refusals of a correction to a deposit.
var (
	ErrRefundPaid     = fault.Conflict("refund_paid", "This deposit has been paid back. If that is not so, mark its refund as due first.")
	ErrAlreadyDecided = fault.Conflict("already_decided", "This deposit is not waiting for a decision.")
	ErrNoRefund       = fault.NotFound("unknown_refund", "This deposit is not on the refund list.")
)

// The scripts look at the deposit again, since another clerk may have come first.
type correctionArgs struct {
	Hold      int64      `json:"hold"`
	Reference string     `json:"reference"`
	Amount    money.Text `json:"amount,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	By        string     `json:"by,omitempty"`
	// Choice is a decision on a wrong amount, or a refund's status.
	Choice string `json:"choice,omitempty"`
	// Successor is a second payment for the hold, and EndedAs how the hold ended before a late sale.
	Successor string    `json:"successor,omitempty"`
	EndedAs   HoldState `json:"ended_as,omitempty"`
}

func (d DepositRecord) correction(request ledger.Request, reason string) (args correctionArgs, err error) {
	args = correctionArgs{Hold: d.HoldID, Reference: d.Reference, By: request.Actor}
	if d.AmountGiven {
		args.Amount = d.Amount
	}
	args.Reason, err = event.CleanReason(reason)
	return args, err
}

// A TakeBack needs a Reference only to choose among a hold's deposits.
type TakeBack struct {
	Reference string `json:"reference"`
	Reason    string `json:"reason"`
}

// TakeBackDeposit forgets a deposit that was recorded by mistake, and frees its reference. If it bought
// the plate, the hold runs again, unless it had ended before or another of its deposits can pay for it.
func (s *Service) TakeBackDeposit(ctx context.Context, request ledger.Request, id, hold int64, how TakeBack) error {
	record, err := s.Hold(ctx, id, hold)
	if err != nil {
		return err
	}
	deposits, err := s.deposits(ctx, id, ` AND d.hold = $2 ORDER BY d.id`, hold)
	if err != nil {
		return err
	}
	// The script is asked even if there is none, since it knows a repeated request.
	chosen, err := chooseDeposit(deposits, how.Reference, record.Reference)
	if err != nil {
		return err
	}
	args, err := chosen.correction(request, how.Reason)
	if err != nil {
		return err
	}
	args.Hold, args.EndedAs = hold, Expired
	if i := slices.IndexFunc(deposits, func(d DepositRecord) bool { return d.Status == DepositRefundDue && d.Cause == "paid_twice" }); i >= 0 {
		args.Successor = deposits[i].Reference
	}
	gaveUp, err := store.Value[bool](s.db.Row(ctx, `SELECT EXISTS (SELECT 1 FROM rush_events WHERE rush = $1 AND hold = $2 AND kind = 'hold_released')`, id, hold))
	if err != nil {
		return err
	}
	if gaveUp {
		args.EndedAs = Released
	}
	_, err = s.do(ctx, command(request, id, takeBackScript, args))
	return err
}

// chooseDeposit takes the one that was named, or else the one that bought the plate, or else the only one.
func chooseDeposit(deposits []DepositRecord, named, bought string) (chosen DepositRecord, err error) {
	if named == "" && bought == "" && len(deposits) > 1 {
		return chosen, fault.InvalidField("reference", "must say which of this hold's deposits is meant")
	}
	named = cmp.Or(named, bought)
	for _, d := range deposits {
		if d.Reference == named {
			return d, nil
		}
		if named == "" || payment.Identity(d.Reference) == payment.Identity(named) {
			chosen = d
		}
	}
	return chosen, nil
}

// DecideAmount settles a deposit of the wrong amount. One that is accepted counts as if it had just come with the right one.
func (s *Service) DecideAmount(ctx context.Context, request ledger.Request, id, deposit int64, accept bool, reason string) (DepositRecord, error) {
	choice := "refund"
	if accept {
		choice = "accept"
	}
	return s.correctDeposit(ctx, request, id, deposit, decideAmountScript, choice, reason)
}

// MarkRefund notes that a refund is paid, is void, or is due after all.
func (s *Service) MarkRefund(ctx context.Context, request ledger.Request, id, deposit int64, status, reason string) (DepositRecord, error) {
	if err := event.OneOf("status", status, refundPaid, refundVoid, refundDue); err != nil {
		return DepositRecord{}, err
	}
	return s.correctDeposit(ctx, request, id, deposit, markRefundScript, status, reason)
}

func (s *Service) correctDeposit(ctx context.Context, request ledger.Request, id, deposit int64, script *ledger.Script, choice, reason string) (DepositRecord, error) {
	found, err := s.depositByID(ctx, id, deposit)
	if err != nil {
		return found, err
	}
	args, err := found.correction(request, reason)
	if err != nil {
		return found, err
	}
	args.Choice = choice
	if _, err := s.do(ctx, command(request, id, script, args)); err != nil {
		return found, err
	}
	return s.depositByID(ctx, id, deposit)
}
