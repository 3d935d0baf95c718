// Package accountapi has the handlers of sessions, accounts and API tokens.
package accountapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/outbox"
	"hubbub/internal/sso"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

// Options are the ways to log in beside a password, and what a page is told about the site.
type Options struct {
	Demo    bool
	Version string
	// CaptchaProvider names the site's hosted captcha, or is "".
	CaptchaProvider string
	SSO             sso.Settings
	// OIDC is nil without a provider.
	OIDC   *sso.OIDC
	Mailer *outbox.Mailer
}

type handlers struct {
	api      *httpx.API
	accounts *account.Service
	email    *account.EmailLogins
	options  Options
}

// New makes the routes and topics of accounts.
func New(api *httpx.API, options Options) httpx.Feature {
	h := handlers{api: api, accounts: api.Accounts, email: account.NewEmailLogins(api.Accounts, options.Mailer), options: options}
	return httpx.Feature{Run: h.email.Run, Routes: []httpx.Route{
		httpx.Get("/session", httpx.Anyone, h.showSession),
		httpx.Post("/guests", httpx.Anyone, h.createGuest),
		httpx.Post("/live-tokens", httpx.Identified, h.createLiveToken),
		httpx.Post("/users", httpx.Anyone, h.signUp),
		httpx.Post("/setup", httpx.Anyone, h.setUp),
		httpx.Post("/sessions", httpx.Anyone, h.logIn),
		httpx.Get("/sso/login", httpx.Anyone, h.beginSSO),
		httpx.Get(callbackPath, httpx.Anyone, h.finishOIDC),
		httpx.Post("/email-codes", httpx.Anyone, h.sendEmailCode),
		h.repeatable(httpx.Delete("/sessions/current", httpx.LoggedIn, h.logOut), h.logOutAgain),
		h.repeatable(httpx.Delete("/sessions", httpx.LoggedIn, h.logOutEverywhere), h.logOutAgain),
		h.repeatable(httpx.Put("/password", httpx.User, h.changePassword), h.changePasswordAgain),
		httpx.Put("/username", httpx.User, h.renameSelf),
		httpx.Post("/password/reset", httpx.Anyone, h.resetPassword),
		httpx.Post("/link-checks", httpx.Anyone, h.checkLink),

		httpx.Get("/accounts", httpx.Operator, h.listAccounts),
		h.repeatable(httpx.Patch("/users/{id}", httpx.Admin, httpx.WithID(h.changeUser)), h.setRoleAgain),
		httpx.Put("/users/{id}/suspension", httpx.Operator, h.setSuspended(true)),
		httpx.Delete("/users/{id}/suspension", httpx.Operator, h.setSuspended(false)),
		httpx.Post("/users/{id}/reset-link", httpx.Admin, httpx.WithID(h.makeResetLink)),
		httpx.Get("/tokens", httpx.Admin, h.listTokens),
		httpx.Post("/tokens", httpx.Admin, h.createToken),
		h.repeatable(httpx.Delete("/tokens/{id}", httpx.Admin, httpx.WithID(h.revokeToken)), h.revokeAgain),
		httpx.Put("/tokens/{id}/confirmation", httpx.Admin, httpx.WithID(h.confirmToken)),
	}, Topics: []httpx.Topic{
		{Pattern: "session", Access: httpx.LoggedIn, Find: h.sessionTopic},
		{Pattern: "accounts", Access: httpx.Operator, Find: func(context.Context, account.Identity, int64) (realtime.Topic, error) {
			return h.accounts.ChangesTopic(), nil
		}},
	}}
}

func (h handlers) listAccounts(c *httpx.Call) error {
	page, err := c.QueryPage(50)
	if err != nil {
		return err
	}
	search := account.Search{Name: c.Query("q"), Role: account.Role(c.Query("role")), External: true, Page: page}
	if c.Query("suspended") != "" {
		suspended, err := c.QueryBool("suspended")
		if err != nil {
			return err
		}
		search.Suspended = &suspended
	}
	users, total, err := h.accounts.Search(c.Ctx, search)
	return c.OK(httpx.Object{"users": users, "total": total}, err)
}

func (h handlers) setSuspended(suspended bool) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		var body struct {
			Reason string `json:"reason"`
		}
		if err := c.DecodeOptional(&body); err != nil {
			return err
		}
		if err := h.accounts.SetSuspended(c.Ctx, c.Request(), id, suspended, c.Who.Role, body.Reason); err != nil {
			return err
		}
		return c.NoContent(h.api.FollowSuspensions(c.Ctx))
	})
}

func (h handlers) makeResetLink(c *httpx.Call, id int64) error {
	token, err := h.accounts.ResetToken(c.Ctx, c.Request(), id)
	return c.Created(httpx.Object{"url": c.BaseURL() + ResetPath(token)}, err)
}

// ResetPath is the page that takes a token for a new password.
func ResetPath(token string) string { return "/reset#" + token }

func (h handlers) createLiveToken(c *httpx.Call) error {
	return c.Created(httpx.Object{"token": h.accounts.LiveToken(c.Who), "seconds": account.LiveTokenLife.Seconds()}, nil)
}

func (h handlers) listTokens(c *httpx.Call) error {
	tokens, err := h.accounts.Tokens(c.Ctx)
	return c.OK(httpx.Object{"tokens": tokens}, err)
}

func (h handlers) createToken(c *httpx.Call) error {
	body := struct {
		Name string       `json:"name"`
		Role account.Role `json:"role"`
		scopeChange
	}{Role: account.Operator}
	if err := c.Decode(&body); err != nil {
		return err
	}
	scope, err := h.changedScope(c.Ctx, account.Scope{}, body.scopeChange)
	if err != nil {
		return err
	}
	return c.Created(h.accounts.CreateToken(c.Ctx, c.Request(), body.Name, body.Role, scope))
}

func (h handlers) revokeToken(c *httpx.Call, id int64) error {
	return c.NoContent(h.accounts.RevokeToken(c.Ctx, c.Request(), id))
}

func (h handlers) confirmToken(c *httpx.Call, id int64) error {
	return c.NoContent(h.accounts.ConfirmToken(c.Ctx, c.Request(), id))
}
