package account

import (
	"context"
	"errors"
	"time"

	"hubbub/internal/participant"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// SessionTopic shows nothing. With a Guard, it tells a page when its session ends.
// An operator's has a new snapshot whenever their role or scope changes; the crowd shares one.
func (s *Service) SessionTopic(who Identity) realtime.Topic {
	if who.User.Role.Includes(Operator) {
		return s.emptyTopic(roleRoute(who.User.ID), roleRoute(who.User.ID))
	}
	return s.emptyTopic("session")
}

func (s *Service) emptyTopic(key string, routes ...string) realtime.Topic {
	return realtime.Topic{Partition: string(Partition), Key: key, Open: func(ctx context.Context) (realtime.View, error) {
		return s.ledger.View(ctx, Partition, func(*store.Tx) (realtime.View, error) {
			return realtime.View{Snapshot: struct{}{}, Routes: routes}, nil
		})
	}}
}

func roleRoute(user int64) string { return "role:" + participant.UserID(user) }

// routeManaged is told of what operators see on the pages for people, tokens and the site.
const routeManaged = "managed"

// ChangesTopic sends an empty snapshot whenever a role, a suspension, a token or sign-up changes.
func (s *Service) ChangesTopic() realtime.Topic { return s.emptyTopic(routeManaged, routeManaged) }

// Guard ends a subscription when its identity ends or no longer has a role for its task.
// It is nil for identities that cannot be revoked.
func (s *Service) Guard(who Identity, needs Role) *realtime.Guard {
	if who.claims.id == 0 {
		return nil
	}
	guard := &realtime.Guard{Partition: string(Partition), Route: who.Person()}
	if who.claims.expires != 0 {
		guard.Expires = time.Unix(who.claims.expires, 0)
	}
	guard.Check = func(ctx context.Context) error {
		switch current, err := s.confirm(ctx, who.claims); {
		case errors.Is(err, ErrUnauthenticated):
			return &realtime.Error{Code: ErrUnauthenticated.Code, Message: "This session has ended. Log in again."}
		case err == nil && !current.For(who.task).Role.Includes(needs):
			return &realtime.Error{Code: "forbidden", Message: "You no longer have the role or the duty that this needs."}
		default:
			return err
		}
	}
	return guard
}
