package contestapi

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/server/httpx"
)

// previews name no count or rank: a chat keeps what it read, also after the results have been hidden.
func (h handlers) previews() []httpx.PagePreview {
	return []httpx.PagePreview{
		{Route: "/contests/:id", Find: h.previewContest},
		{Route: "/contests/:id/candidates/:candidate", Find: h.previewCandidate},
	}
}

func (h handlers) previewContest(ctx context.Context, ids []int64) (httpx.Preview, error) {
	found, err := h.contests.Get(ctx, ids[0], event.Public)
	return httpx.EventPreview(found.Settings.Settings), err
}

func (h handlers) previewCandidate(ctx context.Context, ids []int64) (httpx.Preview, error) {
	preview, err := h.previewContest(ctx, ids)
	if err != nil {
		return preview, err
	}
	found, err := h.contests.Lookup(ctx, ids[0], event.Public, ids[1:2])
	if err != nil || len(found) == 0 {
		return preview, err
	}
	candidate := found[0]
	preview.Title = fmt.Sprintf("#%d %s · %s", candidate.Number, candidate.Name, preview.Title)
	preview.Description, preview.Image = cmp.Or(candidate.Occupation, preview.Description), cmp.Or(candidate.PhotoURL, preview.Image)
	return preview, nil
}
