package contest

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// Undecided says how many ballots are provisional, and whether counting some of them could matter.
type Undecided struct {
	Provisional      int64 `json:"provisional"`
	CouldChangePlace bool  `json:"could_change_place"`
	// Place is the highest one that is in doubt, in any category.
	Place int64 `json:"place,omitempty"`
	// Categories are those in which a place is in doubt, in the contest's order.
	Categories []CategoryInDoubt `json:"categories,omitempty"`
}

// A CategoryInDoubt has the highest of its own places that provisional ballots could change.
type CategoryInDoubt struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Place int64  `json:"place"`
}

// Undecided is secret for as long as the results are.
func (s *Service) Undecided(ctx context.Context, id int64, audience event.Audience) (found Undecided, err error) {
	b, err := s.readLive(ctx, id, audience, nil)
	switch {
	case err != nil:
		return found, err
	case b.hidesResultsFrom(audience):
		return found, ErrResultsHidden
	case b.provisional == 0:
		return found, nil
	}
	r, err := s.ranking(ctx, b, audience)
	if err != nil {
		return found, err
	}
	return r.undecided(), nil
}

// A contender is a standing candidate's votes, and the provisional ballots that could be added to them.
type contender struct {
	id, number, category, votes, provisional int64
	// inDoubt says that they could draw level with a rival or pass them, or a rival with them.
	inDoubt bool
}

func (c contender) most() int64 { return c.votes + c.provisional }

// contenders has a ranking for each category.
type contenders map[int64][]contender

const selectContenders = `SELECT id, number, category_id, coalesce(votes, 0), coalesce(provisional, 0)
	FROM candidates LEFT JOIN tallies ON candidate_id = id`

func contendersOf(contest int64) query {
	return sql(selectContenders+` WHERE contest_id = ? AND NOT disqualified`, contest)
}

func (q query) contenders(ctx context.Context, tx *store.Tx) ([]contender, error) {
	return store.All(ctx, tx, func(row store.Row) (c contender, err error) {
		err = row.Scan(&c.id, &c.number, &c.category, &c.votes, &c.provisional)
		return c, err
	}, q.sql, q.args...)
}

func readContenders(ctx context.Context, tx *store.Tx, contest int64) (contenders, error) {
	all, err := contendersOf(contest).contenders(ctx, tx)
	return byCategory(all), err
}

func byCategory(list []contender) contenders {
	all := contenders{}
	for _, c := range list {
		all[c.category] = append(all[c.category], c)
	}
	for _, ranking := range all {
		// Among equals, those who can gain come last, so that everyone's threats are further down.
		slices.SortFunc(ranking, func(a, b contender) int {
			return cmp.Or(cmp.Compare(b.votes, a.votes), cmp.Compare(a.provisional, b.provisional))
		})
		markDoubts(ranking)
	}
	return all
}

func markDoubts(ranking []contender) {
	reach := int64(-1) // the most that provisional ballots could give anyone further down
	for i, c := range slices.Backward(ranking) {
		ranking[i].inDoubt = reach >= c.votes || c.provisional > 0 && i > 0 && c.most() >= ranking[i-1].votes
		if c.provisional > 0 {
			reach = max(reach, c.most())
		}
	}
}

func (all contenders) undecided(c Contest) Undecided {
	found := Undecided{Provisional: c.provisional}
	for _, ranking := range all {
		if place := placeInDoubt(ranking); place > 0 && (found.Place == 0 || place < found.Place) {
			found.CouldChangePlace, found.Place = true, place
		}
	}
	for _, category := range c.Categories {
		if place := placeInDoubt(all[category.ID]); place > 0 {
			found.Categories = append(found.Categories, CategoryInDoubt{category.ID, category.Name, place})
		}
	}
	return found
}

// placeInDoubt is the highest one, or 0.
func placeInDoubt(ranking []contender) int64 {
	return int64(1 + slices.IndexFunc(ranking, func(c contender) bool { return c.inDoubt }))
}

func (all contenders) byID() map[int64]contender {
	found := map[int64]contender{}
	for _, ranking := range all {
		for _, c := range ranking {
			found[c.id] = c
		}
	}
	return found
}

// couldChangeTop reports whether someone outside a top, or tied across its edge, could gain a place in it.
func (all contenders) couldChangeTop(top int64) bool {
	for _, ranking := range all {
		reachesTop := func(c contender) bool { return c.provisional > 0 && c.most() >= ranking[top-1].votes }
		if int64(len(ranking)) > top && slices.ContainsFunc(ranking[top:], reachesTop) {
			return true
		}
	}
	return false
}
