package httpx

import (
	"context"
	"crypto/sha256"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"hubbub/internal/account"
	"hubbub/internal/fair"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

var (
	errBadURL = fault.Malformed("malformed_url", "The address must be valid UTF-8, properly escaped, with no NUL.")
	errBadKey = fault.Malformed("malformed_idempotency_key", "An Idempotency-Key has at most 255 bytes.")
)

// A Call is one request, as a handler sees it.
type Call struct {
	// Ctx carries the request's deadline.
	Ctx context.Context
	Who account.Identity
	// Values are the query's parameters, as text that SQL can hold.
	Values url.Values

	api     *API
	gin     *gin.Context
	request ledger.Request
	route   Route
	id      string
	started time.Time

	// client is the key of the address that the call comes from. It stays in memory; Address may be stored.
	client  string
	cancel  context.CancelFunc
	evicted atomic.Bool
	// largeBody is held for as long as such a body may be in memory.
	slot      *fair.Share
	largeBody *fair.Share
	// captchaFailure is why the call's hosted captcha could not be checked.
	captchaFailure error
}

// admit does all that comes before a handler: the origin, the identity, its access and its rate.
func (c *Call) admit() (err error) {
	request := c.gin.Request
	if err := c.api.origins.check(c.gin.Writer, request); err != nil {
		return err
	}
	if err := c.parseQuery(); err != nil {
		return err
	}
	if c.Who, err = c.identify(); err != nil {
		return err
	}
	if c.Who.Scope.IsLimited() {
		c.Who = c.Who.For(c.api.taskOf(c.route.Method, c.route.Path, c.Param("id"), c.Query))
	}
	if err := c.route.Access.check(c.Who); err != nil {
		return err
	}
	if c.route.Method == http.MethodGet || c.route.Method == "" {
		return nil
	}

	if len(request.Header.Get("Idempotency-Key")) > maxKeyBytes {
		return errBadKey
	}
	c.ScopeKey(c.Who.Person())
	if c.route.Access.role() != "" {
		c.Audit()
	}
	return c.LimitAsWrite()
}

func (c *Call) parseQuery() (err error) {
	target := c.gin.Request.URL
	text := target.Path
	if target.RawQuery != "" {
		if c.Values, err = url.ParseQuery(target.RawQuery); err != nil {
			return errBadURL
		}
		unescaped, _ := url.QueryUnescape(target.RawQuery)
		text += "?" + unescaped
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return errBadURL
	}
	return nil
}

// BaseURL starts the links that the call hands out.
func (c *Call) BaseURL() string { return c.api.BaseURL(c.gin.Request) }

// Request is what the ledger needs to write for this call: its actor, idempotency key and fingerprint.
// Reading the body sets the fingerprint, so read the body first.
func (c *Call) Request() ledger.Request { return c.request }

// ScopeKey makes the request's idempotency key an owner's, and reports whether there is one.
// At first it is the caller's.
func (c *Call) ScopeKey(owner string) bool {
	request, key := c.gin.Request, c.gin.GetHeader("Idempotency-Key")
	if key != "" {
		c.request = ledger.Request{
			Key:  strings.Join([]string{owner, request.Method, request.URL.Path, key}, "\x00"),
			Body: []byte(request.URL.RawQuery),
		}
	}
	return key != ""
}

// Audit puts the call's writes in the audit log. Routes for operators and admins do so already.
func (c *Call) Audit() {
	c.request.Actor = c.Who.Actor()
}

// Fingerprint says what a repeat of the request must match. Decode and Upload use the whole body,
// so a handler whose body has a password or a code calls this afterwards with the rest.
func (c *Call) Fingerprint(body []byte) {
	if c.request.Key != "" {
		sum := sha256.Sum256(body)
		c.request.Body = append(sum[:], c.gin.Request.URL.RawQuery...)
	}
}

// FingerprintSecret is Fingerprint for a body that must match in full, secrets included.
// The hash is keyed by the site's secret of this name.
func (c *Call) FingerprintSecret(name string, body []byte) {
	c.Fingerprint(append(c.api.Ledger.Store().Secret(name), body...))
}
