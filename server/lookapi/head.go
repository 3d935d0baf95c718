package lookapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"hubbub/internal/color"
	"hubbub/server/httpx"
	"hubbub/web"
)

const (
	// A page waits this long for its preview, and then goes out with the site's.
	defaultPreviewTimeout = time.Second
	// maxPreviewReads leaves the stores to the API, however many pages are asked for at once.
	maxPreviewReads = 4
	// In characters. No chat shows more.
	maxTitle, maxDescription = 200, 200
)

// Head gives a page's HTML its title, colour and link preview. It never fails: a page opens while the stores are down.
func (l *Look) Head(r *http.Request, page web.Page) web.Head {
	site, preview, base := l.site.Current(), l.preview(r.Context(), page), l.api.BaseURL(r)
	image := cmp.Or(preview.Image, site.Logo)
	if strings.HasPrefix(image, "/") {
		image = base + image
	}
	address := base + "/"
	if page.Route != "" { // all that is not found shares one answer
		address = base + r.URL.EscapedPath()
	}
	return web.Head{
		Site: site, SiteName: site.Name, Icon: site.Logo, HidesFeed: !site.Feed,
		Hosts:      string(site.EmbedOrigins.With(l.api.AllowedOrigins...)),
		EventColor: string(preview.Color), ThemeColor: string(cmp.Or(preview.Color, site.Color, color.Default)),
		Title: excerpt(preview.Title, maxTitle), Description: excerpt(preview.Description, maxDescription),
		URL: address, Image: image, HasLargeImage: preview.Image != "", Unlisted: preview.Unlisted,
	}
}

func (l *Look) preview(ctx context.Context, page web.Page) httpx.Preview {
	source := l.previewOf(strings.TrimPrefix(page.Route, "/embed"))
	if source.Find == nil {
		return httpx.Preview{}
	}
	ids := make([]int64, len(page.Params))
	for i, param := range page.Params {
		var ok bool
		if ids[i], ok = httpx.ParseID(param); !ok {
			return httpx.Preview{}
		}
	}
	found, err := shareRead(ctx, l, fmt.Sprint(source.Route, ids), l.previewTimeout, func(ctx context.Context) (httpx.Preview, error) {
		if err := l.previewSlots.Acquire(ctx, 1); err != nil {
			return httpx.Preview{}, err
		}
		defer l.previewSlots.Release(1)
		return source.Find(ctx, ids)
	})
	if err != nil {
		return httpx.Preview{}
	}
	return found
}

// previewOf finds the preview of a route, or else of the nearest one above it.
func (l *Look) previewOf(route string) (nearest httpx.PagePreview) {
	for _, f := range l.api.Features {
		for _, p := range f.Previews {
			if strings.HasPrefix(route+"/", p.Route+"/") && len(p.Route) > len(nearest.Route) {
				nearest = p
			}
		}
	}
	return nearest
}

// excerpt makes one line of a text, and cuts it between two characters.
func excerpt(text string, limit int) string {
	line := strings.Join(strings.Fields(text), " ")
	characters := graphemes.FromString(line)
	for count := 0; characters.Next(); count++ {
		if count == limit {
			return line[:characters.Start()] + "…"
		}
	}
	return line
}
