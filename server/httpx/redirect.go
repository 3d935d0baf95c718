package httpx

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

const (
	// loginCookie ties a login at another site to the browser that began it.
	loginCookie     = "hubbub_login"
	loginCookieLife = time.Hour
	maxReturnBytes  = 500
)

// Redirect answers 303.
func (c *Call) Redirect(address string) error {
	c.gin.Header("Location", address)
	c.gin.Header("Referrer-Policy", "no-referrer")
	c.gin.Status(http.StatusSeeOther)
	return nil
}

// OwnPage returns the path and query of one of our pages, or "/" for any other address.
// One that is too long loses its query.
func OwnPage(address string) string {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "/") || u.Host != "" {
		return "/"
	}
	page := url.URL{Path: path.Clean("/" + u.Path), RawQuery: u.Query().Encode()}
	if len(page.String()) > maxReturnBytes {
		page.RawQuery = ""
	}
	if strings.HasPrefix(page.Path, "/api/") || len(page.String()) > maxReturnBytes {
		return "/"
	}
	return page.String()
}

// LoginSecret is what BeginLogin gave the browser, or "".
func (c *Call) LoginSecret() string { return c.cookie(loginCookie) }

// BeginLogin gives the browser a secret. One that it has is kept, so that a login in another tab can still finish.
func (c *Call) BeginLogin() string {
	secret := cmp.Or(c.LoginSecret(), rand.Text())
	c.setCookie(loginCookie, secret, loginCookieLife)
	return secret
}
