package account

import "context"

// CheckLink says whether a setup or reset link would be taken just now, without spending it.
func (s *Service) CheckLink(ctx context.Context, token string) error {
	if !s.isSetupLink(token) {
		_, err := s.resetsWhom(ctx, token)
		return err
	}
	admins, err := countAdmins(ctx, s.db)
	if admins > 0 {
		return ErrLinkSpent
	}
	return err
}

func (s *Service) isSetupLink(token string) bool {
	link, ok := s.signer.verify(token)
	return ok && link.purpose == forSetup && link.id == s.ledger.Store().RestoredAt
}

// resetsWhom finds the user whose password a link may set.
func (s *Service) resetsWhom(ctx context.Context, token string) (record, error) {
	link, ok := s.signer.verify(token)
	if !ok || link.purpose != forReset {
		return record{}, ErrLinkSpent
	}
	found, err := s.recordFor(ctx, link, ErrLinkSpent)
	if err == nil && found.Suspended {
		return record{}, ErrSuspended
	}
	return found, err
}
