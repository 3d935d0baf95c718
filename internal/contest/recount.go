package contest

import (
	"context"
	"fmt"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	recountAttempts = 20
	recountPause    = 100 * time.Millisecond
)

// A Recount compares the ballots with the tallies in SQL, which live boards and exports show, and
// with the counters in Redis, which the gallery shows.
type Recount struct {
	Matches     bool  `json:"matches"`
	Ballots     int64 `json:"ballots"`
	Void        int64 `json:"void"`
	Provisional int64 `json:"provisional"`
	Counted     int64 `json:"counted"`
	// Total is what the board shows for Counted.
	Total       int64        `json:"total"`
	Differences []Difference `json:"differences"`
}

// A Difference is a count that the ballots do not bear out.
type Difference struct {
	CandidateID int64  `json:"candidate_id"`
	Where       string `json:"where"`
	Shown       int64  `json:"shown"`
	Counted     int64  `json:"counted"`
}

// Recount counts every ballot afresh. Voting may go on meanwhile.
func (s *Service) Recount(ctx context.Context, id int64) (Recount, error) {
	for range recountAttempts {
		candidates, err := store.All(ctx, s.db, store.Value[int64], `SELECT id FROM candidates WHERE contest_id = $1`, id)
		if err != nil {
			return Recount{}, err
		}
		shown, err := s.readLive(ctx, id, event.Operators, candidates)
		if err != nil {
			return Recount{}, err
		}
		if recount, done, err := s.recountAgainst(ctx, shown); done || err != nil {
			return recount, err
		}
	}
	return Recount{}, ledger.ErrUnavailable.Saying("Redis and SQL do not agree on which ballots there are. Try again in a moment.")
}

// recountAgainst gives SQL a moment to commit the ballots that Redis has shown. It is not done if
// SQL still lacks some, or if the contest has been edited since.
func (s *Service) recountAgainst(ctx context.Context, shown liveContest) (recount Recount, done bool, err error) {
	for range 2 {
		recount, err = event.Snapshot(ctx, s.db, shown.ID, loadContest, func(tx *store.Tx, c Contest) (Recount, error) {
			if done = c.Version == shown.Version && c.ballots >= shown.ballots; !done {
				return Recount{}, nil
			}
			return compare(ctx, tx, c, shown)
		})
		if done || err != nil {
			break
		}
		store.Sleep(ctx, recountPause)
	}
	return recount, done, err
}

// Check recounts every contest in SQL alone, and describes what does not add up.
func (s *Service) Check(ctx context.Context) (problems []string, err error) {
	ids, err := store.All(ctx, s.db, store.Value[int64], `SELECT id FROM contests ORDER BY id`)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		r, err := event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (Recount, error) { return compare(ctx, tx, c, liveContest{Contest: c}) })
		if err != nil {
			return nil, err
		}
		if r.Counted != r.Total {
			problems = append(problems, fmt.Sprintf("%s: the total is %d, but %d ballots count", Partition(id), r.Total, r.Counted))
		}
		for _, d := range r.Differences {
			problems = append(problems, fmt.Sprintf("%s: candidate %d has a tally of %d, but %d ballots %s",
				Partition(id), d.CandidateID, d.Shown, d.Counted, either(d.Where == "provisional", "are provisional", "count")))
		}
	}
	return problems, nil
}

// compare allows for the ballots that were cast after Redis was read.
func compare(ctx context.Context, tx *store.Tx, c Contest, shown liveContest) (Recount, error) {
	r := Recount{Total: c.Total, Differences: []Difference{}}
	all, later := tallies{}, tallies{}
	columns := sql(`SELECT candidate_id, id > ?, `+ballotStatus+`, count(*)`, shown.ballots+c.skipped)
	err := Selection{}.of(c.ID, columns).add(`GROUP BY 1, 2, 3`).each(ctx, tx, func(row store.Row) error {
		var candidate, count int64
		var isLater bool
		var status Status
		err := row.Scan(&candidate, &isLater, &status, &count)
		if all.add(candidate, status, count); isLater {
			later.add(candidate, status, count)
		}
		return err
	})
	if err != nil {
		return r, err
	}
	stored, err := sql(selectContenders+` WHERE contest_id = ? ORDER BY id`, c.ID).contenders(ctx, tx)
	for _, candidate := range stored {
		id := candidate.id
		r.note(Difference{id, "sql", candidate.votes, all[id].counted})
		r.note(Difference{id, "provisional", candidate.provisional, all[id].provisional})
		if votes, read := shown.votes[id]; read {
			r.note(Difference{id, "redis", votes, all[id].counted - later[id].counted})
		}
	}
	total := all.total()
	r.Counted, r.Provisional, r.Void, r.Ballots = total.counted, total.provisional, total.void, total.counted+total.provisional+total.void
	r.Matches = len(r.Differences) == 0 && r.Counted == r.Total && r.Provisional == c.provisional
	return r, err
}

func (r *Recount) note(d Difference) {
	if d.Shown != d.Counted {
		r.Differences = append(r.Differences, d)
	}
}
