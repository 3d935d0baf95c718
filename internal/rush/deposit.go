package rush

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/payment"
)

// An Outcome is what became of a deposit.
type Outcome string

// A deposit is late if its hold had ended. It then buys the plate only if that is free and the payer has no other.
const (
	OutcomeSold      Outcome = "sold"
	OutcomeSoldLate  Outcome = "sold_late"
	OutcomeRefundDue Outcome = "refund_due"
)

const (
	maxReferenceLength = 200
	// Folding can lengthen a reference, and PostgreSQL indexes no more than this.
	maxIdentityBytes = 2000
)

type deposit struct {
	Hold      int64  `json:"hold"`
	Reference string `json:"reference"`
}

// A Receipt is the answer to a deposit.
type Receipt struct {
	// Outcome is the reference's first, whatever has happened since.
	Outcome Outcome `json:"outcome"`
	// Repeated says that the reference was already recorded, so nothing changed.
	Repeated bool `json:"repeated,omitempty"`
	// SaleCancelled says that the sale which it made no longer stands.
	SaleCancelled bool   `json:"sale_cancelled,omitempty"`
	Message       string `json:"message,omitempty"`
}

func isReference(text string) bool {
	if !isLine(text, maxReferenceLength) {
		return false
	}
	identity := payment.Identity(text)
	return identity != "" && len(identity) <= maxIdentityBytes
}

// Deposit records a payment that was made in another system. A reference pays once on the whole site.
func (s *Service) Deposit(ctx context.Context, request ledger.Request, id, hold int64, reference string) (Receipt, error) {
	if reference = strings.TrimSpace(reference); !isReference(reference) {
		return Receipt{}, fault.InvalidField("reference", "must be one line of 1 to %d characters", maxReferenceLength)
	}
	receipts, err := s.deposit(ctx, request, id, []deposit{{Hold: hold, Reference: reference}})
	if err != nil {
		return Receipt{}, err
	}
	return receipts[0], nil
}

// deposit records deposits with distinct references, all or none.
func (s *Service) deposit(ctx context.Context, request ledger.Request, id int64, deposits []deposit) ([]Receipt, error) {
	reserved, err := s.reserve(ctx, id, deposits)
	if err != nil {
		return nil, err
	}
	answer, err := run[depositAnswer](ctx, s, command(request, id, depositScript, map[string]any{"deposits": reserved.deposits, "by": request.Actor}))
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
	return answer.receipts(), err
}

// A depositAnswer is the script's. It numbers the repeats among the deposits from 1.
type depositAnswer struct {
	Outcomes  []Outcome `json:"outcomes"`
	Repeated  []int     `json:"repeated"`
	Cancelled []int     `json:"cancelled"`
}

func (a depositAnswer) receipts() []Receipt {
	receipts := make([]Receipt, len(a.Outcomes))
	for i, outcome := range a.Outcomes {
		r := Receipt{Outcome: outcome, Repeated: slices.Contains(a.Repeated, i+1), SaleCancelled: slices.Contains(a.Cancelled, i+1)}
		if r.SaleCancelled {
			r.Message = "This reference is already recorded; that sale was cancelled."
		}
		receipts[i] = r
	}
	return receipts
}
