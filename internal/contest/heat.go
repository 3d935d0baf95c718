package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const maxLinkedFinals = 20

var errFinalSubmissions = fault.InvalidField("submissions", "cannot be taken by a final, whose candidates come from its heat")

// A FinalLink leads from a heat to one of its finals.
type FinalLink struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
}

// finalsOf lists a heat's published finals, newest first. A listed heat does not give away an unlisted
// final, such as a jury's. An unlisted one does, since only those who were invited can read it.
func finalsOf(ctx context.Context, tx *store.Tx, heat Contest) ([]FinalLink, error) {
	return store.All(ctx, tx, func(row store.Row) (link FinalLink, err error) {
		err = row.Scan(&link.ID, &link.Title)
		return link, err
	}, `SELECT id, title FROM contests WHERE final_of = $1 AND final_of <> 0 AND state <> 'draft' AND (listed OR NOT $2)
		ORDER BY id DESC LIMIT $3`, heat.ID, heat.Listed, maxLinkedFinals)
}

// showInHeat gives those who watch a final's heat a new snapshot, and with it the link. Should that fail, the
// final's own change stands, and their next snapshot has it.
func (s *Service) showInHeat(ctx context.Context, final Contest) {
	if final.FinalOf == 0 || final.State == event.Draft {
		return
	}
	_, _ = edit(context.WithoutCancel(ctx), s, ledger.Request{}, final.FinalOf, "finals_changed", func(e *editor) (FinalLink, error) {
		e.keepVersion()
		return FinalLink{ID: final.ID, Title: final.Title}, nil
	})
}

// HeatOf implements participant.HeatHost.
func (h host) HeatOf(ctx context.Context, id int64) (int64, error) {
	c, err := h.Get(ctx, id, event.Operators)
	return c.FinalOf, err
}
