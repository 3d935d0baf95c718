package account

import (
	"context"

	"hubbub/internal/store"
)

// KnownIssuer is the OIDC issuer that last answered a node as it started, or "".
func (s *Service) KnownIssuer(ctx context.Context) (string, error) {
	return store.Value[string](s.db.Row(ctx, `SELECT oidc_issuer FROM account_settings`))
}

// SetKnownIssuer needs no entry, since Redis holds nothing of it.
func (s *Service) SetKnownIssuer(ctx context.Context, issuer string) error {
	_, err := s.db.WriteOne(ctx, `UPDATE account_settings SET oidc_issuer = $1`, issuer)
	return err
}
