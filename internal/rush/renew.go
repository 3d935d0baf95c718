package rush

import (
	"context"
	"slices"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	renewalsPerScript = 500
	// A wait is renewed once this part of it has passed, and looked at twice in that time.
	renewalParts = 5
)

// Watchers are this node's live connections. A realtime.Hub is one.
type Watchers interface {
	// Partitions lists those that have subscribers.
	Partitions() []string
	// Watching counts a partition's subscribers by their topic's key.
	Watching(partition string) map[string]int
}

func (s *Service) keepRenewing(ctx context.Context, watchers Watchers) {
	type look struct {
		at   time.Time
		life time.Duration
	}
	last := map[int64]look{}
	every(ctx, tick, "renew waits", func() error {
		for _, name := range watchers.Partitions() {
			p := ledger.Partition(name)
			// A shorter limit, set meanwhile, is noticed within seconds.
			seen := last[p.Number()]
			if p.Kind() != Kind.Name || time.Since(seen.at) < min(seen.life/renewalParts/2, 10*time.Second) {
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
	callers := watchingCallers(id, watching)
	err := s.db.Each(ctx, func(row store.Row) error {
		var person, caller string
		err := row.Scan(&person, &caller)
		if callers[person] || callers[caller] {
			people = append(people, person)
		}
		return err
	}, `SELECT w.person, coalesce(passes.caller, p.person, w.person) FROM rush_waits w
		LEFT JOIN passes ON `+itsPasses+` AND passes.person = w.person LEFT JOIN rush_partners p ON p.rush = w.rush AND p.partner = w.person
		WHERE w.rush = $1 AND w.ends_at + (SELECT stopped_millis FROM rushes WHERE id = $1) < $2`, id, time.Now().Add(life-life/renewalParts).UnixMilli())
	if err != nil {
		return err
	}
	slices.Sort(people)
	for chunk := range slices.Chunk(slices.Compact(people), renewalsPerScript) {
		if _, err := s.do(ctx, command(ledger.Request{}, id, renewScript, map[string]any{"people": chunk})); err != nil {
			return err
		}
	}
	return nil
}
