package rush

import (
	"context"

	"hubbub/internal/ledger"
)

// DepositUnreserved runs the script as a request does whose reservation has lapsed.
func (s *Service) DepositUnreserved(ctx context.Context, id, hold int64, reference string) error {
	_, err := s.do(ctx, command(ledger.Request{}, id, depositScript, map[string]any{"deposits": []deposit{{Hold: hold, Reference: reference}}, "by": ""}))
	return err
}
