package httpx

import (
	"encoding/hex"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
)

var networkHash = regexp.MustCompile(`^[0-9a-f]{16}$`)

// Address is a keyed hash of where the call comes from.
func (c *Call) Address() string { return c.api.hashAddress(c.client) }

func (a *API) hashAddress(clientKey string) string {
	sum := a.Limiter.addressKey.Sum(clientKey)
	return hex.EncodeToString(sum[:8])
}

// Network is the address that the call counts against in an event: a keyed hash, as Address is, but
// of a whole IPv6 /56, which is what one home is often given.
func (c *Call) Network() string { return c.api.hashNetwork(c.client) }

func (a *API) hashNetwork(clientKey string) string {
	if len(clientKey) == 16 {
		clientKey = clientKey[:7] + "\x00" + clientKey[8:]
	}
	return a.hashAddress(clientKey)
}

// ParseNetwork reads a Network, or an IP address in one.
func (c *Call) ParseNetwork(text string) (network string, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if address, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return c.api.hashNetwork(clientKey(canonical(address))), true
	}
	return text, networkHash.MatchString(text)
}

// Venue is the call's Network, or "" if that may be a proxy's, and so everybody's.
func (c *Call) Venue() string {
	if c.api.origins.proxies.Obscured(c.gin.Request) {
		return ""
	}
	return c.Network()
}

// Obscured reports whether a request shows signs of a proxy that Client cannot see past.
func (p Proxies) Obscured(r *http.Request) bool {
	if hops := forwardedHops(r); len(hops) > 0 {
		_, unread := p.walk(peer(r.RemoteAddr), hops)
		return unread > 0
	}
	return r.Header.Get("Forwarded") != "" || r.Header.Get("X-Real-Ip") != ""
}
