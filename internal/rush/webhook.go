package rush

import (
	"context"
	"fmt"
	"time"

	"hubbub/internal/outbox"
	"hubbub/internal/store"
)

// queueEvents hands the history's lines after one to the webhook, in the transaction that made them.
func queueEvents(ctx context.Context, tx *store.Tx, id, after int64) error {
	return outbox.WebhookOf(Partition(id)).Add(ctx, tx, func(int64) ([]outbox.Message, error) {
		ids, err := store.All(ctx, tx, store.Value[int64], `SELECT id FROM rush_events WHERE rush = $1 AND id > $2`, id, after)
		if err != nil {
			return nil, err
		}
		return store.All(ctx, tx, func(row store.Row) (outbox.Message, error) {
			e, err := scanEvent(row)
			return outbox.Message{ID: e.ID, Key: fmt.Sprintf("rush_%d_%d_%d", id, e.ID, e.At), Body: e}, err
		}, selectEvents+` AND e.id = ANY($2) ORDER BY e.id`, id, ids)
	})
}

// announce tells the webhook of an act that is no line of the history, such as "ticket.taken".
func announce(ctx context.Context, tx *store.Tx, id int64, eventType string, at time.Time, fields outbox.Fields) error {
	return outbox.WebhookOf(Partition(id)).Announce(ctx, tx, eventType, at, func() (outbox.Fields, error) { return fields, nil })
}
