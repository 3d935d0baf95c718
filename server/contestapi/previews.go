package contestapi

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/internal/event"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

// previews name no count or rank: a chat keeps what it read, also after the results have been hidden.
func (h handlers) previews() []httpx.PagePreview {
	ofContest := eventapi.Preview(contest.Kind, h.contests.Get)
	ofCandidate := func(ctx context.Context, ids []int64) (httpx.Preview, error) {
		preview, err := ofContest.Find(ctx, ids)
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
	return []httpx.PagePreview{ofContest, {Route: "/contests/:id/candidates/:candidate", Find: ofCandidate}}
}
