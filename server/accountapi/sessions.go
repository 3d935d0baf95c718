package accountapi

import (
	"context"
	"errors"
	"time"

	"hubbub/internal/account"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

func (h handlers) sessionTopic(_ context.Context, who account.Identity, _ int64) (realtime.Topic, error) {
	return h.accounts.SessionTopic(who), nil
}

// showSession tells a page who it is, and what it needs to know about the site.
func (h handlers) showSession(c *httpx.Call) error {
	var current *account.User
	if c.Who.IsUser() {
		current = &c.Who.User
	}
	signUpOpen, err := h.accounts.SignUpOpen(c.Ctx)
	return c.OK(httpx.Object{
		"user": current, "guest": c.Who.IsGuest(), "was_guest": c.Who.IsUser() && c.HasGuest(),
		"now":         time.Now().UTC().Truncate(time.Millisecond),
		"signup_open": signUpOpen, "public_url": c.BaseURL(), "demo": h.options.Demo, "version": h.options.Version,
		"logins":           c.Logins(),
		"captcha_provider": h.options.CaptchaProvider,
	}, err)
}

func (h handlers) createGuest(c *httpx.Call) error {
	token := h.accounts.NewGuest(c.Request(), c.Address())
	// A browser keeps the guest that it has, and with it that guest's votes and holds.
	if !c.HasGuest() {
		c.KeepGuest(token)
	}
	return c.Created(httpx.Object{"token": token}, nil)
}

func (h handlers) signUp(c *httpx.Call) error {
	var credentials account.Credentials
	if err := c.Decode(&credentials); err != nil {
		return err
	}
	c.Fingerprint([]byte(credentials.Username))
	if c.Who.Role != account.Admin {
		session, err := h.accounts.Register(c.Ctx, c.Request(), credentials, c.Who.Role)
		return c.StartSession(h.orRepeatedSignUp(c, credentials, session, err))
	}
	// An admin is making an account for someone else, and stays logged in as the admin.
	c.Audit()
	session, err := h.accounts.Register(c.Ctx, c.Request(), credentials, c.Who.Role)
	return c.Created(h.orRepeatedSignUp(c, credentials, session, err))
}

func (h handlers) setUp(c *httpx.Call) error {
	var body struct {
		account.Credentials
		Token string `json:"token"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	c.ScopeKey("link:" + body.Token) // using the link changes who the browser is
	c.Fingerprint([]byte(body.Username))
	session, err := h.accounts.SetUp(c.Ctx, c.Request(), body.Token, body.Credentials)
	return c.StartSession(h.orRepeatedSignUp(c, body.Credentials, session, err))
}

func (h handlers) orRepeatedSignUp(c *httpx.Call, credentials account.Credentials, session account.Session, err error) (account.Session, error) {
	if errors.Is(err, account.ErrAlreadyRegistered) {
		return h.logInAgain(c, credentials)
	}
	return session, err
}

func (h handlers) logIn(c *httpx.Call) error {
	var body struct {
		account.Credentials
		SSOToken *string `json:"sso_token"`
		Email    *string `json:"email"`
		Code     string  `json:"code"`
	}
	switch err := c.Decode(&body); {
	case err != nil:
		return err
	case body.SSOToken != nil:
		return c.StartSession(h.logInByLink(c, *body.SSOToken))
	case body.Email != nil:
		return c.StartSession(h.logInByEmail(c, *body.Email, body.Code))
	default:
		return c.StartSession(h.checkCredentials(c, body.Credentials))
	}
}

func (h handlers) checkCredentials(c *httpx.Call, credentials account.Credentials) (session account.Session, err error) {
	err = c.LimitGuessesAt("password", account.Fold(credentials.Username), func() error {
		session, err = h.accounts.LogIn(c.Ctx, credentials)
		return err
	})
	return session, err
}

func (h handlers) logOut(c *httpx.Call) error {
	return c.EndSession(h.accounts.LogOut(c.Ctx, c.Request(), c.Who))
}

func (h handlers) logOutEverywhere(c *httpx.Call) error {
	return c.EndSession(h.accounts.LogOutEverywhere(c.Ctx, c.Request(), c.Who))
}

type passwordChange struct {
	Current  string `json:"current_password"`
	Password string `json:"password"`
}

func readPasswordChange(c *httpx.Call) (change passwordChange, err error) {
	err = c.Decode(&change)
	c.Fingerprint(nil)
	return change, err
}

func (h handlers) changePassword(c *httpx.Call) error {
	body, err := readPasswordChange(c)
	if err != nil {
		return err
	}
	var session account.Session
	err = c.LimitGuesses("password:"+c.Who.Person(), func() (err error) {
		session, err = h.accounts.ChangePassword(c.Ctx, c.Request(), c.Who, body.Current, body.Password)
		return err
	})
	return h.answerNewPassword(c, body.Password, session, err)
}

func (h handlers) resetPassword(c *httpx.Call) error {
	var body struct {
		Token    string `json:"token"`
		Password string `json:"password"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	c.ScopeKey("link:" + body.Token) // using the link changes who the browser is
	c.Fingerprint(nil)
	session, err := h.accounts.ResetPassword(c.Ctx, c.Request(), body.Token, body.Password)
	return h.answerNewPassword(c, body.Password, session, err)
}

// checkLink takes the secret in a body, so that it reaches no log.
func (h handlers) checkLink(c *httpx.Call) error {
	var body struct {
		Token string `json:"token"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.NoContent(h.accounts.CheckLink(c.Ctx, body.Token))
}
