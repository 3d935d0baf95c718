package rush

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/schedule"
	"hubbub/internal/store"
)

const (
	maxWaiting = 200_000
	// ticketsPerBlock is part of the stored format: see rush_wait_blocks.
	ticketsPerBlock   = 128
	renewalsPerScript = 500
	// A wait is renewed once this part of it has passed, and looked at twice in that time.
	renewalParts = 5
	// Background work looks for something to do this often.
	tick = 250 * time.Millisecond
)

// Draw deals the caller a plate. If none is free it gives no hold, but a position in the waiting list.
func (s *Service) Draw(ctx context.Context, id int64, caller Caller, ticket ledger.Ticket) (hold *Hold, position int64, err error) {
	draw := command(id, drawScript, struct {
		Caller
		MaxWaiting int `json:"max_waiting"`
	}{caller, maxWaiting})
	draw.Ticket, draw.IfRetired = ticket, schedule.ErrNotOpen
	entry, err := s.do(ctx, draw)
	if err != nil {
		return nil, 0, err
	}
	if entry.Kind != kindHoldCreated {
		wait, err := ledger.Decode[waitChange](entry)
		return nil, wait.Position, err
	}
	dealt, err := s.answer(ctx, id, entry)
	return &dealt, 0, err
}

// Leave takes the caller out of the waiting list, if they are in it.
func (s *Service) Leave(ctx context.Context, id int64, caller Caller) error {
	_, err := s.do(ctx, command(id, leaveScript, caller))
	return err
}

// readPosition gives a person's ticket and position, or zeros.
func readPosition(ctx context.Context, tx *store.Tx, id int64, person string) (ticket, position int64, err error) {
	err = tx.Row(ctx, `SELECT mine.ticket,
			(SELECT count(*) FROM rush_waits WHERE rush = $1 AND ticket BETWEEN mine.ticket / $3 * $3 AND mine.ticket) +
			(SELECT CAST(coalesce(sum(waiting), 0) AS BIGINT) FROM rush_wait_blocks WHERE rush = $1 AND block < mine.ticket / $3)
		FROM rush_waits mine WHERE rush = $1 AND person = $2`, id, person, int64(ticketsPerBlock)).Scan(&ticket, &position)
	return ticket, position, orMissing(err, nil)
}

// Watchers are this node's live connections. A realtime.Hub is one.
type Watchers interface {
	// Partitions lists those that have subscribers.
	Partitions() []string
	// Watching counts a partition's subscribers by their topic's key.
	Watching(partition string) map[string]int
}

func (s *Service) keepRenewing(ctx context.Context, watchers Watchers) error {
	type look struct {
		at   time.Time
		life time.Duration
	}
	last := map[int64]look{}
	return every(ctx, "renew waits", func() error {
		for _, name := range watchers.Partitions() {
			p := ledger.Partition(name)
			// A shorter limit, set meanwhile, is noticed within seconds.
			seen := last[p.Number()]
			if p.Kind() != partitionKind || time.Since(seen.at) < min(seen.life/renewalParts/2, 10*time.Second) {
				continue
			}
			r, err := readRush(ctx, s.db, p.Number())
			if err != nil {
				return err
			}
			life := time.Duration(r.WaitSeconds) * time.Second
			last[r.ID] = look{time.Now(), life}
			if r.Waiting > 0 {
				if err := s.renew(ctx, r.ID, life, watchers.Watching(name)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// renew restarts the ageing waits of those who watch their own topic.
func (s *Service) renew(ctx context.Context, id int64, life time.Duration, watching map[string]int) error {
	var people []string
	err := s.db.Each(ctx, func(row store.Row) error {
		var person, caller string
		err := row.Scan(&person, &caller)
		if watching[standingKey(id, caller)] > 0 {
			people = append(people, person)
		}
		return err
	}, `SELECT w.person, coalesce(p.caller, w.person) FROM rush_waits w
		LEFT JOIN rush_passes p ON p.rush = w.rush AND p.person = w.person
		WHERE w.rush = $1 AND w.ends_at < $2`, id, time.Now().Add(life-life/renewalParts).UnixMilli())
	if err != nil {
		return err
	}
	slices.Sort(people)
	for chunk := range slices.Chunk(slices.Compact(people), renewalsPerScript) {
		if _, err := s.do(ctx, command(id, renewScript, map[string]any{"people": chunk})); err != nil {
			return err
		}
	}
	return nil
}

// every does some background work at each tick, until the context ends. The ledger reports outages.
func every(ctx context.Context, what string, work func() error) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			report(ctx, what, work())
		}
	}
}

func report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil && !store.Unavailable(err) {
		slog.WarnContext(ctx, "cannot "+what, "error", err)
	}
}
