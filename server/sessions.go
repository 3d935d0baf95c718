package server

import (
	"context"
	"errors"
	"time"

	"hubbub/internal/account"
	"hubbub/realtime"
)

func (s *Server) sessionTopic(context.Context, account.Identity, int64) (realtime.Topic, error) {
	return s.accounts.SessionTopic(), nil
}

// showSession tells a page who it is, and what it needs to know about the site.
func (s *Server) showSession(c *call) error {
	var current *account.User
	if c.who.IsUser() {
		current = &c.who.User
	}
	signUpOpen, err := s.accounts.SignUpOpen(c.ctx)
	return c.ok(object{
		"user": current, "guest": c.who.IsGuest(), "was_guest": c.who.IsUser() && c.hasGuest(),
		"now":         time.Now().UTC().Truncate(time.Millisecond),
		"signup_open": signUpOpen, "public_url": c.baseURL(), "demo": s.config.Demo, "version": s.config.Version,
	}, err)
}

func (s *Server) createGuest(c *call) error {
	token := s.accounts.NewGuest(c.ctx, c.address())
	// A browser keeps the guest that it has, and with it that guest's votes and holds.
	if !c.hasGuest() {
		c.setCookie(guestCookie, token, guestCookieLife)
	}
	return c.created(object{"token": token}, nil)
}

func (s *Server) signUp(c *call) error {
	var credentials account.Credentials
	if err := c.decode(&credentials); err != nil {
		return err
	}
	c.fingerprint([]byte(credentials.Username))
	if c.who.Role != account.Admin {
		session, err := s.accounts.Register(c.ctx, credentials, c.who.Role)
		return c.startSession(c.orRepeatedSignUp(credentials, session, err))
	}
	// An admin is making an account for someone else, and stays logged in as the admin.
	c.audit()
	session, err := s.accounts.Register(c.ctx, credentials, c.who.Role)
	return c.created(c.orRepeatedSignUp(credentials, session, err))
}

func (s *Server) setUp(c *call) error {
	var body struct {
		account.Credentials
		Token string `json:"token"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	c.keyAs("link:" + body.Token) // using the link changes who the browser is
	c.fingerprint([]byte(body.Username))
	session, err := s.accounts.SetUp(c.ctx, body.Token, body.Credentials)
	return c.startSession(c.orRepeatedSignUp(body.Credentials, session, err))
}

func (c *call) orRepeatedSignUp(credentials account.Credentials, session account.Session, err error) (account.Session, error) {
	if errors.Is(err, account.ErrAlreadyRegistered) {
		return c.logInAgain(credentials)
	}
	return session, err
}

func (s *Server) logIn(c *call) error {
	var credentials account.Credentials
	if err := c.decode(&credentials); err != nil {
		return err
	}
	return c.startSession(c.checkCredentials(credentials))
}

func (c *call) checkCredentials(credentials account.Credentials) (session account.Session, err error) {
	err = c.guessFor("password", account.Fold(credentials.Username), func() error {
		session, err = c.server.accounts.LogIn(c.ctx, credentials)
		return err
	})
	return session, err
}

func (c *call) startSession(session account.Session, err error) error {
	if err == nil {
		c.setCookie(sessionCookie, session.Token, account.SessionLife)
	}
	return c.created(session, err)
}

func (c *call) endSession(err error) error {
	if err == nil {
		c.setCookie(sessionCookie, "", -time.Second)
	}
	return c.noContent(err)
}

func (s *Server) logOut(c *call) error { return c.endSession(s.accounts.LogOut(c.ctx, c.who)) }

func (s *Server) logOutEverywhere(c *call) error {
	return c.endSession(s.accounts.LogOutEverywhere(c.ctx, c.who))
}

type passwordChange struct {
	Current  string `json:"current_password"`
	Password string `json:"password"`
}

func (c *call) readPasswordChange() (change passwordChange, err error) {
	err = c.decode(&change)
	c.fingerprint(nil)
	return change, err
}

func (s *Server) changePassword(c *call) error {
	body, err := c.readPasswordChange()
	if err != nil {
		return err
	}
	var session account.Session
	err = c.guess("password:"+c.who.Person(), func() (err error) {
		session, err = s.accounts.ChangePassword(c.ctx, c.who, body.Current, body.Password)
		return err
	})
	return c.startSession(c.orRepeatedPassword(body.Password, session, err))
}

func (s *Server) resetPassword(c *call) error {
	var body struct {
		Token    string `json:"token"`
		Password string `json:"password"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	c.keyAs("link:" + body.Token) // using the link changes who the browser is
	c.fingerprint(nil)
	session, err := s.accounts.ResetPassword(c.ctx, body.Token, body.Password)
	return c.startSession(c.orRepeatedPassword(body.Password, session, err))
}

// checkLink takes the secret in a body, so that it reaches no log.
func (s *Server) checkLink(c *call) error {
	var body struct {
		Token string `json:"token"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.noContent(s.accounts.CheckLink(c.ctx, body.Token))
}
