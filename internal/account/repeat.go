package account

import (
	"context"
	"errors"

	"hubbub/internal/ledger"
)

// ErrAlreadyRekeyed says that another try of this request has just ended the sessions. The caller should
// log in with the new password, since a repeated key alone proves nothing.
var ErrAlreadyRekeyed = errors.New("the request repeats a change of password")

// Owner is the Person to whom a genuine session or API token was given, even if it has ended since.
// It is empty for any other token.
func (s *Service) Owner(token string) string {
	switch c, ok := s.signer.verify(token); {
	case ok && c.purpose == forSession:
		return userRoute(c.id)
	case ok && c.purpose == forAPI:
		return tokenRoute(c.id)
	default:
		return ""
	}
}

// Repeated reports whether the request has already made one of the changes that can end its own
// access, and gives the user whom it changed, if any.
func (s *Service) Repeated(ctx context.Context, request ledger.Request) (changed User, repeated bool, err error) {
	for _, script := range []*ledger.Script{rekeyScript, logoutScript, revokeTokenScript, roleScript} {
		entry, found, err := s.ledger.Earlier(ctx, Partition, request, script)
		if err != nil {
			return User{}, false, err
		}
		if !found {
			continue
		}
		o, err := ledger.Decode[outcome](entry)
		if err == nil && o.UserID != 0 {
			changed, err = s.User(ctx, o.UserID)
		}
		return changed, err == nil, err
	}
	return User{}, false, nil
}
