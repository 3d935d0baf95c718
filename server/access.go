package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/fault"
)

// An access says who may use a route or a topic. OpenAPI repeats it as x-access.
type access string

const (
	anyone     access = "anyone"
	identified access = "identified" // a guest, a user or an API token
	person     access = "person"     // a guest or a user
	user       access = "user"
	operator   access = "operator"
	admin      access = "admin"
)

var (
	errForbidden       = fault.Forbidden("forbidden", "You do not have the role that this needs.")
	errAccountRequired = fault.Forbidden("account_required", "Log in with an account to do this.")
)

func (a access) check(who account.Identity) error {
	switch {
	case a == anyone:
		return nil
	case who.Person() == "":
		return account.ErrUnauthenticated
	case a == user && !who.IsUser(), a == person && !who.IsUser() && !who.IsGuest():
		return errAccountRequired
	case !who.Role.Includes(a.role()):
		return errForbidden
	default:
		return nil
	}
}

// role is the least role that the access needs; it is empty where none is.
func (a access) role() account.Role {
	if a == operator || a == admin {
		return account.Role(a)
	}
	return ""
}

// A guest has a cookie of its own, so it is the same guest after logging in and out.
const (
	sessionCookie   = "hubbub_session"
	guestCookie     = "hubbub_guest"
	guestCookieLife = 400 * 24 * time.Hour
)

// identify finds who is asking. A token that is no longer good is the same as none.
// With ?as=guest a browser passes over its session, to reach what it did before logging in.
func (c *call) identify() (account.Identity, error) {
	if header := c.gin.GetHeader("Authorization"); len(header) > 7 && strings.EqualFold(header[:7], "Bearer ") {
		token := strings.TrimSpace(header[7:])
		if c.server.isAdminToken(token) {
			return account.Identity{Role: account.Admin, TokenName: "--admin-token"}, nil
		}
		return c.authenticate(token)
	}
	switch c.query("as") {
	case "":
		return c.identifyBrowser(false)
	case "guest":
		return c.identifyBrowser(true)
	default:
		return account.Identity{}, fault.InvalidField("as", "must be guest, or left out")
	}
}

// identifyBrowser reads both cookies, since what a browser does logged in and logged out counts together.
func (c *call) identifyBrowser(asGuest bool) (account.Identity, error) {
	user, err := c.authenticate(c.cookie(sessionCookie))
	if err != nil {
		return account.Identity{}, err
	}
	guest, err := c.authenticate(c.cookie(guestCookie))
	if err != nil || asGuest || !user.IsUser() {
		return guest.Beside(user, guest), err
	}
	if !guest.IsGuest() {
		token := c.server.accounts.GuestOf(user)
		guest, err = c.authenticate(token)
		if c.route.access == person { // it is taking part, and must be known again after logging out
			c.setCookie(guestCookie, token, guestCookieLife)
		}
	}
	return user.Beside(user, guest), err
}

// hasGuest reports whether the browser is a guest, or was one before it logged in.
func (c *call) hasGuest() bool {
	known, _ := c.authenticate(c.cookie(guestCookie))
	return known.IsGuest()
}

func (c *call) authenticate(token string) (account.Identity, error) {
	return c.server.authenticate(c.ctx, token)
}

func (s *Server) authenticate(ctx context.Context, token string) (account.Identity, error) {
	who, err := s.accounts.Authenticate(ctx, token)
	if errors.Is(err, account.ErrUnauthenticated) {
		return account.Identity{}, nil
	}
	return who, err
}

func (s *Server) isAdminToken(token string) bool {
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.AdminToken))
	return s.config.AdminToken != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

func (c *call) cookie(name string) string {
	cookie, err := c.gin.Request.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie stores a token where scripts cannot read it. A negative life removes it.
func (c *call) setCookie(name, token string, life time.Duration) {
	http.SetCookie(c.gin.Writer, &http.Cookie{
		Name: name, Value: token, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.baseURL(), "https:"),
	})
}
