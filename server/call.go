package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const (
	maxPerPage = 1000
	maxPage    = 1_000_000
	// Lua keeps fourteen digits of a number.
	maxID = 1e13
)

var (
	errBadURL  = fault.Malformed("malformed_url", "The address must be valid UTF-8, properly escaped, with no NUL.")
	errBadKey  = fault.Malformed("malformed_idempotency_key", "An Idempotency-Key has at most 255 bytes.")
	errUnknown = fault.NotFound("not_found", "There is nothing with this id.")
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
			Key:  strings.Join([]string{c.who.Person(), request.Method, request.URL.Path, key}, "\x00"),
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

// pathID reads an id from the path. Anything else there names nothing.
func (c *call) pathID(name string) (int64, error) {
	id, ok := parseID(c.gin.Param(name))
	if !ok {
		return 0, errUnknown
	}
	return id, nil
}

// parseID takes only an id's one spelling, so that a request or topic has one name.
func parseID(text string) (int64, bool) {
	id, err := strconv.ParseInt(text, 10, 64)
	return id, err == nil && id > 0 && id < maxID && text[0] > '0'
}

// withID makes a handler of one that takes the path's {id}.
func withID(handle func(c *call, id int64) error) func(*call) error {
	return func(c *call) error {
		id, err := c.pathID("id")
		if err != nil {
			return err
		}
		return handle(c, id)
	}
}

// query reads a parameter, which is known to be text that SQL can hold.
func (c *call) query(name string) string { return c.values.Get(name) }

// number reads a whole number within bounds, or gives the fallback if the parameter is absent.
func (c *call) number(name string, fallback, least, most int64) (int64, error) {
	if c.query(name) == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(c.query(name), 10, 64)
	if err != nil || n < least || n > most {
		return 0, fault.InvalidField(name, "must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

// flag reads a parameter that is false when absent.
func (c *call) flag(name string) (bool, error) {
	if !c.values.Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(c.query(name))
	if err != nil {
		return false, fault.InvalidField(name, "must be true or false")
	}
	return on, nil
}

// page reads the page and per_page parameters.
func (c *call) page(defaultPerPage int) (offset, limit int, err error) {
	page, err := c.number("page", 1, 1, maxPage)
	if err != nil {
		return 0, 0, err
	}
	perPage, err := c.number("per_page", int64(defaultPerPage), 1, maxPerPage)
	return int((page - 1) * perPage), int(perPage), err
}

// baseURL starts the links that the call hands out.
func (c *call) baseURL() string { return c.server.origins.baseURL(c.gin.Request) }

// address is a keyed hash of where the call comes from. An IPv6 household has a whole /64.
func (c *call) address() string {
	address := c.server.origins.client(c.gin.Request)
	if address.Is6() {
		network, _ := address.Prefix(64)
		address = network.Addr()
	}
	sum := c.server.limiter.addressKey.Sum(string(address.AsSlice()))
	return hex.EncodeToString(sum[:8])
}
