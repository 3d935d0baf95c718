// Package lookapi has the handlers of how the site and its events present themselves: settings, logo, banners,
// and what a page's HTML tells a chat.
package lookapi

import (
	"cmp"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"hubbub/internal/event"
	"hubbub/internal/feed"
	"hubbub/internal/site"
	"hubbub/server/httpx"
)

// A Look is the state of these handlers on one node.
type Look struct {
	api  *httpx.API
	site *site.Service

	// A crowd that asks for one image or preview shares one read of it.
	reads          singleflight.Group
	previewSlots   *semaphore.Weighted
	previewTimeout time.Duration
}

// New reads the site's settings. A zero previewTimeout selects the default.
func New(api *httpx.API, previewTimeout time.Duration) *Look {
	return &Look{
		api: api, site: site.New(api.Ledger, feed.Partition),
		previewSlots: semaphore.NewWeighted(maxPreviewReads), previewTimeout: cmp.Or(previewTimeout, defaultPreviewTimeout),
	}
}

// Feature makes the routes of the site's look.
func (l *Look) Feature() httpx.Feature {
	return httpx.Feature{
		Routes: []httpx.Route{
			httpx.Get("/site", httpx.Anyone, func(c *httpx.Call) error { return l.answer(c)(l.site.Read(c.Ctx)) }),
			httpx.Patch("/site", httpx.Admin, l.change),
			httpx.Get("/site/logo", httpx.Anyone, l.showLogo),
			httpx.Slow(httpx.Put("/site/logo", httpx.Admin, l.setLogo)),
			httpx.Delete("/site/logo", httpx.Admin, func(c *httpx.Call) error { return l.answer(c)(l.site.RemoveLogo(c.Ctx, c.Request())) }),
			httpx.Get("/banners/{banner}", httpx.Anyone, l.showBanner),
			httpx.Post("/description-previews", httpx.Operator, previewDescription),
		},
		Run: l.site.Run,
	}
}

// answer makes the function that answers with the site, and with the one setting that accounts keep.
func (l *Look) answer(c *httpx.Call) func(site.Site, error) error {
	return func(s site.Site, err error) error {
		if err != nil {
			return err
		}
		open, err := l.api.Accounts.SignUpOpen(c.Ctx)
		return c.OK(struct {
			site.Site
			SignUpOpen bool `json:"signup_open"`
		}{s, open}, err)
	}
}

type siteChange struct {
	*site.Settings
	SignUpOpen *bool `json:"signup_open"`
}

func (l *Look) change(c *httpx.Call) error {
	body, err := c.JSONBody()
	if err != nil {
		return err
	}
	asked := siteChange{Settings: &site.Settings{}}
	if err := httpx.DecodeJSON(body, &asked); err != nil {
		return err
	}
	changed, err := l.site.Update(c.Ctx, c.Request(), func(s *site.Settings) error { return httpx.DecodeJSON(body, &siteChange{Settings: s}) })
	if err == nil && asked.SignUpOpen != nil {
		err = l.api.Accounts.SetSignUpOpen(c.Ctx, c.Request(), *asked.SignUpOpen)
	}
	return l.answer(c)(changed, err)
}

func (l *Look) setLogo(c *httpx.Call) error {
	image, err := c.Image()
	if err != nil {
		return err
	}
	return l.answer(c)(l.site.SetLogo(c.Ctx, c.Request(), image))
}

func previewDescription(c *httpx.Call) error {
	var body struct {
		Description string `json:"description"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	look := event.Look{Description: body.Description}
	err := look.Check()
	return c.OK(httpx.Object{"description_html": look.DescriptionHTML}, err)
}
