package contest

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

const (
	maxBursts = 50
	minuteOf  = `at / 60000 * 60000`
)

// A BurstReport lists where and when ballots came thickest. It is evidence, not a verdict: a hall
// behind one address looks much like a script.
type BurstReport struct {
	Addresses []Burst `json:"addresses"`
	Minutes   []Burst `json:"minutes"`
}

// A Burst is the ballots of one address or one minute, with the address, minute and candidate that
// have the most of them.
type Burst struct {
	Ballots          int64      `json:"ballots"`
	Void             int64      `json:"void"`
	Voters           int64      `json:"voters"`
	Addresses        int        `json:"addresses"`
	FirstAt          event.Time `json:"first_at"`
	LastAt           event.Time `json:"last_at"`
	Address          string     `json:"address"`
	AddressBallots   int64      `json:"address_ballots"`
	Minute           event.Time `json:"minute"`
	MinuteBallots    int64      `json:"minute_ballots"`
	CandidateID      int64      `json:"candidate_id"`
	Candidate        string     `json:"candidate"`
	CandidateBallots int64      `json:"candidate_ballots"`
}

// Bursts reports on a selection, with void ballots but without secret ones.
func (s *Service) Bursts(ctx context.Context, id int64, selection Selection) (BurstReport, error) {
	if err := selection.check(); err != nil {
		return BurstReport{}, err
	}
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (report BurstReport, err error) {
		selection.GuestsOnly, selection.current = true, true
		if selection, err = s.maskOf(id).resolve(ctx, tx, c, selection); err != nil {
			return report, err
		}
		if report.Addresses, err = burstsBy[string](ctx, tx, id, selection, `address`); err != nil {
			return report, err
		}
		report.Minutes, err = burstsBy[int64](ctx, tx, id, selection, minuteOf)
		return report, err
	})
}

// A breakdown is a burst while it is being counted.
type breakdown struct {
	Burst
	byAddress   map[string]int64
	byMinute    map[event.Time]int64
	byCandidate map[int64]int64
}

// burstsBy groups ballots by a column, and describes the largest groups.
func burstsBy[K string | int64](ctx context.Context, tx *store.Tx, contest int64, selection Selection, column string) ([]Burst, error) {
	keys, groups := []K{}, map[K]*breakdown{}
	largest := selection.of(contest, sql(`SELECT `+column+`, count(*), count(DISTINCT voter), min(at), max(at)`)).
		add(`GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`, maxBursts)
	err := largest.each(ctx, tx, func(row store.Row) error {
		var key K
		g := &breakdown{byAddress: map[string]int64{}, byMinute: map[event.Time]int64{}, byCandidate: map[int64]int64{}}
		err := row.Scan(&key, &g.Ballots, &g.Voters, &g.FirstAt, &g.LastAt)
		keys, groups[key] = append(keys, key), g
		return err
	})
	if err != nil {
		return nil, err
	}
	parts := selection.of(contest, sql(`SELECT `+column+`, address, `+minuteOf+`, candidate_id, count(*), count(*) FILTER (WHERE `+isVoid+`)`)).
		add(`AND `+column+` = ANY(?) GROUP BY 1, 2, 3, 4`, keys)
	err = parts.each(ctx, tx, func(row store.Row) error {
		var key K
		var part Burst
		if err := row.Scan(&key, &part.Address, &part.Minute, &part.CandidateID, &part.Ballots, &part.Void); err != nil {
			return err
		}
		g := groups[key]
		g.Void += part.Void
		g.byAddress[part.Address] += part.Ballots
		g.byMinute[part.Minute] += part.Ballots
		g.byCandidate[part.CandidateID] += part.Ballots
		return nil
	})
	bursts := make([]Burst, len(keys))
	for i := 0; err == nil && i < len(keys); i++ {
		bursts[i], err = groups[keys[i]].finish(ctx, tx, contest)
	}
	return bursts, err
}

func (g *breakdown) finish(ctx context.Context, tx *store.Tx, contest int64) (Burst, error) {
	g.Addresses = len(g.byAddress)
	g.Address, g.AddressBallots = most(g.byAddress)
	g.Minute, g.MinuteBallots = most(g.byMinute)
	g.CandidateID, g.CandidateBallots = most(g.byCandidate)
	favourite, err := loadCandidate(ctx, tx, contest, g.CandidateID)
	g.Candidate = favourite.Name
	return g.Burst, err
}

// most gives the key with the highest count; of equals, the lowest key.
func most[K cmp.Ordered](counts map[K]int64) (top K, highest int64) {
	for key, count := range counts {
		if count > highest || count == highest && key < top {
			top, highest = key, count
		}
	}
	return top, highest
}
