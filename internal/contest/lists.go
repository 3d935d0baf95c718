package contest

import (
	"context"
	"encoding/json"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// host is the side of the Service that its codes and rosters call.
type host struct{ *Service }

func (host) Admission(ctx context.Context, q store.Querier, id int64) (participant.Admission, event.State, error) {
	c, err := loadContest(ctx, q, id)
	return c.admission(), c.State, err
}

// Edit has no effects to follow. A ballot stays counted whatever becomes of its voter, or else the
// tallies' move would show their choice.
func (h host) Edit(ctx context.Context, request ledger.Request, id int64, kind string, change participant.Change) (json.RawMessage, error) {
	return edit(ctx, h.Service, request, id, kind, func(e *editor) (json.RawMessage, error) {
		outcome, err := change(e.Edit, &participant.Effects{})
		return event.Encode(outcome), err
	})
}

func (host) TookPartSQL(person string) string {
	return `EXISTS (SELECT 1 FROM ballots WHERE voter = ` + person + ` AND contest_id = $2)`
}
