package server

import (
	"errors"
	"strings"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
)

// A repeater answers a request again, after the first has ended the session, token or role that it came
// with. Changed is the user whom the first one changed, if any.
type repeater struct {
	// body, if set, reads the request's body, which the repeat must match.
	body   func(c *call) (password string, err error)
	answer func(c *call, changed account.User, password string) error
}

// repeatable marks a route that can end its caller's own access.
func repeatable(r route, again repeater) route {
	r.again = &again
	return r
}

var (
	logOutAgain = repeater{answer: func(c *call, _ account.User, _ string) error { return c.endSession(nil) }}
	revokeAgain = repeater{answer: func(c *call, _ account.User, _ string) error { return c.noContent(nil) }}

	setRoleAgain = repeater{
		body:   func(c *call) (string, error) { return "", c.decode(new(roleChange)) },
		answer: func(c *call, changed account.User, _ string) error { return c.ok(changed, nil) },
	}
	changePasswordAgain = repeater{
		body: func(c *call) (string, error) {
			change, err := c.readPasswordChange()
			return change.Password, err
		},
		answer: func(c *call, changed account.User, password string) error {
			return c.startSession(c.logInAgain(account.Credentials{Username: changed.Username, Password: password}))
		},
	}
)

// orRepeat answers a caller who was refused for lack of access that this very request took away.
func (c *call) orRepeat(refusal error) (err error) {
	lacksAccess := errors.Is(refusal, account.ErrUnauthenticated) || errors.Is(refusal, errAccountRequired) || errors.Is(refusal, errForbidden)
	if c.route.again == nil || !lacksAccess || !c.keyAs(c.server.accounts.Owner(c.credential())) {
		return refusal
	}
	var password string
	if c.route.again.body != nil {
		if password, err = c.route.again.body(c); err != nil {
			return refusal
		}
	}
	switch changed, repeated, err := c.server.accounts.Repeated(c.ctx); {
	case err != nil:
		return err
	case repeated:
		return c.route.again.answer(c, changed, password)
	default:
		return refusal
	}
}

// credential is the bearer token, or else the session's cookie.
func (c *call) credential() string {
	if scheme, token, _ := strings.Cut(c.gin.GetHeader("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return c.cookie(sessionCookie)
}

// keyAs makes the request's idempotency key an owner's, and reports whether there is one.
func (c *call) keyAs(owner string) bool {
	request, key := c.gin.Request, c.gin.GetHeader("Idempotency-Key")
	if key == "" || owner == "" {
		return false
	}
	c.ctx = ledger.WithRequest(c.ctx, ledger.Request{Key: requestKey(owner, request.Method, request.URL.Path, key), Body: []byte(request.URL.RawQuery)})
	return true
}

func requestKey(owner, method, path, key string) string {
	return strings.Join([]string{owner, method, path, key}, "\x00")
}

// logInAgain answers a repeat by logging in, since its password was never fingerprinted.
func (c *call) logInAgain(credentials account.Credentials) (account.Session, error) {
	session, err := c.checkCredentials(credentials)
	if errors.Is(err, account.ErrWrongPassword) {
		return session, ledger.ErrKeyReused
	}
	return session, err
}

// orRepeatedPassword follows a change of password that may have been made by an earlier try.
func (c *call) orRepeatedPassword(password string, session account.Session, refusal error) (account.Session, error) {
	for _, afterFirstTry := range []error{account.ErrAlreadyRekeyed, account.ErrLinkSpent, account.ErrUnauthenticated} {
		if !errors.Is(refusal, afterFirstTry) {
			continue
		}
		switch changed, repeated, err := c.server.accounts.Repeated(c.ctx); {
		case err != nil:
			return session, err
		case repeated:
			return c.logInAgain(account.Credentials{Username: changed.Username, Password: password})
		}
	}
	return session, refusal
}
