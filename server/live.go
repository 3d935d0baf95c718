package server

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/realtime"
)

var errNoTopic = fault.NotFound("unknown_topic", "There is no topic of this name.")

// A topic is one kind of subscription.
type topic struct {
	// pattern is the topic's name, with {id} in place of any id: "rush:{id}/me".
	pattern string
	// Unless it is anyone, the subscription ends when its identity does.
	access access
	// find's refusals, and those of its Topic's Open, reach the subscriber as error frames.
	find func(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error)
}

func (t topic) match(name string) (id int64, ok bool) {
	prefix, suffix, numbered := strings.Cut(t.pattern, "{id}")
	if !numbered {
		return 0, name == t.pattern
	}
	digits, hasPrefix := strings.CutPrefix(name, prefix)
	digits, hasSuffix := strings.CutSuffix(digits, suffix)
	id, ok = parseID(digits)
	return id, ok && hasPrefix && hasSuffix
}

// live makes the handler of one transport.
func (s *Server) live(serve func(http.ResponseWriter, *http.Request, realtime.Resolver) error) func(*call) error {
	return func(c *call) error {
		if err := s.origins.checkLive(c.gin.Request); err != nil {
			return err
		}
		who, guest := c.who, strings.Clone(c.cookie(guestCookie)) // the connection outlives the call, and should not keep it
		err := serve(c.gin.Writer, c.gin.Request, func(ctx context.Context, name string) (realtime.Topic, error) {
			who := who
			name, asGuest := strings.CutSuffix(name, "?as=guest")
			if asGuest {
				own, _ := s.authenticate(ctx, guest) // without a good cookie it is nobody
				who = own.Beside(who, own)
			}
			found, err := s.findTopic(ctx, who, name)
			return found, asFrameError(err)
		})
		refusal, ok := errors.AsType[*realtime.Error](err)
		switch {
		case !ok:
			return err
		case refusal.Code == realtime.CodeTooManyConnections, refusal.Code == realtime.CodeDraining:
			return fault.Unavailable(refusal.Code, refusal.Message)
		default:
			return fault.Malformed(refusal.Code, refusal.Message)
		}
	}
}

func (s *Server) findTopic(ctx context.Context, who account.Identity, name string) (realtime.Topic, error) {
	for _, f := range s.features {
		for _, t := range f.topics {
			if id, ok := t.match(name); ok {
				return s.openTopic(ctx, t, who, id)
			}
		}
	}
	return realtime.Topic{}, errNoTopic
}

func (s *Server) openTopic(ctx context.Context, t topic, who account.Identity, id int64) (realtime.Topic, error) {
	if err := t.access.check(who); err != nil {
		return realtime.Topic{}, err
	}
	found, err := t.find(ctx, who, id)
	if err != nil {
		return realtime.Topic{}, err
	}
	if t.access != anyone {
		found.Guard = s.accounts.Guard(who, t.access.role())
	}
	open := found.Open
	found.Open = func(ctx context.Context) (realtime.View, error) {
		view, err := open(ctx)
		return view, asFrameError(err)
	}
	return found, nil
}

// asFrameError ends a subscription on a refusal. The hub retries after any other error.
func asFrameError(err error) error {
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.KindUnavailable {
		return &realtime.Error{Code: refusal.Code, Message: refusal.Message}
	}
	return err
}
