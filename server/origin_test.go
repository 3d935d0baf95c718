package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/server"
)

// serveDirectly calls the handler without a socket, so the request keeps the test's context.
func serveDirectly(ctx context.Context, site *sitetest.Site, method, path string, header http.Header) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(ctx, method, path, nil), httptest.NewRecorder()
	request.Header = header
	site.Server.ServeHTTP(answer, request)
	return answer
}

func TestOtherSitesAreRefusedUnlessAllowed(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), func(c *server.Config) { c.AllowedOrigins = []string{"https://Partner.example:443/"} })
	for origin, want := range map[string]string{
		site.URL: "", "https://partner.example": "", "http://partner.example": "cross_origin", "https://other.example": "cross_origin", "null": "cross_origin",
	} {
		page := site.Nobody.With("Origin", origin)
		answer := page.Post("/guests", nil)
		testkit.Equal(t, "a write from "+origin, answer.Code(), want)
		testkit.Equal(t, "may read the answer", answer.Header.Get("Access-Control-Allow-Origin") == origin, origin == "https://partner.example")
		for _, transport := range client.Transports {
			got := ""
			stream, err := page.Client.Watch(t.Context(), transport, "public", "")
			if refusal, ok := errors.AsType[*client.Error](err); ok {
				got = refusal.Code
			} else {
				testkit.Check(t, err)
				stream.Close()
			}
			testkit.Equal(t, fmt.Sprint(transport, " from ", origin), got, want)
		}
	}
	site.Nobody.With("Sec-Fetch-Site", "same-site").Post("/guests", nil).WantError(http.StatusForbidden, "cross_origin")
	preflight := site.Nobody.With("Origin", "https://partner.example").Do(http.MethodOptions, "/guests", nil).Want(http.StatusNoContent)
	testkit.Equal(t, "allowed methods", preflight.Header.Get("Access-Control-Allow-Methods"), "POST")
}

func TestCookiesAreSecureOnlyUnderHTTPS(t *testing.T) {
	t.Parallel()
	direct := sitetest.Start(t, testkit.BuiltIn(t))
	proxied := direct.Peer(func(c *server.Config) { c.TrustedProxies = []string{"127.0.0.0/8"} })
	public := direct.Peer(func(c *server.Config) { c.PublicURL = "https://vote.example" })
	direct.User("reader")
	for name, test := range map[string]struct {
		caller sitetest.Caller
		secure bool
	}{
		"plain":            {proxied.Nobody, false},
		"claimed https":    {direct.Nobody.With("X-Forwarded-Proto", "https"), false},
		"forwarded https":  {proxied.Nobody.With("X-Forwarded-Proto", "https"), true},
		"https public URL": {public.Nobody, true},
	} {
		answer := test.caller.Post("/sessions", credentials("reader", sitetest.Password))
		cookie := testkit.Must(http.ParseSetCookie(answer.Header.Get("Set-Cookie")))
		testkit.Equal(t, name, fmt.Sprint(cookie.HttpOnly, cookie.SameSite, cookie.Secure), fmt.Sprint(true, http.SameSiteLaxMode, test.secure))
		testkit.Equal(t, "the cookie's user", usernameOf(direct.Nobody.With("Cookie", cookie.Name+"="+cookie.Value)), "reader")
	}
}

func TestForwardedAddressesAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	direct := sitetest.Start(t, testkit.BuiltIn(t))
	proxied := direct.Peer(func(c *server.Config) { c.TrustedProxies = []string{"127.0.0.1", "192.0.2.0/24"} })
	// One key from one address is one guest, so equal tokens show equal addresses.
	from := func(site *sitetest.Site, forwarded string) string {
		return sessionFrom(site.Nobody.WithKey("k").With("X-Forwarded-For", forwarded).Post("/guests", nil)).Token
	}
	testkit.Equal(t, "an untrusted header", from(direct, "198.51.100.1"), from(direct, ""))
	testkit.Equal(t, "a junk header", from(proxied, "junk"), from(direct, ""))
	testkit.Equal(t, "hops before the first untrusted one", from(proxied, "203.0.113.9, 198.51.100.1, 192.0.2.7"), from(proxied, "198.51.100.1"))
	testkit.Equal(t, "one IPv6 network", from(proxied, "2001:db8::1"), from(proxied, "2001:db8::2"))
	testkit.Equal(t, "two clients differ", from(proxied, "198.51.100.1") != from(proxied, "198.51.100.2"), true)
}

func TestOneIdentitysFloodDoesNotRefuseItsNeighbours(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.Real(t))
	flooder, neighbour, peer := site.User("flooder"), site.User("neighbour"), site.Peer()
	nodes, sent := []sitetest.Caller{flooder, flooder.At(peer)}, 0
	testkit.Eventually(t, "the flood is refused", func() bool {
		sent += 50
		codes := testkit.AtOnce(50, func(i int) string { return nodes[i%2].Post("/posts", sitetest.Object{"content": ""}).Code() })
		return strings.Contains(strings.Join(codes, " "), "rate_limited")
	})
	testkit.Equal(t, "the burst was allowed first", sent > 200, true)
	neighbour.Post("/posts", sitetest.Object{"content": "hello"}).Want(http.StatusCreated)
	site.Guest()
}
