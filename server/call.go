package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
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

// A call is one request, as a handler sees it.
type call struct {
	server *Server
	gin    *gin.Context
	// ctx carries the request's deadline and, for the ledger, its idempotency key and actor.
	// Reading the body changes it, so read the body first.
	ctx context.Context
	who account.Identity

	route   route
	id      string
	started time.Time
	values  url.Values

	// client is the household that the call comes from. It stays in memory; address may be stored.
	client  string
	cancel  context.CancelFunc
	evicted atomic.Bool
	// largeBody is held for as long as such a body may be in memory.
	largeBody *fair.Share
}

// admit does all that comes before a handler: the origin, the identity, its access and its rate.
func (c *call) admit() (err error) {
	request := c.gin.Request
	if err := c.server.origins.check(c.gin.Writer, request); err != nil {
		return err
	}
	if err := c.parseQuery(); err != nil {
		return err
	}
	if c.who, err = c.identify(); err != nil {
		return err
	}
	if err := c.route.access.check(c.who); err != nil {
		return err
	}
	if c.route.method == http.MethodGet || c.route.method == "" {
		return nil
	}

	if key := request.Header.Get("Idempotency-Key"); len(key) > maxKeyBytes {
		return errBadKey
	} else if key != "" {
		c.ctx = ledger.WithRequest(c.ctx, ledger.Request{
			Key:  requestKey(c.who.Person(), request.Method, request.URL.Path, key),
			Body: []byte(request.URL.RawQuery),
		})
	}
	if c.route.access.role() != "" {
		c.audit()
	}
	return c.limitWrite()
}

func (c *call) parseQuery() (err error) {
	target := c.gin.Request.URL
	text := target.Path
	if target.RawQuery != "" {
		if c.values, err = url.ParseQuery(target.RawQuery); err != nil {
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

// audit puts the call's writes in the audit log. Routes for operators and admins do so already.
func (c *call) audit() {
	request := ledger.RequestFrom(c.ctx)
	request.Actor = c.who.Actor()
	c.ctx = ledger.WithRequest(c.ctx, request)
}

// fingerprint says what a repeat of the request must match. decode and upload use the whole body,
// so a handler whose body has a password or a code calls this afterwards with the rest.
func (c *call) fingerprint(body []byte) {
	if request := ledger.RequestFrom(c.ctx); request.Key != "" {
		sum := sha256.Sum256(body)
		request.Body = append(sum[:], c.gin.Request.URL.RawQuery...)
		c.ctx = ledger.WithRequest(c.ctx, request)
	}
}

// baseURL starts the links that the call hands out.
func (c *call) baseURL() string { return c.server.origins.baseURL(c.gin.Request) }

// address is a keyed hash of where the call comes from.
func (c *call) address() string {
	sum := c.server.limiter.addressKey.Sum(c.client)
	return hex.EncodeToString(sum[:8])
}
