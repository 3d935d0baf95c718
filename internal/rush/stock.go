package rush

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/rush/label"
	"hubbub/internal/store"
)

// A stocked plate is a row of rush_plates. Its id is zero until it is released.
type stocked struct {
	identity, label, tier string
	tierGiven             bool
	line, id              int64
	releaseAt             event.Time
	// releaseClock is set where a sheet gave a time of day, which then follows the rush's time zone. See clockOf.
	releaseClock event.Time
}

const selectStock = `SELECT identity, label, tier, tier_given, line, coalesce(id, 0), release_at, release_clock FROM rush_plates WHERE rush = $1`

func scanStocked(row store.Row) (p stocked, err error) {
	err = row.Scan(&p.identity, &p.label, &p.tier, &p.tierGiven, &p.line, &p.id, &p.releaseAt, &p.releaseClock)
	return p, err
}

// applyPattern gives a tier to the plates that came without one.
func applyPattern(pattern string, plates []stocked) error {
	isPremium, err := compilePattern(pattern)
	if err != nil {
		return err
	}
	for i := range plates {
		if p := &plates[i]; !p.tierGiven {
			p.tier = TierNormal
			if isPremium(label.Identity(p.identity).Bare()) {
				p.tier = TierPremium
			}
		}
	}
	return nil
}

func storePlates(ctx context.Context, tx *store.Tx, id int64, plates []stocked) error {
	rows := store.Rows{
		Table:      "rush_plates",
		Columns:    []string{"rush", "identity", "label", "tier", "tier_given", "line", "id", "release_at", "release_clock"},
		OnConflict: "ON CONFLICT (rush, identity) DO UPDATE SET id = excluded.id, tier = excluded.tier, release_at = excluded.release_at",
	}
	for _, p := range plates {
		var number any
		if p.id != 0 {
			number = p.id
		}
		rows.Add(id, p.identity, p.label, p.tier, p.tierGiven, p.line, number, int64(p.releaseAt), int64(p.releaseClock))
	}
	return tx.Insert(ctx, &rows)
}

// release stores new plates, and numbers all whose time has come, in order of that time and then of import.
func release(ctx context.Context, tx *store.Tx, r stored, added []stocked, now event.Time) (released int64, err error) {
	plates, err := store.All(ctx, tx, scanStocked, selectStock+` AND id IS NULL AND release_at <= $2`, r.ID, int64(now))
	if err != nil {
		return 0, err
	}
	plates = append(plates, added...)
	slices.SortFunc(plates, func(a, b stocked) int {
		return cmp.Or(cmp.Compare(a.releaseAt, b.releaseAt), cmp.Compare(a.line, b.line))
	})
	for i := range plates {
		if plates[i].releaseAt <= now {
			released++
			plates[i].id = r.Counts.total() + released
		}
	}
	if err := storePlates(ctx, tx, r.ID, plates); err != nil {
		return 0, err
	}
	return released, restock(ctx, tx, r, r.Counts.Free+released)
}

// restock follows any change to the plates. It outdates catalogs, and starts the dealing lists afresh.
func restock(ctx context.Context, tx *store.Tx, r stored, free int64) error {
	if _, err := tx.Exec(ctx, `UPDATE rush_plates SET turn = NULL WHERE rush = $1 AND turn IS NOT NULL`, r.ID); err != nil {
		return err
	}
	// Taken from the clock, a version is not used again after SQL is restored from a backup.
	stock := max(r.stock+1, time.Now().UnixMilli())
	_, err := tx.Exec(ctx, `UPDATE rushes SET stock = $2, free = $3, normal_dealt = 0, premium_dealt = 0,
		next_release_at = (SELECT coalesce(min(release_at), 0) FROM rush_plates WHERE rush = $1 AND id IS NULL)
		WHERE id = $1`, r.ID, stock, free)
	return err
}

// retier follows a change of the premium pattern.
func retier(ctx context.Context, tx *store.Tx, r stored) error {
	plates, err := store.All(ctx, tx, scanStocked, selectStock+` AND NOT tier_given`, r.ID)
	if err != nil {
		return err
	}
	if err := applyPattern(r.PremiumPattern, plates); err != nil {
		return err
	}
	if err := storePlates(ctx, tx, r.ID, plates); err != nil {
		return err
	}
	return restock(ctx, tx, r, r.Counts.Free)
}

const releaseTimeout = time.Minute

// releaseDueBatches is called by all who meet a batch's time. On each node, one does it for the rest.
func (s *Service) releaseDueBatches(ctx context.Context, id int64) error {
	_, err, _ := s.releases.Do(strconv.FormatInt(id, 10), func() (any, error) {
		ctx, cancel := context.WithTimeout(unsigned(context.WithoutCancel(ctx)), releaseTimeout)
		defer cancel()
		clock, err := s.ledger.Store().Redis.Time(ctx).Result()
		if err != nil {
			return nil, err
		}
		return s.ledger.Edit(ctx, Partition(id), ledger.RequestFrom(ctx), "batch_released", func(edit *ledger.Edit) (any, error) {
			edit.Rebuild()
			tx := edit.Tx
			r, err := readRush(ctx, tx, id)
			if err != nil || r.NextReleaseAt == 0 || r.NextReleaseAt > event.At(clock) {
				return nil, cmp.Or(err, errNothingToAmend)
			}
			released, err := release(ctx, tx, r, nil, event.At(clock))
			return map[string]int64{"released": released}, err
		})
	})
	if errors.Is(err, errNothingToAmend) {
		return nil
	}
	return err
}

// A Batch is the plates that will appear at one time.
type Batch struct {
	ID        int64      `json:"id"`
	ReleaseAt event.Time `json:"release_at"`
	Plates    int64      `json:"plates"`
}

// Batches lists those that have yet to appear, soonest first.
func (s *Service) Batches(ctx context.Context, id int64) ([]Batch, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, func(row store.Row) (b Batch, err error) {
		err = row.Scan(&b.ReleaseAt, &b.Plates)
		b.ID = int64(b.ReleaseAt)
		return b, err
	}, `SELECT release_at, count(*) FROM rush_plates WHERE rush = $1 AND id IS NULL GROUP BY release_at ORDER BY release_at`, id)
}

// WithdrawBatch removes a batch that has yet to appear.
func (s *Service) WithdrawBatch(ctx context.Context, id, batch int64) error {
	_, err := s.amend(ctx, id, "batch_withdrawn", func(tx *store.Tx, r stored) (any, error) {
		removed, err := tx.Exec(ctx, `DELETE FROM rush_plates WHERE rush = $1 AND id IS NULL AND release_at = $2`, id, batch)
		if err != nil || removed == 0 {
			return nil, cmp.Or[error](err, ErrUnknownBatch)
		}
		return Batch{ID: batch, ReleaseAt: event.Time(batch), Plates: removed}, restock(ctx, tx, r, r.Counts.Free)
	})
	return err
}

// ClearPlates removes all plates from a draft.
func (s *Service) ClearPlates(ctx context.Context, id int64) error {
	_, err := s.amend(ctx, id, "plates_cleared", func(tx *store.Tx, r stored) (any, error) {
		outcome, err := clearDraft(ctx, tx, r, "rush_plates")
		if err != nil {
			return nil, err
		}
		return outcome, restock(ctx, tx, r, 0)
	})
	return err
}

// errNothingToAmend rolls back an amendment that turned out to be needless.
var errNothingToAmend = errors.New("nothing to amend")
