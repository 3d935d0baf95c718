package httpx

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/realtime"
)

var errNoTopic = fault.NotFound("unknown_topic", "There is no topic of this name.")

// A Topic is one kind of subscription.
type Topic struct {
	// Pattern is the topic's name, with {id} in place of any id: "rush:{id}/me".
	Pattern string
	// Unless it is Anyone, the subscription ends when its identity does.
	Access Access
	// Find's refusals, and those of its Topic's Open, reach the subscriber as error frames.
	Find func(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error)
}

func (t Topic) match(name string) (id int64, ok bool) {
	prefix, suffix, numbered := strings.Cut(t.Pattern, "{id}")
	if !numbered {
		return 0, name == t.Pattern
	}
	digits, hasPrefix := strings.CutPrefix(name, prefix)
	digits, hasSuffix := strings.CutSuffix(digits, suffix)
	id, ok = ParseID(digits)
	return id, ok && hasPrefix && hasSuffix
}

// Live makes the handler of one transport.
func (a *API) Live(serve func(http.ResponseWriter, *http.Request, realtime.Resolver) error) Handler {
	return func(c *Call) error {
		if err := a.origins.checkLive(c.gin.Request); err != nil {
			return err
		}
		who, guest, err := c.identifyLive()
		if err != nil {
			return err
		}
		defer c.becomeStream()()
		err = serve(c.gin.Writer, c.gin.Request, a.resolver(who.Pack(), guest.Pack()))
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

// resolver finds topics for a connection's identity, or for its browser's guest.
func (a *API) resolver(identity, browser account.Packed) realtime.Resolver {
	return func(ctx context.Context, name string) (realtime.Topic, error) {
		who, guest := identity.Unpack(), browser.Unpack()
		name, asGuest := strings.CutSuffix(name, "?as=guest")
		if asGuest {
			who = guest.Beside(who, guest)
		}
		found, err := a.findTopic(ctx, who, name)
		return found, asFrameError(err)
	}
}

// identifyLive finds who is connecting, and their browser's guest. The connection outlives the call, and
// should not keep its headers.
func (c *Call) identifyLive() (who, guest account.Identity, err error) {
	if token := c.Query("token"); token != "" {
		return c.api.Accounts.AuthenticateLive(c.Ctx, strings.Clone(token))
	}
	guest, _ = c.authenticate(strings.Clone(c.cookie(guestCookie))) // without a good cookie it is nobody
	return c.Who, guest, nil
}

func (a *API) findTopic(ctx context.Context, who account.Identity, name string) (realtime.Topic, error) {
	for _, f := range a.Features {
		for _, t := range f.Topics {
			if id, ok := t.match(name); ok {
				return a.openTopic(ctx, t, who, id)
			}
		}
	}
	return realtime.Topic{}, errNoTopic
}

func (a *API) openTopic(ctx context.Context, t Topic, who account.Identity, id int64) (realtime.Topic, error) {
	who, err := a.Accounts.Afresh(ctx, who)
	if errors.Is(err, account.ErrUnauthenticated) {
		who = account.Identity{}
	} else if err != nil {
		return realtime.Topic{}, err
	}
	if who.IsOperator() || who.Scope.IsLimited() {
		who = who.For(a.taskOf("TOPIC", t.Pattern, strconv.FormatInt(id, 10), url.Values{}.Get))
	}
	if err := t.Access.check(who); err != nil {
		return realtime.Topic{}, err
	}
	found, err := t.Find(ctx, who, id)
	if err != nil {
		return realtime.Topic{}, err
	}
	if t.Access != Anyone {
		found.Guard = a.Accounts.Guard(who, t.Access.role())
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
