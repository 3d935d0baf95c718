package rush

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	barsPerScript    = 500
	suspensionsEvery = time.Second
)

// suspensions are kept by another domain, and reach each rush as bars.
type suspensions struct {
	list func(ctx context.Context) ([]string, error)
	// followed holds the ids of rushes whose bars this node has compared since it started.
	followed sync.Map
	first    singleflight.Group
}

// SetSuspensions tells the service, before it is used, how to list the ids of all suspended callers, in a fixed order.
func (s *Service) SetSuspensions(list func(ctx context.Context) ([]string, error)) {
	s.suspensions.list = list
}

func nobodySuspended(context.Context) ([]string, error) { return nil, nil }

// FollowSuspensions bars those who are suspended, and lifts the bars of those who no longer are, in every rush.
func (s *Service) FollowSuspensions(ctx context.Context) error {
	suspended, err := s.suspensions.list(ctx)
	if err != nil {
		return err
	}
	return s.followSuspensionsIn(ctx, allRushes, suspended)
}

// followSuspensionsOnce comes before a node's first command to a rush, since the node may have
// died between a suspension and its bars.
func (s *Service) followSuspensionsOnce(ctx context.Context, id int64) error {
	if _, done := s.suspensions.followed.Load(id); done {
		return nil
	}
	_, err, _ := s.suspensions.first.Do(strconv.FormatInt(id, 10), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), catchUpPatience)
		defer cancel()
		suspended, err := s.suspensions.list(ctx)
		if err == nil {
			err = s.matchBars(ctx, id, suspended)
		}
		if err == nil {
			s.suspensions.followed.Store(id, true)
		}
		return nil, err
	})
	return err
}

// These are conditions on rushes. In an unsettled one, a draw or another node's older list may have crossed a suspension.
const (
	allRushes       = `state <> 'draft'`
	unsettledRushes = `waiting > 0 OR state <> 'closed' AND id IN (SELECT rush FROM rush_bars WHERE cause = '` + barSuspended + `')`
)

// keepFollowingSuspensions makes up for another node that died between a suspension and its bars.
func (s *Service) keepFollowingSuspensions(ctx context.Context) {
	var followed []string
	every(ctx, suspensionsEvery, "follow suspensions", func() error {
		suspended, err := s.suspensions.list(ctx)
		if err != nil {
			return err
		}
		rushes := unsettledRushes
		if !slices.Equal(suspended, followed) {
			rushes = allRushes
		}
		if err = s.followSuspensionsIn(ctx, rushes, suspended); err == nil {
			followed = suspended
		}
		return err
	})
}

func (s *Service) followSuspensionsIn(ctx context.Context, rushes string, suspended []string) error {
	ids, failures := store.All(ctx, s.db, store.Value[int64], `SELECT id FROM rushes WHERE `+rushes+` ORDER BY waiting DESC`)
	for _, id := range ids {
		if err := s.matchBars(ctx, id, suspended); !errors.Is(err, ledger.ErrNoPartition) { // it may just have been deleted
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

// A person with a code is shut out when every browser or account that acts as them is.
const suspendedWithPasses = `IN (SELECT person FROM passes p WHERE ` + itsPasses + ` AND caller = ANY($2) AND NOT EXISTS (
	SELECT 1 FROM passes WHERE part = p.part AND person = p.person AND NOT (caller = ANY($2))))`

// matchBars journals the difference between a rush's bars and what the suspensions call for.
func (s *Service) matchBars(ctx context.Context, id int64, suspended []string) error {
	r, err := readRush(ctx, s.db, id)
	if err != nil {
		return err
	}
	// An account may take part only through the guest that it is paired with.
	shutOut := tookPart(`= ANY($2)`) + ` UNION SELECT person FROM rush_partners WHERE rush = $1 AND person = ANY($2)`
	if r.admission().NeedsPass() {
		shutOut = tookPart(suspendedWithPasses)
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
			if _, err := s.ledger.Do(ctx, command(ledger.Request{}, id, suspendScript, map[string]any{"people": chunk, "suspended": bar})); err != nil {
				return err
			}
		}
	}
	return nil
}
