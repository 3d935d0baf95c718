package rush

import (
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/store"
	"hubbub/internal/webhook"
)

// queueEvents hands the history's lines after one to the webhook, in the transaction that made them.
func queueEvents(ctx context.Context, tx *store.Tx, id, after int64) error {
	return outbox.WebhookOf(Partition(id)).Add(ctx, tx, func() ([]outbox.Message, error) {
		ids, err := store.All(ctx, tx, store.Value[int64], `SELECT id FROM rush_events WHERE rush = $1 AND id > $2`, id, after)
		if err != nil {
			return nil, err
		}
		return store.All(ctx, tx, func(row store.Row) (outbox.Message, error) {
			e, err := scanEvent(row)
			return outbox.Message{ID: e.ID, Key: fmt.Sprintf("rush_%d_%d_%d", id, e.ID, e.At), Body: e}, err
		}, selectEvents+` AND e.id = ANY($2)`, id, ids)
	})
}

// Webhook says where a rush's Events are sent, and how that is going. Only operators may see it.
func (s *Service) Webhook(ctx context.Context, id int64) (outbox.Status, error) {
	return outbox.WebhookOf(Partition(id)).Status(ctx, s.db)
}

// SetWebhook sends the events from now on to an address. A change keeps the backlog.
func (s *Service) SetWebhook(ctx context.Context, request ledger.Request, id int64, address string, newSecret bool) (outbox.Status, error) {
	target, err := webhook.ParseURL(address)
	if err != nil {
		return outbox.Status{}, err
	}
	return s.editWebhook(ctx, request, id, kindWebhookSet, func(e *editor) (any, error) {
		// The rest of an address often holds a password or a token.
		return map[string]any{"host": target.Host, "new_secret": newSecret}, outbox.WebhookOf(Partition(id)).Open(ctx, e.Tx, target.String(), newSecret)
	})
}

// RemoveWebhook drops the webhook and its backlog.
func (s *Service) RemoveWebhook(ctx context.Context, request ledger.Request, id int64) error {
	_, err := s.edit(ctx, request, id, kindWebhookRemoved, func(e *editor) (any, error) {
		return struct{}{}, outbox.WebhookOf(Partition(id)).Remove(ctx, e.Tx)
	})
	return err
}

// RetryWebhook ends the wait before the next attempt. No script depends on that, so it needs no entry.
func (s *Service) RetryWebhook(ctx context.Context, id int64) (outbox.Status, error) {
	if err := outbox.WebhookOf(Partition(id)).RetryNow(ctx, s.db); err != nil {
		return outbox.Status{}, err
	}
	return s.Webhook(ctx, id)
}

// SkipEvent gives up on the event that is failing, so that later ones can go.
func (s *Service) SkipEvent(ctx context.Context, request ledger.Request, id, eventID int64) (outbox.Status, error) {
	return s.editWebhook(ctx, request, id, kindEventSkipped, func(e *editor) (any, error) {
		return map[string]int64{"event_id": eventID}, outbox.WebhookOf(Partition(id)).Skip(ctx, e.Tx, eventID)
	})
}

func (s *Service) editWebhook(ctx context.Context, request ledger.Request, id int64, kind string, change func(*editor) (any, error)) (outbox.Status, error) {
	if _, err := s.edit(ctx, request, id, kind, change); err != nil {
		return outbox.Status{}, err
	}
	return s.Webhook(ctx, id)
}

// hintRefresh has the console read the webhook's status again. It is not worth a retry, or the reloading of a finished rush.
func (s *Service) hintRefresh(ctx context.Context, p ledger.Partition) {
	hint := command(ledger.Request{}, p.Number(), refreshHintScript, struct{}{})
	hint.IfRetired = event.ErrNotOpen
	_, _ = s.do(ctx, hint)
}
