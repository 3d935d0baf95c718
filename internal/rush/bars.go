package rush

import (
	"context"
	"errors"
	"slices"
	"time"

	"hubbub/internal/store"
)

// A bar keeps someone who could not claim from being given a plate in any other way. These are its causes.
const (
	// barSuspended lasts until the account is restored.
	barSuspended = "suspended"
	// barCodeChanged lasts until the person shows their new code.
	barCodeChanged = "code_changed"
)

const (
	barsPerScript    = 500
	suspensionsEvery = time.Second
)

// A barChange has no Cause when the bar is lifted.
type barChange struct {
	Person string `json:"person"`
	Cause  string `json:"cause"`
}

// tookPart selects those of some people who wait, or have a hold that a late deposit or an extension could bring back.
func tookPart(people string) string {
	return `SELECT person FROM rush_waits WHERE rush = $1 AND person ` + people + `
		UNION SELECT person FROM rush_holds WHERE rush = $1 AND ` + standing + ` AND state <> 'sold' AND person ` + people + `
		UNION SELECT person FROM rush_holds WHERE rush = $1 AND state NOT IN ('review', 'held', 'sold') AND person ` + people
}

// barForNewCodes is part of the amendment that changes these people's codes.
func barForNewCodes(ctx context.Context, tx *store.Tx, id int64, people []string) error {
	barred, err := store.All(ctx, tx, store.Value[string], tookPart(`= ANY($2)`), id, people)
	if err != nil {
		return err
	}
	causes := map[string]string{}
	for _, person := range barred {
		causes[person] = barCodeChanged
	}
	return saveBars(ctx, tx, id, causes)
}

// saveBars stores each person's cause, or lifts their bar if it is empty.
func saveBars(ctx context.Context, tx *store.Tx, id int64, causes map[string]string) error {
	rows := store.Rows{
		Table: "rush_bars", Columns: []string{"rush", "person", "cause"},
		OnConflict: "ON CONFLICT (rush, person) DO UPDATE SET cause = excluded.cause",
	}
	for person, cause := range causes {
		if cause != "" {
			rows.Add(id, person, cause)
		} else if _, err := tx.Exec(ctx, `DELETE FROM rush_bars WHERE rush = $1 AND person = $2`, id, person); err != nil {
			return err
		}
	}
	return tx.Insert(ctx, &rows)
}

// Suspensions lists the ids of all callers whose accounts are suspended, always in the same order.
type Suspensions func(ctx context.Context) ([]string, error)

// FollowSuspensions bars these callers, and only these, in every rush in which they took part.
func (s *Service) FollowSuspensions(ctx context.Context, suspended []string) error {
	return s.followSuspensionsIn(ctx, `state <> 'draft'`, suspended)
}

// KeepFollowingSuspensions makes up for a node that died between a suspension and its bars, until the
// context ends. Rushes with a line are always looked at, since a draw may have crossed the suspension.
func (s *Service) KeepFollowingSuspensions(ctx context.Context, list Suspensions) error {
	var followed []string
	var followedAt time.Time
	return every(ctx, "follow suspensions", func() error {
		if time.Since(followedAt) < suspensionsEvery {
			return nil
		}
		suspended, err := list(ctx)
		if err != nil {
			return err
		}
		if followedAt.IsZero() || !slices.Equal(suspended, followed) {
			err = s.FollowSuspensions(ctx, suspended)
		} else {
			err = s.followSuspensionsIn(ctx, `waiting > 0 OR id IN (SELECT rush FROM rush_bars WHERE cause = 'suspended') AND state <> 'closed'`, suspended)
		}
		if err == nil {
			followed, followedAt = suspended, time.Now()
		}
		return err
	})
}

func (s *Service) followSuspensionsIn(ctx context.Context, rushes string, suspended []string) error {
	ids, failures := store.All(ctx, s.db, store.Value[int64], `SELECT id FROM rushes WHERE `+rushes+` ORDER BY waiting DESC`)
	for _, id := range ids {
		failures = errors.Join(failures, s.matchBars(ctx, id, suspended))
	}
	return failures
}

// A roster person is shut out when every browser or account that acts as them is.
const suspendedOnRoster = `IN (SELECT person FROM rush_passes p WHERE rush = $1 AND caller = ANY($2) AND NOT EXISTS (
	SELECT 1 FROM rush_passes WHERE rush = $1 AND person = p.person AND NOT (caller = ANY($2))))`

// matchBars journals the difference between a rush's bars and what the suspensions call for.
func (s *Service) matchBars(ctx context.Context, id int64, suspended []string) error {
	r, err := readRush(ctx, s.db, id)
	if err != nil {
		return err
	}
	shutOut := tookPart(`= ANY($2)`)
	if r.Entry == EntryRoster {
		shutOut = tookPart(suspendedOnRoster)
	}
	for bar, query := range map[bool]string{
		true:  shutOut + ` EXCEPT SELECT person FROM rush_bars WHERE rush = $1`,
		false: `SELECT person FROM rush_bars WHERE rush = $1 AND cause = '` + barSuspended + `' AND person NOT IN (` + shutOut + `)`,
	} {
		people, err := store.All(ctx, s.db, store.Value[string], query, id, append([]string{}, suspended...))
		if err != nil {
			return err
		}
		for chunk := range slices.Chunk(people, barsPerScript) {
			if _, err := s.ledger.Do(unsigned(ctx), command(id, suspendScript, map[string]any{"people": chunk, "suspended": bar})); err != nil {
				return err
			}
		}
	}
	return nil
}
