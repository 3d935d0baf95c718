package rush

import (
	"context"
	"strings"

	"hubbub/internal/fault"
)

// An Outcome is what became of a deposit.
type Outcome string

// A deposit is late if its hold had ended. It then buys the plate only if that is free and the payer has no other.
const (
	OutcomeSold      Outcome = "sold"
	OutcomeSoldLate  Outcome = "sold_late"
	OutcomeRefundDue Outcome = "refund_due"
)

const maxReferenceLength = 200

type deposit struct {
	Hold      int64  `json:"hold"`
	Reference string `json:"reference"`
}

// Deposit records a payment that was made in another system. A repeated reference gets its first outcome.
func (s *Service) Deposit(ctx context.Context, id, hold int64, reference string) (Outcome, error) {
	if reference = strings.TrimSpace(reference); reference == "" || !isLine(reference, maxReferenceLength) {
		return "", fault.InvalidField("reference", "must be one line of 1 to %d characters", maxReferenceLength)
	}
	outcomes, err := s.deposit(ctx, id, []deposit{{Hold: hold, Reference: reference}})
	if err != nil {
		return "", err
	}
	return outcomes[0], nil
}

func (s *Service) deposit(ctx context.Context, id int64, deposits []deposit) ([]Outcome, error) {
	type answer struct {
		Outcomes []Outcome `json:"outcomes"`
	}
	recorded, err := run[answer](ctx, s, command(id, depositScript, map[string]any{"deposits": deposits, "by": actor(ctx)}))
	return recorded.Outcomes, err
}
