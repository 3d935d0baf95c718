package chaos

import (
	"slices"
)

// An Edition is a contest as its edits have left it. Each edit raises the version by one.
type Edition struct {
	Version int
	Title   string
}

// Edited is what the site holds of the operator's work. The Subject of a void is its reason.
type Edited struct {
	Edition
	// Candidates leaves out those that the contest began with.
	Candidates, Voids []Row
}

// inOrder lists the acknowledged writes of some kinds as they were sent.
func (c *checker) inOrder(kinds ...Kind) (writes []Write) {
	for _, kind := range kinds {
		writes = append(writes, c.acknowledged[kind]...)
	}
	slices.SortFunc(writes, func(a, b Write) int { return a.Sent.Compare(b.Sent) })
	return writes
}

// contestEdits are in the order of their effects, since the operator makes one at a time.
func (c *checker) contestEdits() []Write { return c.inOrder(Rename, AddCandidate, Void, UndoVoid) }

func (e Edition) after(edit Write) Edition {
	if e.Version++; edit.Kind == Rename {
		e.Title = edit.Subject
	}
	return e
}

// voided is the ballots that the operator has left void.
func (c *checker) voided() map[int64]bool {
	void := map[int64]bool{}
	for _, edit := range c.inOrder(Void, UndoVoid) {
		void[edit.Ballot] = edit.Kind == Void
	}
	return void
}

func (c *checker) checkEdits() {
	c.matchRows(AddCandidate, c.Edited.Candidates)
	c.matchRows(Void, c.Edited.Voids)
	want := c.start.Edition
	for _, edit := range c.contestEdits() {
		want = want.after(edit)
	}
	if got := c.Edited.Edition; got != want {
		c.report(lostOrUnasked(got.Version, want.Version), "the contest is %+v, and its edits give %+v", got, want)
	}

	var imported []string
	for _, w := range c.inOrder(AddPlate) {
		imported = append(imported, w.Subject)
	}
	if got := c.Plates[min(c.start.Plates, len(c.Plates)):]; len(c.Plates) < c.start.Plates || !slices.Equal(got, imported) {
		c.report(lostOrUnasked(len(got), len(imported)), "the rush has %d plates, ending in %q, and began with %d and was given %q",
			len(c.Plates), got, c.start.Plates, imported)
	}
}

func lostOrUnasked(stored, told int) Rule {
	if stored > told {
		return Unasked
	}
	return Lost
}
