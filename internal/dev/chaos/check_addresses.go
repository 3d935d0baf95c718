package chaos

import (
	"slices"
	"time"
)

// The limits by address, of the contest and of the rush.
const (
	VotersPerAddress  = 2
	HoldersPerAddress = 2
)

// An Origin is where and on which day a stored ballot was cast, and the status that the site exports for it.
type Origin struct {
	Address, Day, Status string
}

// statusOf works out each ballot's status as it was cast, from the order of the ballots and the rules.
func (c *checker) statusOf() map[int64]string {
	statuses, voters := map[int64]string{}, map[[2]string][]string{}
	for _, ballot := range c.Ballots {
		origin := c.Origins[ballot.ID]
		here := [2]string{origin.Address, origin.Day}
		if !slices.Contains(voters[here], ballot.Person) && len(voters[here]) < VotersPerAddress {
			voters[here] = append(voters[here], ballot.Person)
		}
		switch rule := c.Rules[origin.Address]; {
		case rule == "block":
			statuses[ballot.ID] = "void"
		case rule == "allow" || slices.Contains(voters[here], ballot.Person):
			statuses[ballot.ID] = "counted"
		default:
			statuses[ballot.ID] = "provisional"
		}
	}
	return statuses
}

// countedBallots are those that the tallies must have unless the operator voids them, in order.
func (c *checker) countedBallots() []Row {
	statuses := c.statusOf()
	return slices.DeleteFunc(slices.Clone(c.Ballots), func(ballot Row) bool { return statuses[ballot.ID] != "counted" })
}

func (c *checker) provisionalBallots() (count int) {
	for _, status := range c.statusOf() {
		if status == "provisional" {
			count++
		}
	}
	return count
}

func (c *checker) checkAddresses() {
	statuses, void := c.statusOf(), c.voided()
	for id, origin := range c.Origins {
		want, stored := statuses[id]
		if void[id] {
			want = "void"
		}
		if stored && origin.Status != want {
			c.report(PastLimit, "ballot %d is %s, and should be %s", id, origin.Status, want)
		}
	}
	for _, w := range c.acknowledged[Vote] {
		if status, stored := statuses[w.Receipt.ID]; stored && w.Receipt.Provisional != (status != "counted") {
			c.report(PastLimit, "%+v, and the ballot should be %s", w, status)
		}
	}
	c.checkHoldersPerAddress()
}

// checkHoldersPerAddress goes by the answers alone. It leaves out late sales, which no limit refuses.
func (c *checker) checkHoldersPerAddress() {
	claims, byAddress := c.byHold(Claim), map[string][]tenure{}
	for _, held := range c.toldTenures() {
		if claim := claims[held.ID]; claim.Address != "" && held.from.Equal(claim.Answered) {
			byAddress[claim.Address] = append(byAddress[claim.Address], held)
		}
	}
	for address, tenures := range byAddress {
		for _, held := range tenures {
			if holders := holdersAt(tenures, held.from); holders > HoldersPerAddress {
				c.report(PastLimit, "%d people at %s had plates at once, with %+v", holders, address, held.Row)
			}
		}
	}
}

func holdersAt(tenures []tenure, moment time.Time) (holders int) {
	for _, held := range tenures {
		if !held.from.After(moment) && held.until.After(moment) {
			holders++
		}
	}
	return holders
}
