package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
	"hubbub/internal/webhook"
)

const (
	pollEvery = 250 * time.Millisecond
	// A node takes a queue for one attempt: at most this many messages, begun within this time.
	messagesPerAttempt = 200
	attemptTime        = 2 * time.Second
	// The lease outlasts any attempt, so another node takes over only from one that died.
	leaseTime = attemptTime + webhook.Timeout + 8*time.Second
	// Slow receivers can hold up others only past this many at once.
	maxQueuesAtOnce = 16
)

// Run delivers every event's webhook until the context ends. Every node runs it.
func (w *Webhooks) Run(ctx context.Context) error {
	defer w.sender.Close()
	var running errgroup.Group
	running.SetLimit(maxQueuesAtOnce)
	for store.Sleep(ctx, pollEvery) {
		due, err := store.All(ctx, w.db, store.Value[ledger.Partition], `SELECT part FROM outbox_queues
			WHERE NOT disabled AND retry_at <= $1 AND lease_ends_at <= $1 AND `+nextMessage+` IS NOT NULL
			ORDER BY greatest(delivered_at, failed_at)`, time.Now().UnixMilli())
		report(ctx, "cannot look for webhooks to deliver", err)
		for _, p := range due {
			running.TryGo(func() error {
				report(ctx, "cannot deliver a webhook", w.drain(ctx, WebhookOf(p)))
				return nil
			})
		}
	}
	return running.Wait()
}

// drain goes on while there is a backlog, so that it does not wait for polls.
func (w *Webhooks) drain(ctx context.Context, q Queue) error {
	for ctx.Err() == nil {
		a := &attempt{Webhooks: w, Queue: q, lease: rand.Text(), began: time.Now()}
		if err := a.takeLease(ctx); err != nil {
			return store.OrMissing(err, nil) // another node has it
		}
		more, err := a.send(ctx)
		if err := cmp.Or(a.finish(ctx), err); err != nil || !more {
			return err
		}
	}
	return nil
}

// An attempt is one node's turn at one queue.
type attempt struct {
	*Webhooks
	Queue
	lease  string
	began  time.Time
	target webhook.Target
	// The ids of the last message that was sent, and of the one that then failed.
	sent, failed int64
	failure      error
	// failures counts the earlier ones of the next message.
	failures int
}

func (a *attempt) takeLease(ctx context.Context) error {
	return a.db.Write(ctx, func(tx *store.Tx) error {
		var keys secrets
		err := tx.Row(ctx, `UPDATE outbox_queues SET lease = $2, lease_ends_at = $4`+inQueue+` AND NOT disabled AND retry_at <= $3 AND lease_ends_at <= $3
			RETURNING address, secret, old_secrets, attempts`, a.part, a.lease, a.began.UnixMilli(), a.began.Add(leaseTime).UnixMilli()).
			Scan(&a.target.URL, &keys.current, &keys.old, &a.failures)
		a.target.Secrets = keys.signing(a.began)
		return err
	})
}

// send stops at the first failure, which keeps the messages in order. It reports whether more could go at once.
func (a *attempt) send(ctx context.Context) (more bool, err error) {
	messages, err := a.read(ctx, a.db, ` ORDER BY id LIMIT $2`, messagesPerAttempt)
	if err != nil {
		return false, err
	}
	var names participant.Names
	for i := range messages {
		names.JSON(&messages[i].body)
	}
	if err := names.Fill(ctx, a.db, ledger.Partition(a.part)); err != nil {
		return false, err
	}
	for _, m := range messages {
		if time.Since(a.began) > attemptTime {
			return true, nil
		}
		if err := a.sender.Send(ctx, a.target, m.key, m.body); err != nil {
			if ctx.Err() == nil {
				a.failed, a.failure = m.id, err
			}
			return false, nil
		}
		a.sent, a.failures = m.id, 0
	}
	return len(messages) == messagesPerAttempt, nil
}

// finish records the attempt and gives up the lease, also when the node is shutting down.
// A message that an operator has skipped meanwhile stays skipped, and a new address is not blamed for the old.
func (a *attempt) finish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	now := time.Now()
	return a.db.Write(ctx, func(tx *store.Tx) error {
		if mine, err := tx.Exec(ctx, `UPDATE outbox_queues SET lease_ends_at = 0`+inQueue+` AND lease = $2`, a.part, a.lease); mine == 0 {
			return err
		}
		delivered, err := tx.Exec(ctx, `DELETE FROM outbox_messages`+inQueue+` AND id <= $2`, a.part, a.sent)
		if err == nil && delivered > 0 {
			err = tx.ExecOne(ctx, `UPDATE outbox_queues SET delivered_at = $2, attempts = 0`+inQueue, a.part, now.UnixMilli())
		}
		if err == nil && a.failure != nil {
			retryAt := now.Add(webhook.Wait(a.failure, a.failures+1))
			_, err = tx.Exec(ctx, `UPDATE outbox_queues SET attempts = attempts + 1, error = $4, failed_at = $5, retry_at = $6, disabled = $7`+
				inQueue+` AND `+nextMessage+` = $2 AND address = $3`,
				a.part, a.failed, a.target.URL, a.failure.Error(), now.UnixMilli(), retryAt.UnixMilli(), webhook.IsGone(a.failure))
		}
		return err
	})
}
