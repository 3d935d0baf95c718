package httpx

import (
	"context"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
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
