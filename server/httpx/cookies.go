package httpx

import (
	"net/http"
	"strings"
	"time"

	"hubbub/internal/account"
)

// A guest has a cookie of its own, so it is the same guest after logging in and out.
const (
	sessionCookie   = "hubbub_session"
	guestCookie     = "hubbub_guest"
	guestCookieLife = 400 * 24 * time.Hour
)

// cookieHeaders stand in for the cookies, in both directions, on another site's pages and in its frames.
var cookieHeaders = map[string]string{sessionCookie: "Hubbub-Session", guestCookie: "Hubbub-Guest"}

// cookie prefers the real one, so that a browser is one guest wherever its cookies do travel.
func (c *Call) cookie(name string) string {
	cookie, err := c.gin.Request.Cookie(name)
	if err != nil {
		return c.gin.GetHeader(cookieHeaders[name])
	}
	return cookie.Value
}

// setCookie has the browser keep a token. A negative life removes it.
func (c *Call) setCookie(name, token string, life time.Duration) {
	if header, ok := cookieHeaders[name]; ok {
		c.gin.Writer.Header().Set(header, token)
	}
	http.SetCookie(c.gin.Writer, &http.Cookie{
		Name: name, Value: token, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.BaseURL(), "https:"),
	})
}

// Credential is the bearer token, or else the session's cookie.
func (c *Call) Credential() string {
	if token, isBearer := c.bearer(); isBearer {
		return token
	}
	return c.cookie(sessionCookie)
}

// StartSession answers 201 with a session, and gives a browser its cookie.
func (c *Call) StartSession(session account.Session, err error) error {
	if err == nil {
		c.KeepSession(session)
	}
	return c.Created(session, err)
}

// EndSession answers 204, and removes the cookie.
func (c *Call) EndSession(err error) error {
	if err == nil {
		c.setCookie(sessionCookie, "", -time.Second)
	}
	return c.NoContent(err)
}

// KeepSession gives the browser a session's cookie.
func (c *Call) KeepSession(session account.Session) {
	c.setCookie(sessionCookie, session.Token, account.SessionLife)
}

// KeepGuest makes the browser the guest that has this token.
func (c *Call) KeepGuest(token string) { c.setCookie(guestCookie, token, guestCookieLife) }
