package chaos

import (
	"maps"
	"slices"
)

func (c *checker) checkContest() {
	told := make([]Row, len(c.acknowledged[Vote]))
	for i, w := range c.acknowledged[Vote] {
		told[i] = Row{Person: w.Person, Subject: w.Subject}
	}
	c.checkAllowances("the receipts", told)
	c.checkAllowances("SQL", c.Ballots)

	recount, void := map[string]int{}, c.voided()
	for _, ballot := range c.countedBallots() {
		if !void[ballot.ID] {
			recount[ballot.Subject]++
		}
	}
	if !maps.Equal(recount, c.Tallies) {
		c.report(Miscounted, "the tallies are %v, and the ballots give %v", c.Tallies, recount)
	}
	if !slices.Equal(c.ExportedBallots, c.Ballots) {
		c.report(BadExport, "%d ballots exported, %d stored", len(c.ExportedBallots), len(c.Ballots))
	}
}

func (c *checker) checkAllowances(source string, ballots []Row) {
	byVoter, byChoice := map[string]int{}, map[[2]string]int{}
	for _, ballot := range ballots {
		choice := [2]string{ballot.Person, ballot.Subject}
		byVoter[ballot.Person]++
		byChoice[choice]++
		if byVoter[ballot.Person] > VotesPerVoter || byChoice[choice] > VotesPerCandidate {
			c.report(Overspent, "%s in %s", ballot.Person, source)
		}
	}
}
