// Package outbox holds what leaves the site after a commit. A domain adds a message in the transaction that
// causes it, and any node delivers it: in order, and at least once.
package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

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

const channelWebhook = "webhook"

// A Queue is one partition's messages on one channel.
type Queue struct {
	partition ledger.Partition
	channel   string
}

// WebhookOf is the queue of an event's webhook, whether or not it has one.
func WebhookOf(p ledger.Partition) Queue { return Queue{p, channelWebhook} }

const (
	// inQueue selects by the first two of args.
	inQueue = ` WHERE part = $1 AND channel = $2`
	// pending ends a subquery on the messages of a row of outbox_queues.
	pending     = ` FROM outbox_messages m WHERE m.part = outbox_queues.part AND m.channel = outbox_queues.channel)`
	nextMessage = `(SELECT min(m.id)` + pending
)

func (q Queue) args(more ...any) []any { return append([]any{string(q.partition), q.channel}, more...) }

// A Message is sent after those with a lower ID. Its Key lets the receiver tell a repeat, and its Body is sent as JSON.
type Message struct {
	ID   int64
	Key  string
	Body any
}

// Add stores the messages that compose makes. It calls compose only if the queue is open.
func (q Queue) Add(ctx context.Context, tx *store.Tx, compose func() ([]Message, error)) error {
	open, err := store.Value[bool](tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM outbox_queues`+inQueue+`)`, q.args()...))
	if err != nil || !open {
		return err
	}
	messages, err := compose()
	if err != nil {
		return err
	}
	rows := store.Rows{Table: "outbox_messages", Columns: []string{"part", "channel", "id", "message_key", "body"}}
	for _, m := range messages {
		body, err := json.Marshal(m.Body)
		if err != nil {
			return err
		}
		rows.Add(q.args(m.ID, m.Key, string(body))...)
	}
	return tx.Insert(ctx, &rows)
}

// Open sends the queue's messages to an address. A change keeps the backlog, and the secret unless a new one is asked for.
func (q Queue) Open(ctx context.Context, tx *store.Tx, address string, newSecret bool) error {
	return tx.ExecOne(ctx, `INSERT INTO outbox_queues (part, channel, address, secret) VALUES ($1, $2, $3, $4)
		ON CONFLICT (part, channel) DO UPDATE SET address = excluded.address, retry_at = 0,
			secret = CASE WHEN $5 THEN excluded.secret ELSE outbox_queues.secret END`, q.args(address, webhook.NewSecret(), newSecret)...)
}

// Remove drops the queue and its backlog.
func (q Queue) Remove(ctx context.Context, tx *store.Tx) error {
	if _, err := tx.Exec(ctx, `DELETE FROM outbox_queues`+inQueue, q.args()...); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM outbox_messages`+inQueue, q.args()...)
	return err
}

// RetryNow ends the wait before the next attempt.
func (q Queue) RetryNow(ctx context.Context, db *store.DB) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE outbox_queues SET retry_at = 0`+inQueue, q.args()...)
		return err
	})
}

// Skip gives up on the message that is failing, so that later ones can go.
func (q Queue) Skip(ctx context.Context, tx *store.Tx, id int64) error {
	failing, err := tx.Exec(ctx, `UPDATE outbox_queues SET attempts = 0, retry_at = 0`+inQueue+` AND attempts > 0 AND `+nextMessage+` = $3`, q.args(id)...)
	if err != nil || failing == 0 {
		return cmp.Or[error](err, ErrNotFailing)
	}
	return tx.ExecOne(ctx, `DELETE FROM outbox_messages`+inQueue+` AND id = $3`, q.args(id)...)
}

// A Status is where a queue's messages go, and how that is going.
type Status struct {
	URL         string     `json:"url"`
	Secret      string     `json:"secret"`
	Pending     int64      `json:"pending"`
	DeliveredAt *time.Time `json:"delivered_at"`
	Failure     *Failure   `json:"failure"`
}

// A Failure holds back all later messages until it is mended or skipped.
type Failure struct {
	MessageID int64     `json:"event_id"`
	Attempts  int       `json:"attempts"`
	Error     string    `json:"error"`
	At        time.Time `json:"at"`
	RetryAt   time.Time `json:"retry_at"`
}

// Status reads an open queue's.
func (q Queue) Status(ctx context.Context, db store.Querier) (s Status, err error) {
	var f Failure
	var deliveredAt, failedAt, retryAt int64
	err = db.Row(ctx, `SELECT address, secret, (SELECT count(*)`+pending+`, delivered_at, coalesce(`+nextMessage+`, 0),
		attempts, error, failed_at, retry_at FROM outbox_queues`+inQueue, q.args()...).
		Scan(&s.URL, &s.Secret, &s.Pending, &deliveredAt, &f.MessageID, &f.Attempts, &f.Error, &failedAt, &retryAt)
	if deliveredAt != 0 {
		s.DeliveredAt = new(time.UnixMilli(deliveredAt).UTC())
	}
	if f.Attempts > 0 {
		f.At, f.RetryAt = time.UnixMilli(failedAt).UTC(), time.UnixMilli(max(retryAt, failedAt)).UTC()
		s.Failure = &f
	}
	return s, store.OrMissing(err, ErrNoWebhook)
}
