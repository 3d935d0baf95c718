package web

import (
	"bytes"
	"encoding/json"
	"sync"
)

// A Page is an address as the route table reads it. Its Route is empty if there is no such page.
type Page struct {
	// Route is such as "/contests/:id".
	Route  string
	Params []string
}

// A Head is what a page's HTML says before any script has run. Chats read nothing else.
type Head struct {
	// Site is handed to the client as JSON, so that its first paint has the site's look. It must be comparable.
	Site      any
	SiteName  string
	Icon      string
	HidesFeed bool
	// Hosts are the origins that may frame an event's page, separated by spaces. The HTML repeats them, so that
	// a change gives it a new ETag: a browser may keep the old policy after a 304.
	Hosts string
	// EventColor is empty unless the page belongs to an event that has its own.
	EventColor, ThemeColor string

	// Title is empty for a page that is described as the site is.
	Title, Description string
	// URL and Image are absolute.
	URL, Image    string
	HasLargeImage bool
	Unlisted      bool
}

// SiteJSON is for the template.
func (h Head) SiteJSON() (string, error) {
	encoded, err := json.Marshal(h.Site)
	return string(encoded), err
}

// A shell is all that differs between two pages' HTML.
type shell struct {
	Head
	// Bundle is named so that a browser fetches it beside the core's instead of after it.
	Bundle  string
	Captcha bool
}

const (
	// When this many shells are kept, all are dropped.
	maxKeptShells = 2000
	// Only a made-up address, which the shell repeats, makes one larger than this.
	maxKeptShellBytes = 16 << 10
)

// shells renders and compresses each shell once, however many phones ask for it.
type shells struct {
	layout layout
	mu     sync.Mutex
	kept   map[shell]*resource
}

func (s *shells) render(wanted shell) (*resource, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.kept[wanted]; known != nil {
		return known, nil
	}
	var html bytes.Buffer
	err := s.layout.template.Execute(&html, struct {
		layout
		shell
	}{s.layout, wanted})
	if err != nil {
		return nil, err
	}
	rendered := newResource("text/html; charset=utf-8", html.Bytes())
	if s.kept == nil || len(s.kept) == maxKeptShells {
		s.kept = map[shell]*resource{}
	}
	if html.Len() <= maxKeptShellBytes {
		s.kept[wanted] = rendered
	}
	return rendered, nil
}
