package httpx

import (
	"context"

	"hubbub/internal/color"
	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/markdown"
)

// A Feature is all that the server offers of one domain.
type Feature struct {
	Routes []Route
	Topics []Topic
	// Previews describe the feature's pages to chats.
	Previews []PagePreview
	// Run is background work, if any. It returns nil when its context ends.
	Run func(ctx context.Context) error
	// FollowSuspensions, if set, is called after an account is suspended or restored, before the answer.
	FollowSuspensions func(ctx context.Context) error
	// Recount, if set, lists where the domain's stored totals differ from the rows that they count.
	Recount func(ctx context.Context) ([]string, error)
	// Events, if set, is the kind of event that the front page and the console list.
	Events *event.Kind
	// Erasure says how to delete such an event and erase its people, and MemberData what else the domain has of users.
	Erasure    *erasure.Kind
	MemberData *erasure.MemberData
}

// FollowSuspensions tells each feature that an account was suspended or restored.
func (a *API) FollowSuspensions(ctx context.Context) error {
	for _, f := range a.Features {
		if f.FollowSuspensions != nil {
			if err := f.FollowSuspensions(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// Kinds lists the kinds of event among the features that have been added.
func (a *API) Kinds() (kinds []event.Kind) {
	for _, f := range a.Features {
		if f.Events != nil {
			kinds = append(kinds, *f.Events)
		}
	}
	return kinds
}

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
