package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/internal/webhook"
)

// Refusals that an operator meets.
var (
	ErrNoWebhook  = fault.NotFound("no_webhook", "No webhook is set.")
	ErrNotFailing = fault.Conflict("not_failing", "That event is not the one that is failing.")
)

// The kinds of entry that the outbox puts in an event's audit log. They change nothing that a viewer sees,
// so a domain projects no events from them.
const (
	KindWebhookSet     = "webhook_set"
	KindWebhookRemoved = "webhook_removed"
	KindEventSkipped   = "webhook_event_skipped"
	KindCodesMailed    = "codes_mailed"
)

// Webhooks manages and delivers those of every kind of event.
type Webhooks struct {
	ledger *ledger.Ledger
	db     *store.DB
	sender *webhook.Sender
}

// NewWebhooks starts nothing.
func NewWebhooks(l *ledger.Ledger) *Webhooks {
	return &Webhooks{ledger: l, db: l.Store().DB, sender: webhook.NewSender()}
}

// Set sends an event's messages from now on to an address. A change keeps the backlog, and the secret unless
// a new one is asked for.
func (w *Webhooks) Set(ctx context.Context, request ledger.Request, p ledger.Partition, address string, newSecret bool) (Status, error) {
	target, err := webhook.ParseURL(address)
	if err != nil {
		return Status{}, err
	}
	_, err = w.ledger.Edit(ctx, p, request, KindWebhookSet, func(e *ledger.Edit) (any, error) {
		// The rest of an address often holds a password or a token.
		return Fields{"host": target.Host, "new_secret": newSecret}, WebhookOf(p).open(ctx, e.Tx, target.String(), newSecret)
	})
	return w.statusAfter(ctx, p, err)
}

func (q Queue) open(ctx context.Context, tx *store.Tx, address string, newSecret bool) error {
	keys := secrets{current: webhook.NewSecret()}
	err := tx.Row(ctx, `SELECT secret, old_secrets FROM outbox_queues`+inQueue, q.part).Scan(&keys.current, &keys.old)
	if err == nil && newSecret {
		keys = keys.rotated(time.Now())
	}
	if err := store.OrMissing(err, nil); err != nil {
		return err
	}
	old, err := json.Marshal(keys.old)
	if err != nil {
		return err
	}
	return tx.ExecOne(ctx, `INSERT INTO outbox_queues (part, channel, address, secret, old_secrets) VALUES ($1, 'webhook', $2, $3, $4)
		ON CONFLICT (part, channel) DO UPDATE SET address = excluded.address, secret = excluded.secret,
			old_secrets = excluded.old_secrets, retry_at = 0, disabled = FALSE`, q.part, address, keys.current, string(old))
}

// Remove drops an event's webhook and its backlog.
func (w *Webhooks) Remove(ctx context.Context, request ledger.Request, p ledger.Partition) error {
	_, err := w.ledger.Edit(ctx, p, request, KindWebhookRemoved, func(e *ledger.Edit) (any, error) {
		if _, err := e.Tx.Exec(ctx, `DELETE FROM outbox_queues`+inQueue, string(p)); err != nil {
			return nil, err
		}
		_, err := e.Tx.Exec(ctx, `DELETE FROM outbox_messages`+inQueue, string(p))
		return struct{}{}, err
	})
	return err
}

// Retry ends the wait before the next attempt, also after a 410. No script depends on that, so it needs no entry.
func (w *Webhooks) Retry(ctx context.Context, p ledger.Partition) (Status, error) {
	_, err := w.db.WriteOne(ctx, `UPDATE outbox_queues SET retry_at = 0, disabled = FALSE`+inQueue, string(p))
	return w.statusAfter(ctx, p, err)
}

// Skip gives up on the message that is failing, so that later ones can go.
func (w *Webhooks) Skip(ctx context.Context, request ledger.Request, p ledger.Partition, eventID int64) (Status, error) {
	_, err := w.ledger.Edit(ctx, p, request, KindEventSkipped, func(e *ledger.Edit) (any, error) {
		failing, err := e.Tx.Exec(ctx, `UPDATE outbox_queues SET attempts = 0, retry_at = 0, disabled = FALSE`+inQueue+
			` AND attempts > 0 AND `+nextEvent+` = $2`, string(p), eventID)
		if err != nil || failing == 0 {
			return nil, cmp.Or[error](err, ErrNotFailing)
		}
		return Fields{"event_id": eventID}, e.Tx.ExecOne(ctx, `DELETE FROM outbox_messages`+inQueue+` AND event_id = $2`, string(p), eventID)
	})
	return w.statusAfter(ctx, p, err)
}

// A Status is where a webhook's messages go, and how that is going.
type Status struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
	// OldSecretUntil is when the secret before this one stops signing, if it has not yet.
	OldSecretUntil *time.Time `json:"old_secret_until"`
	// Disabled is set by a 410. Messages are then kept, but not sent.
	Disabled    bool       `json:"disabled"`
	Pending     int64      `json:"pending"`
	DeliveredAt event.Time `json:"delivered_at"`
	Failure     *Failure   `json:"failure"`
}

// A Failure holds back all later messages until it is mended or skipped.
type Failure struct {
	MessageID int64     `json:"event_id"`
	Attempts  int       `json:"attempts"`
	Error     string    `json:"error"`
	At        time.Time `json:"at"`
	RetryAt   time.Time `json:"retry_at,omitzero"`
}

// Status reads that of an event's webhook. It has the secret, so only operators may see it.
func (w *Webhooks) Status(ctx context.Context, p ledger.Partition) (s Status, err error) {
	var f Failure
	var old oldSecrets
	var failedAt, retryAt int64
	err = w.db.Row(ctx, `SELECT address, secret, old_secrets, disabled, (SELECT count(*)`+pending+`), delivered_at,
		coalesce(`+nextEvent+`, 0), attempts, error, failed_at, retry_at FROM outbox_queues`+inQueue, string(p)).
		Scan(&s.URL, &s.Secret, &old, &s.Disabled, &s.Pending, &s.DeliveredAt, &f.MessageID, &f.Attempts, &f.Error, &failedAt, &retryAt)
	if old = old.at(time.Now()); len(old) > 0 {
		s.OldSecretUntil = &old[0].Until
	}
	if f.Attempts > 0 {
		f.At, s.Failure = time.UnixMilli(failedAt).UTC(), &f
		if !s.Disabled {
			f.RetryAt = time.UnixMilli(max(retryAt, failedAt)).UTC()
		}
	}
	return s, store.OrMissing(err, ErrNoWebhook)
}

func (w *Webhooks) statusAfter(ctx context.Context, p ledger.Partition, err error) (Status, error) {
	if err != nil {
		return Status{}, err
	}
	return w.Status(ctx, p)
}
