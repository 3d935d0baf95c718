package account

import (
	"context"
	"errors"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

// ErrAlreadyRekeyed says that another try of this request has just ended the sessions. The caller should
// log in with the new password, since a repeated key alone proves nothing.
var ErrAlreadyRekeyed = errors.New("the request repeats a change of password")

// Owner is the Person to whom a genuine session or API token was given, even if it has ended since.
// It is empty for any other token.
func (s *Service) Owner(token string) string {
	switch c, ok := s.signer.verify(token); {
	case ok && c.purpose == forSession:
		return participant.UserID(c.id)
	case ok && c.purpose == forAPI:
		return tokenRoute(c.id)
	default:
		return ""
	}
}

// Repeated gives back a request's refusal, unless the request has already made one of the changes that can
// end its own access. Then it gives the user whom it changed, if any.
func (s *Service) Repeated(ctx context.Context, request ledger.Request, refusal error) (User, error) {
	for _, script := range []*ledger.Script{rekeyScript, logoutScript, revokeTokenScript, roleScript} {
		entry, found, err := s.ledger.Earlier(ctx, Partition, request, script)
		if err == nil && !found {
			continue
		}
		o, err := event.Result[outcome](entry, err)
		if err != nil || o.UserID == 0 {
			return User{}, err
		}
		return s.User(ctx, o.UserID)
	}
	return User{}, refusal
}
