package contest

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// replaceCandidates makes the sheet's candidates the contest's only ones, and says how many there were.
// Those who stay keep their id, and so their link.
func (e *editor) replaceCandidates(ctx context.Context, listed []Candidate) (int, error) {
	old, rehearsed, err := checkReplace(ctx, e.Tx, e.Contest, listed)
	if err != nil {
		return 0, err
	}
	if stayed := carryOver(old, listed); stayed == 0 && e.State == event.Draft {
		e.lastNumber = 0 // it was only a trial
	}
	// Those who stay are removed and added again, which their tallies, all at zero, would prevent.
	if _, err := e.Tx.Exec(ctx, `DELETE FROM tallies WHERE candidate_id IN (SELECT id FROM candidates WHERE contest_id = $1)`, e.ID); err != nil {
		return 0, err
	}
	if err := e.removeCandidates(ctx, old...); err != nil {
		return 0, err
	}
	if err := e.addCandidates(ctx, listed); err != nil {
		return 0, err
	}
	if err := e.reopenSubmissions(ctx); err != nil {
		return 0, err
	}
	return len(old), rehearsed.addToStored(ctx, e.Tx)
}

// checkReplace gives the present candidates, and the empty tallies of those with a rehearsal's ballots.
// These are kept for the record, so their candidates must stay.
func checkReplace(ctx context.Context, q store.Querier, c Contest, listed []Candidate) (old []Candidate, rehearsed tallies, err error) {
	if c.hasBallots() {
		return nil, nil, ErrHasBallots
	}
	if old, err = candidatesOf(c.ID).add(`ORDER BY number`).candidates(ctx, q); err != nil {
		return nil, nil, err
	}
	voted, err := candidatesOf(c.ID).add(`AND id IN (SELECT candidate_id FROM tallies)`).candidates(ctx, q)
	if err != nil || len(voted) == 0 {
		return old, nil, err
	}
	staying, rehearsed := map[int64]bool{}, tallies{}
	for _, was := range matchRelisted(old, listed) {
		staying[was.ID] = true
	}
	for _, candidate := range voted {
		if rehearsed[candidate.ID] = (tally{}); !staying[candidate.ID] {
			return nil, nil, ErrHasBallots.Saying("%s has ballots from a rehearsal. Keep them in the sheet, and disqualify them.", candidate.Name)
		}
	}
	return old, rehearsed, nil
}

// carryOver gives the listed candidates what they had among the old ones, and counts those who stay.
func carryOver(old, listed []Candidate) int {
	uploads, inSheet := map[string]string{}, map[int64]bool{}
	for _, c := range old {
		if c.Photo != "" {
			uploads[c.Photo] = c.upload
		}
	}
	for i, c := range listed {
		listed[i].upload, inSheet[c.Number] = uploads[c.Photo], true
	}
	relisted := matchRelisted(old, listed)
	for i, was := range relisted {
		c := &listed[i]
		c.ID, c.Disqualified = was.ID, was.Disqualified
		if c.Number == 0 && !inSheet[was.Number] {
			c.Number = was.Number
		}
		if c.Photo == was.Photo {
			c.upload = was.upload
		}
	}
	return len(relisted)
}

// matchRelisted finds who each listed candidate was, by index. The closest likeness goes first, so that
// namesakes are told apart by their category, number or occupation.
func matchRelisted(old, listed []Candidate) map[int]Candidate {
	name := func(c Candidate) string { return search.Key(c.Name) }
	inCategory := func(c Candidate) string { return name(c) + "\n" + categoryKey(c.Category) }
	number := func(c Candidate) string { return decimal(c.Number) }
	relisted := map[int]Candidate{}
	for _, key := range []func(Candidate) string{
		func(c Candidate) string { return inCategory(c) + "\n" + search.Key(c.Occupation) + "\n" + number(c) },
		func(c Candidate) string { return inCategory(c) + "\n" + search.Key(c.Occupation) },
		func(c Candidate) string { return inCategory(c) + "\n" + number(c) },
		inCategory,
		func(c Candidate) string { return name(c) + "\n" + search.Key(c.Occupation) },
		name,
		number,
	} {
		unmatched, taken := map[string][]Candidate{}, map[int64]bool{}
		for _, c := range old {
			unmatched[key(c)] = append(unmatched[key(c)], c)
		}
		for i, c := range listed {
			if _, matched := relisted[i]; matched {
				continue
			}
			if alike := unmatched[key(c)]; len(alike) > 0 && isRespelling(name(alike[0]), name(c)) {
				relisted[i], taken[alike[0].ID], unmatched[key(c)] = alike[0], true, alike[1:]
			}
		}
		old = slices.DeleteFunc(slices.Clone(old), func(c Candidate) bool { return taken[c.ID] })
	}
	return relisted
}

// isRespelling reports whether two names differ in at most a third of the longer, or in one letter,
// so that a link follows a corrected name and never leads to a stranger who was given the number.
func isRespelling(first, second string) bool {
	a, b := []rune(first), []rune(second)
	allowed := max(1, max(len(a), len(b))/3)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= allowed
}
