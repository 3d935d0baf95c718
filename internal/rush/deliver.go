package rush

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/store"
	"hubbub/internal/webhook"
)

const (
	// A node takes a webhook for one round: at most this many events, begun within this time.
	eventsPerRound = 200
	roundTime      = 2 * time.Second
	// The lease outlasts any round, so another node takes over only from one that died.
	deliveryLease = roundTime + webhook.Timeout + 8*time.Second
	// Slow receivers can hold up others only past this many at once.
	maxRoundsAtOnce = 16
)

// keepDelivering starts a round for each webhook that has events to send and that no node is working on.
func (s *Service) keepDelivering(ctx context.Context) error {
	var rounds errgroup.Group
	rounds.SetLimit(maxRoundsAtOnce)
	defer s.sender.Close()
	defer func() { _ = rounds.Wait() }()
	return every(ctx, "look for webhooks to deliver", func() error {
		ids, err := store.All(ctx, s.db, store.Value[int64], `SELECT rush FROM rush_webhooks JOIN rushes ON id = rush
			WHERE delivered < last_event AND retry_at <= $1 AND lease_ends_at <= $1 ORDER BY greatest(delivered_at, failed_at)`, time.Now().UnixMilli())
		for _, id := range ids {
			rounds.TryGo(func() error {
				report(ctx, "deliver a webhook", s.deliverAll(ctx, id))
				return nil
			})
		}
		return err
	})
}

// deliverAll goes on for as long as its rounds are full, so that a backlog does not wait for ticks.
func (s *Service) deliverAll(ctx context.Context, id int64) error {
	for ctx.Err() == nil {
		r := &round{Service: s, id: id, lease: rand.Text()}
		if taken, err := r.take(ctx); err != nil || !taken {
			return err
		}
		sendErr := r.send(ctx)
		if err := cmp.Or(r.finish(ctx), sendErr); err != nil || r.failure != nil || r.sent == r.lastEvent {
			return err
		}
	}
	return nil
}

// A round is one node's turn at one webhook.
type round struct {
	*Service
	id     int64
	lease  string
	began  time.Time
	target webhook.Target
	// The ids of the last event sent before the round, the last sent so far, and the newest.
	from, sent, lastEvent int64
	attempts              int
	failure               error
}

func (r *round) take(ctx context.Context) (taken bool, err error) {
	r.began = time.Now()
	err = r.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Row(ctx, `UPDATE rush_webhooks SET lease = $2, lease_ends_at = $4 WHERE rush = $1 AND retry_at <= $3 AND lease_ends_at <= $3
			RETURNING url, secret, delivered, attempts, (SELECT last_event FROM rushes WHERE id = $1)`,
			r.id, r.lease, r.began.UnixMilli(), r.began.Add(deliveryLease).UnixMilli()).
			Scan(&r.target.URL, &r.target.Secret, &r.from, &r.attempts, &r.lastEvent)
	})
	r.sent = r.from
	return err == nil, orMissing(err, nil)
}

// send stops at the first failure, which keeps the events in order.
func (r *round) send(ctx context.Context) error {
	var ids []int64
	for id := r.from + 1; id <= min(r.lastEvent, r.from+eventsPerRound); id++ {
		ids = append(ids, id)
	}
	events, err := r.events(ctx, r.id, ids, "ASC")
	if err != nil {
		return err
	}
	for _, event := range events {
		if time.Since(r.began) > roundTime {
			break
		}
		body, err := json.Marshal(event)
		if err != nil {
			return err
		}
		// After SQL is restored from a backup, numbers are used again; the time tells the events apart.
		err = r.sender.Send(ctx, r.target, fmt.Sprintf("rush_%d_%d_%d", r.id, event.ID, event.At), body)
		if err != nil {
			if ctx.Err() == nil {
				r.failure = err
			}
			break
		}
		r.sent, r.attempts = event.ID, 0
	}
	return nil
}

// finish records the round and gives up the lease, also when the node is shutting down.
// An event that an operator has skipped meanwhile stays skipped.
func (r *round) finish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	now := time.Now()
	return r.db.Write(ctx, func(tx *store.Tx) (err error) {
		update := func(rest string, args ...any) {
			if err == nil {
				_, err = tx.Exec(ctx, `UPDATE rush_webhooks SET `+rest+` rush = $1 AND lease = $2`, append([]any{r.id, r.lease}, args...)...)
			}
		}
		if r.sent > r.from {
			update(`delivered = $3, delivered_at = $4, attempts = 0 WHERE delivered <= $3 AND`, r.sent, now.UnixMilli())
		}
		if r.failure != nil {
			update(`attempts = attempts + 1, error = $3, failed_at = $4, retry_at = $5 WHERE delivered = $6 AND`,
				r.failure.Error(), now.UnixMilli(), now.Add(webhook.Backoff(r.attempts+1)).UnixMilli(), r.sent)
		}
		update(`lease_ends_at = 0 WHERE`)
		return err
	})
}
