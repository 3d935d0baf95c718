package httpx

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"hubbub/internal/fault"
)

var errCrossOrigin = fault.Forbidden("cross_origin",
	"This request comes from another site. An admin can allow that site with --allowed-origins.")

// origins decides where a request really comes from, and whether that site may send it.
type origins struct {
	publicURL  string
	allowed    []string
	proxies    Proxies
	protection *http.CrossOriginProtection
}

func newOrigins(options Options) (*origins, error) {
	publicURL, ok := parseOrigin(options.PublicURL)
	if !ok && options.PublicURL != "" {
		return nil, fmt.Errorf("--public-url must look like https://vote.example.org, with no path, not %q", options.PublicURL)
	}
	o := &origins{publicURL: publicURL, protection: http.NewCrossOriginProtection()}
	for _, listed := range append(slices.Clone(options.AllowedOrigins), publicURL) {
		if listed == "" {
			continue
		}
		origin, ok := parseOrigin(listed)
		if !ok || o.protection.AddTrustedOrigin(origin) != nil {
			return nil, fmt.Errorf("--allowed-origins takes origins such as https://news.example.org, not %q", listed)
		}
		o.allowed = append(o.allowed, origin)
	}
	var err error
	o.proxies, err = ParseProxies(options.TrustedProxies)
	return o, err
}

// parseOrigin spells an origin as browsers do.
func parseOrigin(text string) (string, bool) {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/")))
	if err != nil || u.Host == "" || strings.Contains(u.Host, "*") || u.String() != u.Scheme+"://"+u.Host {
		return "", false
	}
	defaultPort, ok := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.TrimSuffix(u.String(), defaultPort), ok
}

// check refuses writes from other sites, and lets the allowed ones read the answer.
func (o *origins) check(w http.ResponseWriter, r *http.Request) error {
	if origin := r.Header.Get("Origin"); slices.Contains(o.allowed, origin) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		w.Header().Set("Access-Control-Expose-Headers", "Retry-After, ETag, X-Request-Id, Content-Disposition, Hubbub-Guest, Hubbub-Session")
	}
	if len(o.allowed) > 0 {
		w.Header().Add("Vary", "Origin")
	}
	if o.protection.Check(r) != nil {
		return errCrossOrigin
	}
	return nil
}

// checkLive holds a live connection to the rule for writes, since it carries the cookie's identity.
func (o *origins) checkLive(r *http.Request) error {
	if o.protection.Check(&http.Request{Method: http.MethodPost, Host: r.Host, URL: r.URL, Header: r.Header}) != nil {
		return errCrossOrigin
	}
	return nil
}

// preflightOrRefuse answers a method that the path does not have.
func (o *origins) preflightOrRefuse(c *Call) error {
	header := c.gin.Writer.Header()
	if c.gin.Request.Method != http.MethodOptions {
		return errWrongMethod.Saying("This address takes %s.", header.Get("Allow"))
	}
	header.Set("Access-Control-Allow-Methods", header.Get("Allow"))
	header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, If-None-Match, Hubbub-Guest, Hubbub-Session")
	header.Set("Access-Control-Max-Age", "600")
	return c.NoContent(nil)
}

// BaseURL is the site's address as the request's sender knows it.
func (a *API) BaseURL(r *http.Request) string {
	switch o := a.origins; {
	case o.publicURL != "":
		return o.publicURL
	case r.TLS != nil, r.Header.Get("X-Forwarded-Proto") == "https" && o.proxies.trust(peer(r.RemoteAddr)):
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}
