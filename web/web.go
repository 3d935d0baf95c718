// Package web serves the browser client: plain ES modules and style sheets, embedded in the binary.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

//go:embed index.html */*
var embedded embed.FS

// Scripts, styles and connections are this site's only. Images may be a candidate's linked photo.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"worker-src 'self'; img-src 'self' data: blob: http: https:; base-uri 'none'; form-action 'self'"

// Handler serves the client's assets, and its shell for every other path.
func Handler() http.Handler { return embeddedClient() }

var embeddedClient = sync.OnceValue(func() *client {
	loaded, err := newClient(embedded)
	if err != nil {
		panic("web: the embedded client is broken: " + err.Error())
	}
	return loaded
})

type client struct {
	assets *assets
	pages  *pages
}

func newClient(files fs.FS) (*client, error) {
	assets, err := readAssets(files)
	if err != nil {
		return nil, err
	}
	pages, err := readPages(files, assets)
	return &client{assets: assets, pages: pages}, err
}

func (c *client) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-cache")

	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "Pages can only be read. The API is under /api/v1.", http.StatusMethodNotAllowed)
	case strings.HasPrefix(r.URL.Path, assetRoot):
		c.serveAsset(w, r)
	default:
		c.servePage(w, r)
	}
}

func (c *client) serveAsset(w http.ResponseWriter, r *http.Request) {
	// Another release's asset is not found, so that no page runs on a mix of two.
	asset, found := c.assets.byName[strings.TrimPrefix(r.URL.Path, c.assets.prefix)]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	asset.serve(w, r, http.StatusOK)
}

func (c *client) servePage(w http.ResponseWriter, r *http.Request) {
	path := r.URL.EscapedPath()
	shell, status := c.pages.find(path)
	if status == http.StatusOK && strings.HasPrefix(path, "/embed/") {
		w.Header().Set("Content-Security-Policy", contentPolicy)
	} else {
		w.Header().Set("X-Frame-Options", "DENY")
	}
	shell.serve(w, r, status)
}
