package rush

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const (
	maxDecisions = 1000
	// Lua keeps fourteen digits of a number.
	maxHoldID = 1e13
)

// TakeCase lends the next case to a clerk, or gives nil if none waits. An undecided one goes back in time.
func (s *Service) TakeCase(ctx context.Context, request ledger.Request, id int64) (*HoldRecord, error) {
	entry, err := s.do(ctx, command(request, id, takeCaseScript, holdArgs{By: request.Actor}))
	if err != nil || entry.Kind == ledger.KindUnchanged {
		return nil, err
	}
	taken, err := ledger.Decode[holdChange](entry)
	if err != nil {
		return nil, err
	}
	record, err := s.Hold(ctx, id, taken.Hold)
	return &record, err
}

// CasesOf gives the cases that a clerk has taken and has yet to decide, oldest first.
func (s *Service) CasesOf(ctx context.Context, id int64, clerk string) ([]HoldRecord, error) {
	return s.records(ctx, id, ` AND state = 'review' AND reviewer = $2 ORDER BY id LIMIT $3`, clerk, maxDecisions)
}

// ReturnCase puts a taken case back at the head of the queue.
func (s *Service) ReturnCase(ctx context.Context, request ledger.Request, id, hold int64) error {
	_, err := s.do(ctx, command(request, id, returnCaseScript, holdArgs{Hold: hold}))
	return err
}

// What a clerk may decide.
const (
	Approve = "approve"
	Reject  = "reject"
)

// A Decision is made on cases whether they were taken or not.
type Decision struct {
	Holds    []int64 `json:"hold_ids"`
	Decision string  `json:"decision"`
	Reason   string  `json:"reason,omitempty"`
}

// Decided says which holds were under review, and so were decided.
type Decided struct {
	Decided []int64 `json:"decided"`
	Skipped []int64 `json:"skipped"`
}

func (d *Decision) check() (err error) {
	switch d.Reason, err = event.CleanReason(d.Reason); {
	case err != nil:
		return err
	case len(d.Holds) == 0 || len(d.Holds) > maxDecisions || slices.Min(d.Holds) < 1 || slices.Max(d.Holds) >= maxHoldID:
		return fault.InvalidField("hold_ids", "must list the ids of 1 to %d holds", maxDecisions)
	case d.Decision == Reject && d.Reason == "":
		return fault.InvalidField("reason", "must tell the holder why")
	default:
		return event.OneOf("decision", d.Decision, Approve, Reject)
	}
}

// Decide starts the clocks of approved holds, or frees the plates of rejected ones.
func (s *Service) Decide(ctx context.Context, request ledger.Request, id int64, decision Decision) (Decided, error) {
	if err := decision.check(); err != nil {
		return Decided{}, err
	}
	outcome, err := event.Result[Decided](s.do(ctx, command(request, id, decideScript, struct {
		Decision
		By string `json:"by"`
	}{decision, request.Actor})))
	answer := Decided{Decided: append([]int64{}, outcome.Decided...), Skipped: []int64{}}
	for _, hold := range decision.Holds {
		if !slices.Contains(answer.Decided, hold) {
			answer.Skipped = append(answer.Skipped, hold)
		}
	}
	return answer, err
}
