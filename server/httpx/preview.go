package httpx

import (
	"context"

	"hubbub/internal/color"
	"hubbub/internal/event"
	"hubbub/internal/markdown"
)

// A Preview is what a chat shows of a link to a page. It is the same for everyone, so it holds only what is public.
type Preview struct {
	Title, Description string
	// Image is a path on this site, a link, or empty.
	Image string
	Color color.Color
	// Unlisted asks search engines to pass over the page.
	Unlisted bool
}

// A PagePreview describes a page of the client, and those below it.
type PagePreview struct {
	// Route is spelled as in the client's table: "/contests/:id".
	Route string
	// Find is given the route's ids. After any error, the page is described as the site is.
	Find func(ctx context.Context, ids []int64) (Preview, error)
}

// EventPreview describes a published event of any kind.
func EventPreview(s event.Settings) Preview {
	return Preview{Title: s.Title, Description: markdown.Lead(s.Description), Image: s.Banner.URL(), Color: s.Color, Unlisted: !s.Listed}
}
