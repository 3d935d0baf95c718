package outbox

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A Queue is the messages of one event's webhook. They are sent in the order in which they were added.
type Queue struct{ part string }

// WebhookOf is the queue of an event's webhook, whether or not it has one.
func WebhookOf(p ledger.Partition) Queue { return Queue{string(p)} }

const (
	// inQueue selects by $1, the partition.
	inQueue = ` WHERE part = $1 AND channel = 'webhook'`
	// pending ends a subquery on the messages of a row of outbox_queues.
	pending     = ` FROM outbox_messages m WHERE m.part = outbox_queues.part AND m.channel = outbox_queues.channel`
	nextMessage = `(SELECT min(m.id)` + pending + `)`
	nextEvent   = `(SELECT m.event_id` + pending + ` ORDER BY m.id LIMIT 1)`
)

// A Message has the ID that is in its Body, which is sent as JSON. Its Key lets the receiver tell a repeat.
type Message struct {
	ID   int64
	Key  string
	Body any
}

// Fields are what an announcement says.
type Fields = map[string]any

// Announce adds one message, such as "contest.closed", with an id, its type and time, the event's id, and the
// fields that describe gives. It calls describe only if the queue is open.
func (q Queue) Announce(ctx context.Context, tx *store.Tx, eventType string, at time.Time, describe func() (Fields, error)) error {
	return q.Add(ctx, tx, func(id int64) ([]Message, error) {
		kind, number := ledger.Partition(q.part).Kind(), ledger.Partition(q.part).Number()
		body := Fields{"id": id, "type": eventType, "at": at.UTC().Truncate(time.Millisecond), kind + "_id": number}
		fields, err := describe()
		maps.Copy(body, fields)
		return []Message{{ID: id, Key: fmt.Sprintf("%s_%d_%d_%d", kind, number, id, at.UnixMilli()), Body: body}}, err
	})
}

// A waitingMessage is a row of outbox_messages. It has only people's ids.
type waitingMessage struct {
	id   int64
	key  string
	body json.RawMessage
}

func (q Queue) read(ctx context.Context, db store.Querier, rest string, arg any) ([]waitingMessage, error) {
	return store.All(ctx, db, func(row store.Row) (m waitingMessage, err error) {
		err = row.Scan(&m.id, &m.key, (*[]byte)(&m.body))
		return m, err
	}, `SELECT id, message_key, body FROM outbox_messages`+inQueue+rest, q.part, arg)
}

// Redact lets edit change each waiting message whose body contains some text.
func (q Queue) Redact(ctx context.Context, tx *store.Tx, containing string, edit func(Fields)) error {
	messages, err := q.read(ctx, tx, ` AND strpos(body, $2) > 0`, containing)
	for _, m := range messages {
		var fields Fields
		if err := json.Unmarshal(m.body, &fields); err != nil {
			return err
		}
		edit(fields)
		body, _ := json.Marshal(fields) // it was just decoded
		tx.NoteErasure()
		if _, err := tx.Exec(ctx, `UPDATE outbox_messages SET body = $3`+inQueue+` AND id = $2`, q.part, m.id, string(body)); err != nil {
			return err
		}
	}
	return err
}

// Add stores the messages that compose makes. It calls compose only if the queue is open, with the first
// message's place. Places follow the clock, so that a restore does not use one again.
func (q Queue) Add(ctx context.Context, tx *store.Tx, compose func(place int64) ([]Message, error)) error {
	last, err := store.Value[int64](tx.Row(ctx, `SELECT last_id FROM outbox_queues`+inQueue, q.part))
	if err != nil {
		return store.OrMissing(err, nil)
	}
	last = max(last, time.Now().UnixMilli())
	messages, err := compose(last + 1)
	if err != nil {
		return err
	}
	rows := store.Rows{Table: "outbox_messages", Columns: []string{"part", "channel", "id", "event_id", "message_key", "body"}}
	for _, m := range messages {
		body, err := json.Marshal(m.Body)
		if err != nil {
			return err
		}
		last++
		rows.Add(q.part, "webhook", last, m.ID, m.Key, string(body))
	}
	if err := tx.ExecOne(ctx, `UPDATE outbox_queues SET last_id = $2`+inQueue, q.part, last); err != nil {
		return err
	}
	return tx.Insert(ctx, &rows)
}
