package contest

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// An Allowance is what a voter has left, and how the rest was spent.
type Allowance struct {
	// Name is the roster's for the voter.
	Name     string     `json:"name,omitempty"`
	Left     int64      `json:"left"`
	Chosen   []Choice   `json:"chosen"`
	RenewsAt event.Time `json:"renews_at"`
	// Elsewhere counts the spent votes that are not among the Chosen, since this caller may not see them.
	Elsewhere int64          `json:"elsewhere"`
	Receipts  []PublicBallot `json:"receipts"`
	// Categories is absent unless each has an allowance of its own.
	Categories []CategoryLeft `json:"categories,omitempty"`
}

// A CategoryLeft is what a voter can still give in one category.
type CategoryLeft struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Left int64  `json:"left"`
}

// A Choice is a voter's votes for one candidate.
type Choice struct {
	CandidateID int64 `json:"candidate_id"`
	// Votes leaves out those that are Provisional or Void. All are spent.
	Votes        int64 `json:"votes"`
	Provisional  int64 `json:"provisional"`
	Void         int64 `json:"void"`
	Disqualified bool  `json:"disqualified"`
}

// Allowance is read from SQL, so that it shows no ballot that might yet be lost.
func (s *Service) Allowance(ctx context.Context, id int64, audience event.Audience, caller participant.Caller) (Allowance, error) {
	c, err := s.Get(ctx, id, audience)
	if err != nil {
		return Allowance{}, err
	}
	own, err := s.ownBallotsOf(ctx, c, caller)
	if err != nil {
		return Allowance{}, err
	}
	var now time.Time // which only a daily allowance needs
	if c.Period == PeriodDay {
		if now, err = s.now(ctx); err != nil {
			return Allowance{}, err
		}
	}
	allowance := Allowance{Left: c.Allowance, Chosen: []Choice{}, Receipts: []PublicBallot{}, RenewsAt: c.nextDay(now)}
	if allowance.Name, err = participant.RosterName(ctx, s.db, Partition(id), own.voter); err != nil {
		return Allowance{}, err
	}
	if some, err := own.mayExist(ctx, s.db); err != nil || !some {
		allowance.divide(c, nil)
		return allowance, err
	}
	if allowance.Receipts, err = own.receipts(ctx, s.db, s.maskOf(id)); err != nil {
		return Allowance{}, err
	}
	columns := sql(`SELECT candidate_id, count(*) FILTER (WHERE ` + isCounted + `), count(*) FILTER (WHERE ` + isProvisional + `),
		count(*) FILTER (WHERE ` + isVoid + `), disqualified, candidates.category_id, shown`)
	choices := own.since(c.dayAt(now), columns).
		add(`JOIN candidates ON candidates.id = candidate_id GROUP BY candidate_id, disqualified, candidates.category_id, shown ORDER BY min(b.id)`)
	spent := map[int64]int64{} // by category, of the shown ballots alone: voting in one is a choice too
	err = choices.each(ctx, s.db, func(row store.Row) error {
		var choice Choice
		var category int64
		var shown bool
		err := row.Scan(&choice.CandidateID, &choice.Votes, &choice.Provisional, &choice.Void, &choice.Disqualified, &category, &shown)
		votes := choice.Votes + choice.Provisional + choice.Void
		allowance.Left = max(allowance.Left-votes, 0)
		if shown {
			spent[category] += votes
			allowance.Chosen = append(allowance.Chosen, choice)
		} else {
			allowance.Elsewhere += votes
		}
		return err
	})
	allowance.divide(c, spent)
	return allowance, err
}

// divide says what is left in each category, given the ballots that were cast there.
func (a *Allowance) divide(c Contest, spent map[int64]int64) {
	if !c.byCategory() {
		return
	}
	var usable int64
	for _, category := range c.Categories {
		if category.Candidates == 0 { // all are disqualified
			continue
		}
		left := min(max(c.VotesPerCategory-spent[category.ID], 0), a.Left)
		a.Categories, usable = append(a.Categories, CategoryLeft{ID: category.ID, Name: category.Name, Left: left}), usable+left
	}
	a.Left = min(a.Left, usable)
}
