package rush

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// An Outcome is what became of a deposit.
type Outcome string

// A deposit is late if its hold had ended. It then buys the plate only if that is free and the payer has no other.
const (
	OutcomeSold      Outcome = "sold"
	OutcomeSoldLate  Outcome = "sold_late"
	OutcomeRefundDue Outcome = "refund_due"
	// OutcomeWrongAmount lasts until a clerk decides. Pay answers it with ErrWrongAmount.
	OutcomeWrongAmount Outcome = "wrong_amount"
)

// ErrWrongAmount is unlike other refusals: the deposit is recorded, and waits for a clerk.
var ErrWrongAmount = fault.Conflict("wrong_amount", "That is not the amount due.")

const (
	maxReferenceLength = 200
	// Folding can lengthen a reference, and PostgreSQL indexes no more than this.
	maxIdentityBytes = 2000
)

type deposit struct {
	Hold      int64      `json:"hold"`
	Reference string     `json:"reference"`
	Amount    money.Text `json:"amount,omitempty"`
	Wrong     bool       `json:"wrong,omitempty"`
}

// paying gives a deposit its amount. A hold's own never changes, so no script need compare them.
func (d deposit) paying(amount, due money.Text) deposit {
	d.Amount, d.Wrong = amount, amount != "" && due != "" && amount != due
	return d
}

// A Payment was made in another system. Without an Amount, it is taken to be what was due.
type Payment struct {
	Reference string      `json:"reference"`
	Amount    *money.Text `json:"amount"`
	Currency  string      `json:"currency"`
}

// A DepositOutcome is the answer to a deposit.
type DepositOutcome struct {
	// Outcome is the reference's first, whatever has happened since.
	Outcome Outcome `json:"outcome"`
	// Repeated says that the reference was already recorded, so nothing changed.
	Repeated bool `json:"repeated,omitempty"`
	// SaleCancelled says that the sale which it made no longer stands.
	SaleCancelled bool   `json:"sale_cancelled,omitempty"`
	Message       string `json:"message,omitempty"`
}

func isReference(text string) bool {
	if !event.IsLine(text, maxReferenceLength) {
		return false
	}
	identity := payment.Identity(text)
	return identity != "" && len(identity) <= maxIdentityBytes
}

// Pay records a deposit. A reference pays once on the whole site.
func (s *Service) Pay(ctx context.Context, request ledger.Request, id, hold int64, paid Payment) (_ DepositOutcome, err error) {
	d := deposit{Hold: hold, Reference: strings.TrimSpace(paid.Reference)}
	if !isReference(d.Reference) {
		return DepositOutcome{}, fault.InvalidField("reference", "must be one line of 1 to %d characters", maxReferenceLength)
	}
	if paid.Amount != nil || paid.Currency != "" {
		if d, err = s.withAmount(ctx, id, d, paid); err != nil {
			return DepositOutcome{}, err
		}
	}
	results, err := s.deposit(ctx, request, id, []deposit{d})
	if err != nil {
		return DepositOutcome{}, err
	}
	if results[0].Outcome != OutcomeWrongAmount {
		return results[0], nil
	}
	deposits, err := s.deposits(ctx, id, ` AND d.hold = $2`, hold)
	if err != nil {
		return DepositOutcome{}, err
	}
	listed, _ := chooseDeposit(deposits, d.Reference, "")
	refusal := wrongAmount(listed.Amount, listed.Due, "It is listed for a clerk to accept or refund.")
	refusal.Values["deposit_id"] = strconv.FormatInt(listed.ID, 10)
	return DepositOutcome{}, refusal
}

func (s *Service) withAmount(ctx context.Context, id int64, d deposit, paid Payment) (deposit, error) {
	var currency money.Currency
	var due money.Text
	err := s.db.Row(ctx, `SELECT r.currency, h.amount FROM rushes r JOIN rush_holds h ON h.rush = r.id WHERE r.id = $1 AND h.id = $2`, id, d.Hold).
		Scan(&currency, &due)
	if err != nil {
		return d, store.OrMissing(err, ErrUnknownHold)
	}
	if !currency.Is(paid.Currency) {
		refusal := money.ErrWrongCurrency.Saying("This rush is paid in %s.", currency)
		refusal.Field, refusal.Values = "currency", map[string]string{"value": printable(paid.Currency), "currency": string(currency)}
		return d, refusal
	}
	if paid.Amount == nil {
		return d, nil
	}
	switch amount, err := readAmount("amount", *paid.Amount, currency); {
	case err != nil:
		return d, err
	case amount == "", amount.IsZero() && due == "":
		return d, fault.InvalidField("amount", "must be the money that came in")
	case amount.IsZero() && amount != due:
		return d, wrongAmount(amount, due, "Nothing was recorded.")
	default:
		return d.paying(amount, due), nil
	}
}

func wrongAmount(amount, due money.Text, consequence string) *fault.Error {
	refusal := ErrWrongAmount.Saying("%s was paid where %s is due, so the plate is not sold. %s", amount, due, consequence)
	refusal.Values = map[string]string{"amount": string(amount), "due": string(due)}
	return refusal
}

// deposit records deposits with distinct references, all or none.
func (s *Service) deposit(ctx context.Context, request ledger.Request, id int64, deposits []deposit) ([]DepositOutcome, error) {
	reserved, err := s.reserve(ctx, id, deposits)
	if err != nil {
		return nil, err
	}
	answer, err := event.Result[depositAnswer](s.do(ctx, command(request, id, depositScript, map[string]any{"deposits": reserved.deposits, "by": request.Actor})))
	// After any other error the deposits may yet be committed, so the reservation stays.
	if refusal, refused := fault.As(err); refused && refusal.Kind != fault.KindUnavailable {
		s.giveUp(ctx, reserved)
	}
	if errors.Is(err, ErrReferenceUsed) {
		// Another request of this rush came first, and SQL can now say for which hold.
		if _, named := s.matchUses(ctx, id, deposits); named != nil {
			err = named
		}
	}
	return answer.results(), err
}

// A depositAnswer is the script's. It numbers the repeats among the deposits from 1.
type depositAnswer struct {
	Outcomes  []Outcome `json:"outcomes"`
	Repeated  []int     `json:"repeated"`
	Cancelled []int     `json:"cancelled"`
}

func (a depositAnswer) results() []DepositOutcome {
	results := make([]DepositOutcome, len(a.Outcomes))
	for i, outcome := range a.Outcomes {
		r := DepositOutcome{Outcome: outcome, Repeated: slices.Contains(a.Repeated, i+1), SaleCancelled: slices.Contains(a.Cancelled, i+1)}
		if r.SaleCancelled {
			r.Message = "This reference is already recorded; that sale was cancelled."
		}
		results[i] = r
	}
	return results
}
