package chaos

import (
	"fmt"
	"maps"
	"slices"
)

// A Rule is one thing that must hold.
type Rule string

// The rules, each named for how it is broken.
const (
	Lost       Rule = "acknowledged write lost"
	Unasked    Rule = "write applied twice or unasked"
	IDReused   Rule = "id reused"
	Forgotten  Rule = "repeat answered differently"
	Misrefused Rule = "wrong refusal"
	TwoHolders Rule = "plate with two holders"
	TwoPlates  Rule = "person with two plates"
	Overspent  Rule = "allowance exceeded"
	PastLimit  Rule = "limit by address broken"
	Misdealt   Rule = "lottery dealt against its rule"
	Miscounted Rule = "counts do not add up"
	BadExport  Rule = "export differs from SQL"
	BadFrame   Rule = "subscriber misled"
	Behind     Rule = "subscriber's final state differs from SQL"
	Failed     Rule = "request failed"
)

// A Violation is one breach of a rule.
type Violation struct {
	Rule   Rule
	Detail string
}

func (v Violation) String() string { return string(v.Rule) + ": " + v.Detail }

// Only contention may refuse a write.
var fairRefusals = map[Kind][]string{
	Vote: {"already_voted"}, Claim: {"plate_taken", "already_has_plate"}, Approve: {"already_decided"}, Reject: {"already_decided"},
}

func isFair(w Write) bool {
	return slices.Contains(fairRefusals[w.Kind], w.Refusal) || w.Kind == Claim && w.Refusal == "address_limit" && w.Address != ""
}

// A Verdict is what Check found.
type Verdict struct {
	Violations []Violation
	// Grounds counts the refusals that were right, by how that was shown.
	Grounds map[string]int
}

type checker struct {
	Kept
	Verdict
	start                  Start
	acknowledged, doubtful map[Kind][]Write
	// names ties the clients' names for people to the site's, both ways.
	names map[string]string
	// authors has the write that made each row.
	authors map[Kind]map[int64]Write
}

// Check lists every way in which a site has broken its word. The site must be at rest.
func Check(history History, kept Kept) Verdict {
	c := &checker{
		Kept: kept, Verdict: Verdict{Grounds: map[string]int{}}, start: history.Start,
		acknowledged: map[Kind][]Write{}, doubtful: map[Kind][]Write{}, names: map[string]string{}, authors: map[Kind]map[int64]Write{},
	}
	for _, failure := range history.Failures {
		c.report(Failed, "%s", failure)
	}
	c.sortAnswers(history.Writes)
	c.matchRows(SignUp, kept.Users)
	c.matchRows(Post, kept.Posts)
	c.matchRows(Vote, kept.Ballots)
	c.checkConversation()
	c.checkContest()
	c.checkRush()
	c.checkRefusals(history)
	c.checkEdits()
	c.checkLotteries()
	c.checkRoom(history.Writes)
	c.checkAddresses()
	for _, viewer := range history.Viewers {
		c.checkViewer(viewer)
	}
	return c.Verdict
}

func (c *checker) report(rule Rule, format string, args ...any) {
	c.Violations = append(c.Violations, Violation{rule, fmt.Sprintf(format, args...)})
}

func (c *checker) sortAnswers(writes []Write) {
	first := map[string]Write{}
	for _, w := range writes {
		original, repeats := first[w.Key]
		switch {
		case repeats:
			if w.Refusal != "" || w.Receipt != original.Receipt {
				c.report(Forgotten, "%+v, then %+v", original, w)
			}
		case w.Refusal == "":
			first[w.Key] = w
			c.acknowledged[w.Kind] = append(c.acknowledged[w.Kind], w)
		case !isFair(w):
			c.report(Misrefused, "%+v", w)
		case w.Retried:
			c.doubtful[w.Kind] = append(c.doubtful[w.Kind], w)
		}
	}
}

// matchRows pairs each acknowledged write with its own row. Any other row needs a doubtful write.
func (c *checker) matchRows(kind Kind, rows []Row) {
	c.authors[kind] = c.match(kind, c.acknowledged[kind], rows)
}

func (c *checker) match(kind Kind, acknowledged []Write, rows []Row) (authors map[int64]Write) {
	unmatched := map[int64]Row{}
	for _, row := range rows {
		unmatched[row.ID] = row
	}
	given := map[int64]Write{}
	for _, w := range acknowledged {
		id := w.Receipt.ID
		if other, taken := given[id]; taken {
			c.report(IDReused, "%+v and %+v", other, w)
		}
		given[id] = w
		if row, found := unmatched[id]; found && c.explains(w, row) {
			delete(unmatched, id)
		} else {
			c.report(Lost, "%+v", w)
		}
	}
	doubtful := slices.Clone(c.doubtful[kind])
	for _, id := range slices.Sorted(maps.Keys(unmatched)) {
		if i := slices.IndexFunc(doubtful, func(w Write) bool { return c.explains(w, unmatched[id]) }); i >= 0 {
			given[id] = doubtful[i]
			doubtful = slices.Delete(doubtful, i, i+1)
		} else {
			c.report(Unasked, "%s %+v", kind, unmatched[id])
		}
	}
	return given
}

// explains reports whether a write could have made a row.
func (c *checker) explains(w Write, row Row) bool {
	ours, theirs := "client "+w.Person, "site "+row.Person
	if w.Subject != row.Subject {
		return false
	}
	if c.names[ours] == "" && c.names[theirs] == "" {
		if w.Refusal != "" {
			return true // a guess, which must not bind later rows
		}
		c.names[ours], c.names[theirs] = theirs, ours
	}
	return c.names[ours] == theirs
}
