package accountapi

import (
	"errors"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
	"hubbub/server/httpx"
)

// repeatable marks a route that can end its caller's own session, token or role, so that a repeat is not
// refused for lacking it. again reads the body, which a repeat must match, and answers as the first request did.
func (h handlers) repeatable(r httpx.Route, again func(c *httpx.Call, denial error) error) httpx.Route {
	r.OnDenied = func(c *httpx.Call, denial error) error {
		if owner := h.accounts.Owner(c.Credential()); owner == "" || !c.ScopeKey(owner) {
			return denial
		}
		return again(c, denial)
	}
	return r
}

func (h handlers) logOutAgain(c *httpx.Call, denial error) error {
	_, err := h.accounts.Repeated(c.Ctx, c.Request(), denial)
	return c.EndSession(err)
}

func (h handlers) revokeAgain(c *httpx.Call, denial error) error {
	_, err := h.accounts.Repeated(c.Ctx, c.Request(), denial)
	return c.NoContent(err)
}

func (h handlers) setRoleAgain(c *httpx.Call, denial error) error {
	if c.Decode(new(userChange)) != nil {
		return denial
	}
	return c.OK(h.accounts.Repeated(c.Ctx, c.Request(), denial))
}

func (h handlers) changePasswordAgain(c *httpx.Call, denial error) error {
	change, err := readPasswordChange(c)
	if err != nil {
		return denial
	}
	return h.setPasswordAgain(c, change.Password, denial)
}

func (h handlers) setPasswordAgain(c *httpx.Call, password string, refusal error) error {
	changed, err := h.accounts.Repeated(c.Ctx, c.Request(), refusal)
	if err != nil {
		return err
	}
	return c.StartSession(h.logInAgain(c, account.Credentials{Username: changed.Username, Password: password}))
}

// logInAgain answers a repeat by logging in, since its password was never fingerprinted.
func (h handlers) logInAgain(c *httpx.Call, credentials account.Credentials) (account.Session, error) {
	session, err := h.checkCredentials(c, credentials)
	if errors.Is(err, account.ErrWrongPassword) {
		return session, ledger.ErrKeyReused
	}
	return session, err
}

// answerNewPassword follows a change of password that may have been made by an earlier try.
func (h handlers) answerNewPassword(c *httpx.Call, password string, session account.Session, err error) error {
	if errors.Is(err, account.ErrAlreadyRekeyed) || errors.Is(err, account.ErrLinkSpent) || errors.Is(err, account.ErrUnauthenticated) {
		return h.setPasswordAgain(c, password, err)
	}
	return c.StartSession(session, err)
}
