package httpx

import (
	"crypto/sha256"
	"strings"

	"hubbub/internal/ledger"
)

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
