package rush

import (
	"context"

	"hubbub/internal/ledger"
)

// MinOutage and ExtensionsPerStep are the real ones.
const (
	MinOutage         = minOutage
	ExtensionsPerStep = extensionsPerStep
)

// StopSweeps leaves deadlines to this node's commands. Call it before the node is used.
func (s *Service) StopSweeps() { s.ledger.Register(Kind.Name, unswept{domain{s}}) }

type unswept struct{ domain }

// Sweep fails as in an outage, on which the ledger gives up in silence.
func (unswept) Sweep(context.Context, ledger.Partition) error { return context.Canceled }

// Beat is one heartbeat. It reports whether holds are left to extend.
func (s *Service) Beat(ctx context.Context, id int64) (bool, error) {
	after, err := s.beat(ctx, id)
	return after.Extending, err
}

// Deposit is Pay without an amount.
func (s *Service) Deposit(ctx context.Context, request ledger.Request, id, hold int64, reference string) (DepositOutcome, error) {
	return s.Pay(ctx, request, id, hold, Payment{Reference: reference})
}
