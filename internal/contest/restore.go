package contest

import (
	"context"

	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Restore implements ledger.Domain.
func (s *Service) Restore(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	c, err := loadContest(ctx, tx, p.Number())
	if err != nil {
		return err
	}
	loadSettings(load, c)
	load.Set(ballotsKey, c.ballots)
	loadOffsets(load, c)
	for _, restore := range []func(context.Context, *store.Tx, Contest, *ledger.Loader) error{restoreCandidates, restoreAddresses, restoreSubmitters, restoreVoters} {
		if err := restore(ctx, tx, c, load); err != nil {
			return err
		}
	}
	return participant.Restore(ctx, tx, p, load)
}

// loadSettings loads the keys that follow from a contest's own row.
func loadSettings(load *ledger.Loader, c Contest) {
	c.Load(load, c.State)
	c.admission().Load(load)
	load.Set(summaryKey, summarise(c))
	load.Set(voidedKey, c.voided)
	load.Set(provisionalKey, c.provisional)
	load.HSet(rulesKey, "version", c.Version, "per_voter", c.allowance(), "per_category", either(c.byCategory(), c.VotesPerCategory, 0),
		"per_candidate", c.VotesPerCandidate, "period", c.Period, "per_address", c.addressLimit(), "skipped", c.skipped)
	load.HSet(rulesKey, "submissions", either(c.Submissions, "on", "off"),
		"submissions_open_at", int64(c.SubmissionsOpenAt), "submissions_close_at", int64(c.SubmissionsCloseAt))
}

// keepsCandidateSlots is false with one vote each, since nobody can then reach the allowance for a candidate.
// It shapes the keys that Restore loads, so a change of it needs a rebuild.
func (c *Contest) keepsCandidateSlots() bool { return c.VotesPerVoter > 1 || c.byCategory() }

func restoreCandidates(ctx context.Context, tx *store.Tx, c Contest, load *ledger.Loader) error {
	load.HSet(candidatesKey, "loaded", "yes")
	err := tx.Each(ctx, func(row store.Row) error {
		var candidate Candidate
		err := row.Scan(&candidate.ID, &candidate.CategoryID, &candidate.Disqualified)
		loadStanding(load, candidate)
		return err
	}, `SELECT id, category_id, disqualified FROM candidates WHERE contest_id = $1`, c.ID)
	if err != nil {
		return err
	}
	return loadTallies(ctx, tx, load, talliesOf(c.ID))
}

func loadStanding(load *ledger.Loader, c Candidate) {
	load.HSet(candidatesKey, c.ID, either(c.Disqualified, "disqualified", decimal(c.CategoryID)))
}

func loadTallies(ctx context.Context, tx *store.Tx, load *ledger.Loader, tallies query) error {
	counts, err := tallies.counts(ctx, tx)
	for id, votes := range counts {
		load.Set(votesKey(id), votes)
	}
	return err
}

// restoreVoters loads the slots of the newest ballot's day, which the first vote of a later day drops.
func restoreVoters(ctx context.Context, tx *store.Tx, c Contest, load *ledger.Loader) error {
	day, err := sql(`SELECT coalesce((SELECT CASE WHEN `+sinceReset+` THEN day END FROM ballots WHERE contest_id = ? ORDER BY id DESC LIMIT 1), 0)`, c.ID).
		count(ctx, tx)
	if err != nil {
		return err
	}
	load.HSet(votersKey, "day", day)
	var voter, browser string
	var candidate, slot, candidateSlot, category, categorySlot int64
	inBrowsers := map[string]int64{}
	take := func(scope string, slot int64) {
		load.HSet(votersKey, slotField(voter, scope, slot), candidate)
		if browser != "" {
			inBrowsers[browserField(browser, scope, "")]++
			inBrowsers[browserField(browser, scope, voter)]++
		}
	}
	err = tx.Each(ctx, func(row store.Row) error {
		err := row.Scan(&voter, &browser, &candidate, &slot, &candidateSlot, &category, &categorySlot)
		take("", slot)
		if c.keepsCandidateSlots() {
			take(forCandidate(candidate), candidateSlot)
		}
		if categorySlot > 0 {
			take(forCategory(category), categorySlot)
		}
		return err
	}, `SELECT voter, browser, candidate_id, slot, candidate_slot, category_id, category_slot
		FROM ballots WHERE contest_id = $1 AND day = $2 AND `+sinceReset, c.ID, day)
	for field, count := range inBrowsers {
		load.HSet(votersKey, field, count)
	}
	return err
}
