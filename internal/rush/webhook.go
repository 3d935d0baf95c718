package rush

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/store"
	"hubbub/internal/webhook"
)

// A Webhook is where a rush's Events are sent, and how that is going. Only operators may see it.
type Webhook struct {
	URL         string           `json:"url"`
	Secret      string           `json:"secret"`
	Pending     int64            `json:"pending"`
	DeliveredAt event.Time       `json:"delivered_at"`
	Failure     *DeliveryFailure `json:"failure"`
}

// A DeliveryFailure holds back all later events until it is mended or skipped.
type DeliveryFailure struct {
	EventID  int64      `json:"event_id"`
	Attempts int        `json:"attempts"`
	Error    string     `json:"error"`
	At       event.Time `json:"at"`
	RetryAt  event.Time `json:"retry_at"`
}

// The events that a row of rush_webhooks has yet to deliver, and the id of the first.
const (
	undelivered = ` FROM rush_events e WHERE e.rush = rush_webhooks.rush AND e.id > rush_webhooks.delivered)`
	nextEvent   = `(SELECT min(e.id)` + undelivered
)

// Webhook reads a rush's webhook.
func (s *Service) Webhook(ctx context.Context, id int64) (Webhook, error) {
	var w Webhook
	var f DeliveryFailure
	err := s.db.Row(ctx, `SELECT url, secret, (SELECT count(*)`+undelivered+`, delivered_at, coalesce(`+nextEvent+`, 0),
		attempts, error, failed_at, greatest(retry_at, failed_at) FROM rush_webhooks WHERE rush = $1`, id).
		Scan(&w.URL, &w.Secret, &w.Pending, &w.DeliveredAt, &f.EventID, &f.Attempts, &f.Error, &f.At, &f.RetryAt)
	if f.Attempts > 0 {
		w.Failure = &f
	}
	return w, store.OrMissing(err, ErrNoWebhook)
}

// SetWebhook sends the events from now on to an address. A change keeps the backlog.
func (s *Service) SetWebhook(ctx context.Context, id int64, address string, newSecret bool) (Webhook, error) {
	target, err := webhook.ParseURL(address)
	if err != nil {
		return Webhook{}, err
	}
	_, err = s.amend(ctx, id, "webhook_set", func(tx *store.Tx, r stored) (any, error) {
		_, err := tx.Exec(ctx, `INSERT INTO rush_webhooks (rush, url, secret, delivered) VALUES ($1, $2, $3, $4)
			ON CONFLICT (rush) DO UPDATE SET url = excluded.url, retry_at = 0,
				secret = CASE WHEN $5 THEN excluded.secret ELSE rush_webhooks.secret END`,
			id, target.String(), webhook.NewSecret(), r.lastEvent, newSecret)
		// The rest of an address often holds a password or a token.
		return map[string]any{"host": target.Host, "new_secret": newSecret}, err
	})
	if err != nil {
		return Webhook{}, err
	}
	return s.Webhook(ctx, id)
}

// RemoveWebhook drops the webhook and its backlog.
func (s *Service) RemoveWebhook(ctx context.Context, id int64) error {
	_, err := s.amend(ctx, id, "webhook_removed", func(tx *store.Tx, _ stored) (any, error) {
		_, err := tx.Exec(ctx, `DELETE FROM rush_webhooks WHERE rush = $1`, id)
		return struct{}{}, err
	})
	return err
}

// RetryWebhook ends the wait before the next attempt. No script depends on that, so it needs no entry.
func (s *Service) RetryWebhook(ctx context.Context, id int64) (Webhook, error) {
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE rush_webhooks SET retry_at = 0 WHERE rush = $1`, id)
		return err
	})
	if err != nil {
		return Webhook{}, err
	}
	return s.Webhook(ctx, id)
}

// SkipEvent gives up on the event that is failing, so that later ones can go.
func (s *Service) SkipEvent(ctx context.Context, id, event int64) (Webhook, error) {
	_, err := s.amend(ctx, id, "webhook_event_skipped", func(tx *store.Tx, _ stored) (any, error) {
		skipped, err := tx.Exec(ctx, `UPDATE rush_webhooks SET delivered = $2, attempts = 0, retry_at = 0
			WHERE rush = $1 AND `+nextEvent+` = $2 AND attempts > 0`, id, event)
		if err != nil || skipped == 0 {
			return nil, cmp.Or[error](err, ErrNotFailing)
		}
		return map[string]int64{"event_id": event}, nil
	})
	if err != nil {
		return Webhook{}, err
	}
	return s.Webhook(ctx, id)
}
