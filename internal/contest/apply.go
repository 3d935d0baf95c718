package contest

import (
	"context"
	"fmt"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

var ballotColumns = []string{
	"contest_id", "id", "at", "candidate_id", "day", "slot", "candidate_slot", "voter", "address", "browser",
	"category_id", "category_slot", "address_day", "address_place", "over_limit", "cast_by",
}

// Apply implements ledger.Domain. Any number of votes take three statements at most.
func (s *Service) Apply(ctx context.Context, tx *store.Tx, p ledger.Partition, entries []ledger.Entry) error {
	// A change of state is announced with its counts, so the votes before it are stored first.
	if i := 1 + slices.IndexFunc(entries[1:], func(e ledger.Entry) bool { return e.Kind == event.KindStateChanged }); i > 0 {
		if err := s.Apply(ctx, tx, p, entries[:i]); err != nil {
			return err
		}
		return s.Apply(ctx, tx, p, entries[i:])
	}
	id, gains := p.Number(), tallies{}
	ballots := store.Rows{Table: "ballots", Columns: ballotColumns}
	passes := participant.Passes{}
	for _, entry := range entries {
		var err error
		switch entry.Kind {
		case kindVoted:
			var v voted
			v, err = ledger.Decode[voted](entry)
			ballots.Add(id, v.Ballot, entry.At.UnixMilli(), v.Candidate, v.Day, v.Slot, v.CandidateSlot, v.Voter, v.Address, v.Browser,
				v.Category, v.CategorySlot, v.AddressDay, v.AddressPlace, v.OverLimit, v.CastBy)
			gains.add(v.Candidate, v.Status, 1)
		case participant.KindPassChanged:
			err = passes.Add(entry)
		case kindSubmitted:
			err = applySubmission(ctx, tx, id, entry)
		default:
			err = applyState(ctx, tx, id, entry)
		}
		if err != nil {
			return err
		}
	}
	if err := passes.Save(ctx, tx, p); err != nil {
		return err
	}
	if err := tx.Insert(ctx, &ballots); err != nil {
		return err
	}
	if total := gains.total(); total.void > 0 || total.provisional > 0 {
		err := tx.ExecOne(ctx, `UPDATE contests SET voided = voided + $2, provisional = provisional + $3 WHERE id = $1`, id, total.void, total.provisional)
		if err != nil {
			return err
		}
	}
	return gains.addToStored(ctx, tx)
}

func applyState(ctx context.Context, tx *store.Tx, id int64, entry ledger.Entry) error {
	if entry.Kind != event.KindStateChanged {
		return fmt.Errorf("a contest has no entries of the kind %q", entry.Kind)
	}
	state, err := participant.ApplyVenue(ctx, tx, Partition(id), entry)
	if err != nil {
		return err
	}
	c, err := loadContest(ctx, tx, id)
	if err != nil {
		return err
	}
	previous := c.State
	c.State = state
	if err := announceState(ctx, tx, c, previous, entry.At); err != nil {
		return err
	}
	return tx.ExecOne(ctx, `UPDATE contests SET state = $2 WHERE id = $1`, id, string(state))
}

// talliesOf selects each candidate's id and votes. More conditions may follow.
func talliesOf(contest int64) query {
	return sql(`SELECT id, coalesce(votes, 0) FROM candidates LEFT JOIN tallies ON candidate_id = id WHERE contest_id = ?`, contest)
}

// talliesOfSome is talliesOf for some candidates. It hides the contest from the planner, which would
// otherwise read all of its candidates.
func talliesOfSome(contest int64, candidates []int64) query {
	return sql(`SELECT id, coalesce(votes, 0) FROM candidates LEFT JOIN tallies ON candidate_id = id
		WHERE contest_id + 0 = ? AND id = ANY(?)`, contest, append([]int64{}, candidates...))
}
