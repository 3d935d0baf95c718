package room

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
	r, err := loadRoom(ctx, q, id, event.Operators)
	return r.admission(), r.State, err
}

// Edit has no effects to follow. Posts and likes stay whatever becomes of their people, or else their
// going would show whose they were.
func (h host) Edit(ctx context.Context, request ledger.Request, id int64, kind string, change participant.Change) (json.RawMessage, error) {
	entry, err := h.ledger.Edit(ctx, Partition(id), request, kind, func(e *ledger.Edit) (any, error) { return change(e, &participant.Effects{}) })
	return entry.Data, err
}

// TookPartSQL says who has come in, and not who has posted: a post without a name must not be traced by the list.
// A code names nobody, so it stays used once it has acted. Handed out again, it would show its first holder's posts.
func (host) TookPartSQL(person string) string {
	const part = `'room:' || CAST($2 AS BIGINT)`
	return `(EXISTS (SELECT 1 FROM passes WHERE passes.part = ` + part + ` AND passes.person = ` + person + `)
		OR ` + person + ` LIKE '` + participant.CodePrefix + `%' AND (
			EXISTS (SELECT 1 FROM room_posts WHERE room_posts.room + 0 = $2 AND room_posts.author = ` + person + `)
			OR EXISTS (SELECT 1 FROM likes WHERE likes.part || '' = ` + part + ` AND likes.person = ` + person + `)))`
}
