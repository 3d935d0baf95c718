// Package web serves the browser client: ES modules and style sheets that are embedded in the
// binary, and bundled when the first page is asked for.
package web

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

//go:embed index.html boot.js */*
var embedded embed.FS

// A Site serves the client's assets, and its shell for every other path.
type Site struct {
	// Head gives a page its title, link preview and look.
	Head func(*http.Request, Page) Head
	// CaptchaSources gives what an event's pages must allow for its hosted captcha, or "" if it has none.
	// It is asked for the pages that have a "captcha" in the route table.
	CaptchaSources func(ctx context.Context, kind string, id int64) string
}

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	embeddedClients[languageOf(r)]().serve(w, r, s)
}

var embeddedClients = map[string]func() *client{english: embeddedClient(english), chinese: embeddedClient(chinese)}

func embeddedClient(language string) func() *client {
	return sync.OnceValue(func() *client {
		loaded, err := newClient(embedded, language)
		if err != nil {
			panic("web: the embedded client is broken: " + err.Error())
		}
		return loaded
	})
}

type client struct {
	assets *assets
	routes []route
	shells *shells
	// bootHash lets the content security policy allow the shell's own script, and no other inline.
	bootHash string
}

func newClient(files fs.FS, language string) (*client, error) {
	assets, err := buildAssets(files, language)
	if err != nil {
		return nil, err
	}
	layout, err := readLayout(files, assets)
	if err != nil {
		return nil, err
	}
	routes, err := readRoutes(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", routeTable, err)
	}
	sum := sha256.Sum256([]byte(layout.Boot))
	bootHash := "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	return &client{assets: assets, routes: routes, shells: &shells{layout: layout}, bootHash: bootHash}, nil
}

const noFraming = "; frame-ancestors 'none'"

// policyHost matches the hosts that a policy can name.
var policyHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// contentPolicy allows this site's scripts, styles and connections only. Images may be a
// candidate's linked photo. A page with a hosted captcha also allows its provider's sources.
func (c *client) contentPolicy(r *http.Request, provider string) string {
	connections := "'self'"
	// Safari before 16 does not count a WebSocket as 'self'.
	if policyHost.MatchString(r.Host) {
		connections += " ws://" + r.Host + " wss://" + r.Host
	}
	frames := ""
	if provider != "" {
		provider, frames = " "+provider, "; frame-src "+provider
	}
	return "default-src 'none'; script-src 'self' " + c.bootHash + provider + "; style-src 'self'" + provider +
		"; connect-src " + connections + provider + frames +
		"; worker-src 'self'; img-src 'self' data: blob: http: https:; base-uri 'none'; form-action 'self'"
}

func (c *client) serve(w http.ResponseWriter, r *http.Request, site Site) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Content-Security-Policy", c.contentPolicy(r, "")+noFraming)
	header.Set("Cache-Control", "no-cache")

	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "Pages can only be read. The API is under /api/v1.", http.StatusMethodNotAllowed)
	case strings.HasPrefix(r.URL.Path, assetRoot):
		// Another release's asset is not found, so that no page runs on a mix of two.
		c.serveAsset(w, r, c.assets.prefix, "Cache-Control", "public, max-age=31536000, immutable")
	case strings.HasPrefix(r.URL.Path, sdkRoot):
		c.serveAsset(w, r, "/", "Access-Control-Allow-Origin", "*")
	default:
		c.servePage(w, r, site)
	}
}

// serveAsset finds it by what follows a prefix, and answers with one more header.
func (c *client) serveAsset(w http.ResponseWriter, r *http.Request, prefix, header, value string) {
	asset, found := c.assets.byName[strings.TrimPrefix(r.URL.Path, prefix)]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set(header, value)
	asset.serve(w, r, http.StatusOK)
}

func (c *client) servePage(w http.ResponseWriter, r *http.Request, site Site) {
	path := r.URL.EscapedPath()
	route, page := c.findPage(path)
	wanted, status := shell{Head: site.Head(r, page), Bundle: route.bundle}, http.StatusOK
	if page.Route == "" || route.Feed && wanted.HidesFeed {
		wanted.Bundle, status = "", http.StatusNotFound
	}
	framing := noFraming
	switch {
	case status == http.StatusOK && strings.HasPrefix(path, "/embed/"):
		framing = "" // it only shows, so a hidden frame of it gains nothing
	case status == http.StatusOK && route.InPlace && wanted.Hosts != "":
		framing = "; frame-ancestors " + wanted.Hosts
	default:
		w.Header().Set("X-Frame-Options", "DENY")
	}
	sources := ""
	if route.Captcha != "" {
		id, _ := strconv.ParseInt(page.Params[0], 10, 64) // too many digits name no event
		sources = site.CaptchaSources(r.Context(), route.Captcha, id)
	}
	w.Header().Set("Content-Security-Policy", c.contentPolicy(r, sources)+framing)
	if sources != "" {
		w.Header().Set("Cache-Control", "no-store") // Safari keeps a cached page's policy after a 304
		wanted.Captcha = true
	}
	html, err := c.shells.render(wanted)
	if err != nil {
		http.Error(w, "This page cannot be drawn.", http.StatusInternalServerError)
		return
	}
	w.Header().Add("Vary", "Accept-Language")
	html.serve(w, r, status)
}
