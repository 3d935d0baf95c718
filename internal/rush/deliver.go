package rush

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/event"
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
		ids, err := store.All(ctx, s.db, store.Value[int64], `SELECT rush FROM rush_webhooks
			WHERE `+nextEvent+` IS NOT NULL AND retry_at <= $1 AND lease_ends_at <= $1 ORDER BY greatest(delivered_at, failed_at)`, time.Now().UnixMilli())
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
		wasFailing := r.attempts > 0
		sendErr := r.send(ctx)
		if err := cmp.Or(r.finish(ctx), sendErr); err != nil {
			return err
		}
		if failing := r.failure != nil; failing != wasFailing {
			s.cueConsole(ctx, id)
		}
		if r.failure != nil || r.sent >= r.lastEvent {
			break
		}
	}
	return nil
}

// cueConsole is a courtesy, not worth a retry or the reloading of a finished rush.
func (s *Service) cueConsole(ctx context.Context, id int64) {
	cue := command(id, cueScript, struct{}{})
	cue.IfRetired = event.ErrNotOpen
	_, _ = s.do(ctx, cue)
}

// A round is one node's turn at one webhook.
type round struct {
	*Service
	id     int64
	lease  string
	began  time.Time
	target webhook.Target
	// The ids of the last event that was sent, and of the newest.
	sent, lastEvent int64
	attempts        int
	failure         error
}

func (r *round) take(ctx context.Context) (taken bool, err error) {
	r.began = time.Now()
	err = r.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Row(ctx, `UPDATE rush_webhooks SET lease = $2, lease_ends_at = $4 WHERE rush = $1 AND retry_at <= $3 AND lease_ends_at <= $3
			RETURNING url, secret, delivered, attempts, (SELECT coalesce(max(id), 0) FROM rush_events WHERE rush = $1)`,
			r.id, r.lease, r.began.UnixMilli(), r.began.Add(deliveryLease).UnixMilli()).
			Scan(&r.target.URL, &r.target.Secret, &r.sent, &r.attempts, &r.lastEvent)
	})
	return err == nil, store.OrMissing(err, nil)
}

// send stops at the first failure, which keeps the events in order.
func (r *round) send(ctx context.Context) error {
	events, err := r.eventsAfter(ctx, r.id, r.sent, r.lastEvent, eventsPerRound)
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
	return r.db.Write(ctx, func(tx *store.Tx) error {
		if mine, err := tx.Exec(ctx, `UPDATE rush_webhooks SET lease_ends_at = 0 WHERE rush = $1 AND lease = $2`, r.id, r.lease); mine == 0 {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE rush_webhooks SET delivered = $2, delivered_at = $3, attempts = 0
			WHERE rush = $1 AND delivered < $2`, r.id, r.sent, now.UnixMilli())
		if err == nil && r.failure != nil {
			_, err = tx.Exec(ctx, `UPDATE rush_webhooks SET attempts = attempts + 1, error = $3, failed_at = $4, retry_at = $5
				WHERE rush = $1 AND delivered = $2`,
				r.id, r.sent, r.failure.Error(), now.UnixMilli(), now.Add(webhook.Backoff(r.attempts+1)).UnixMilli())
		}
		return err
	})
}
