// Package site is what makes a site its organiser's: a name, a colour, a logo, a privacy link, and whether it has a feed.
package site

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"hubbub/internal/color"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/media"
	"hubbub/internal/store"
)

const (
	maxNameLength = 60
	maxURLBytes   = 1000
)

// Settings are what an admin chooses. JSON decoded over them changes only the fields that it names.
type Settings struct {
	Name       string      `json:"name"`
	Color      color.Color `json:"color"`
	PrivacyURL string      `json:"privacy_url"`
	Feed       bool        `json:"feed"`
	// EmbedOrigins may frame the pages on which people take part.
	EmbedOrigins Origins `json:"embed_origins"`
}

// A Site is its settings and its logo, all of which are public.
type Site struct {
	Settings
	// Logo is a path on this site, or empty.
	Logo string `json:"logo"`
	// LogoIsPale says that the logo needs a dark ground.
	LogoIsPale bool `json:"logo_is_pale"`
}

// Default is a new site.
var Default = Site{Settings: Settings{Name: "Hubbub", Feed: true}}

const logoPath = "/api/v1/site/logo?v="

func logoURL(id string) string {
	if id == "" {
		return ""
	}
	return logoPath + id
}

func (s Site) logoID() string { return strings.TrimPrefix(s.Logo, logoPath) }

// Read gives the site as it is committed.
func Read(ctx context.Context, q store.Querier) (s Site, err error) {
	var logo string
	err = q.Row(ctx, `SELECT name, color, privacy_url, feed, logo, logo_is_pale, embed_origins FROM site_settings`).
		Scan(&s.Name, &s.Color, &s.PrivacyURL, &s.Feed, &logo, &s.LogoIsPale, &s.EmbedOrigins)
	s.Logo = logoURL(logo)
	return s, err
}

func (s Site) save(ctx context.Context, tx *store.Tx) error {
	return tx.ExecOne(ctx, `UPDATE site_settings SET name = $1, color = $2, privacy_url = $3, feed = $4, logo = $5, logo_is_pale = $6, embed_origins = $7`,
		s.Name, string(s.Color), s.PrivacyURL, s.Feed, s.logoID(), s.LogoIsPale, string(s.EmbedOrigins))
}

func (s *Settings) check() error {
	s.Name, s.PrivacyURL = cmp.Or(strings.TrimSpace(s.Name), Default.Name), strings.TrimSpace(s.PrivacyURL)
	if !event.IsLine(s.Name, maxNameLength) {
		return fault.InvalidField("name", "must be one line of at most %d characters", maxNameLength)
	}
	if s.PrivacyURL != "" && !isWebAddress(s.PrivacyURL) {
		return fault.InvalidField("privacy_url", "must be an address such as https://example.org/privacy, of at most %d characters", maxURLBytes)
	}
	return s.Color.Check()
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && len(text) <= maxURLBytes && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

// LogoImage reads the logo, or gives nil if there is none.
func (s Site) LogoImage(ctx context.Context, q store.Querier) ([]byte, error) {
	if s.Logo == "" {
		return nil, nil
	}
	return media.Get(ctx, q, logoOwner, s.logoID())
}
