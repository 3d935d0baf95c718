package chaos

import (
	"bytes"
	"slices"
	"time"
)

func (c *checker) checkRush() {
	rows, holds := make([]Row, len(c.Holds)), map[int64]Hold{}
	for i, hold := range c.Holds {
		rows[i], holds[hold.ID] = hold.Row, hold
	}
	c.matchRows(Claim, rows)
	c.checkReleases(holds)
	c.checkDeposits(holds)
	c.checkTenures("the receipts", c.toldTenures())
	c.checkTenures("SQL", c.storedTenures())

	if recount := count(c.board()); recount != c.Counts {
		c.report(Miscounted, "the rush counts %+v, and its %d plates are %+v", c.Counts, len(c.Plates), recount)
	}
	if !slices.Equal(c.ExportedHolds, c.Holds) {
		c.report(BadExport, "%d holds exported, %d stored", len(c.ExportedHolds), len(c.Holds))
	}
}

// byHold indexes acknowledged claims, releases or deposits. The crowd makes one of each at most.
func (c *checker) byHold(kind Kind) map[int64]Write {
	writes := map[int64]Write{}
	for _, w := range c.acknowledged[kind] {
		writes[max(w.Hold, w.Receipt.ID)] = w
	}
	return writes
}

func (c *checker) checkReleases(holds map[int64]Hold) {
	claims, releases, deposits := c.byHold(Claim), c.byHold(Release), c.byHold(Deposit)
	for id, w := range releases {
		switch state := holds[id].State; {
		case state == "released":
		case state == "expired" && !w.Answered.Before(claims[id].Receipt.Expires):
		case state == "sold" && deposits[id].Receipt.Outcome == "sold_late":
		default:
			c.report(Lost, "%+v, but the hold is %q", w, state)
		}
	}
	for _, hold := range c.Holds {
		if _, asked := releases[hold.ID]; hold.State == "released" && !asked {
			c.report(Unasked, "release of %+v", hold)
		}
	}
}

func (c *checker) checkDeposits(holds map[int64]Hold) {
	asked, paid := map[string]bool{}, map[int64]bool{}
	for _, w := range c.acknowledged[Deposit] {
		hold, sale := holds[w.Hold], w.Receipt.Outcome != "refund_due"
		asked[w.Subject], paid[w.Hold] = true, sale
		if c.Deposits[w.Subject] != (Payment{w.Hold, w.Receipt.Outcome}) || sale && (hold.State != "sold" || hold.Reference != w.Subject) {
			c.report(Lost, "%+v, but the hold is %+v", w, hold)
		}
	}
	for reference := range c.Deposits {
		if !asked[reference] {
			c.report(Unasked, "deposit %s", reference)
		}
	}
	for _, hold := range c.Holds {
		if hold.State == "sold" && !paid[hold.ID] {
			c.report(Unasked, "sale of %+v", hold)
		}
	}
}

// A tenure is a time during which a person certainly had a plate.
type tenure struct {
	Row
	from, until time.Time
}

var forever = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// toldTenures trusts nothing but the answers: a hold runs from its receipt until it could first
// have ended, and a sale from its receipt on.
func (c *checker) toldTenures() (tenures []tenure) {
	releases, deposits := c.byHold(Release), c.byHold(Deposit)
	for _, claim := range c.acknowledged[Claim] {
		held := tenure{Row{claim.Receipt.ID, claim.Person, claim.Subject}, claim.Answered, claim.Receipt.Expires}
		if release, released := releases[held.ID]; released && release.Sent.Before(held.until) {
			held.until = release.Sent
		}
		switch deposit := deposits[held.ID]; deposit.Receipt.Outcome {
		case "sold":
			held.until = forever
		case "sold_late":
			tenures = append(tenures, tenure{held.Row, deposit.Answered, forever})
		}
		if held.from.Before(held.until) {
			tenures = append(tenures, held)
		}
	}
	return tenures
}

func (c *checker) storedTenures() (tenures []tenure) {
	for _, hold := range c.Holds {
		if hold.State == "held" || hold.State == "sold" {
			tenures = append(tenures, tenure{Row: hold.Row, until: forever})
		}
	}
	return tenures
}

func (c *checker) checkTenures(source string, tenures []tenure) {
	slices.SortStableFunc(tenures, func(a, b tenure) int { return a.from.Compare(b.from) })
	longest := map[Rule]map[string]tenure{TwoHolders: {}, TwoPlates: {}}
	for _, next := range tenures {
		for rule, name := range map[Rule]string{TwoHolders: next.Subject, TwoPlates: next.Person} {
			earlier := longest[rule][name]
			if earlier.ID != next.ID && earlier.until.After(next.from) {
				c.report(rule, "%+v and %+v in %s", earlier.Row, next.Row, source)
			}
			if next.until.After(earlier.until) {
				longest[rule][name] = next
			}
		}
	}
}

// board is a letter for each plate, as the stored holds give it.
func (c *checker) board() []byte {
	letters := map[string]byte{}
	for _, hold := range c.Holds {
		if hold.State == "held" || hold.State == "sold" {
			letters[hold.Subject] = hold.State[0]
		}
	}
	board := make([]byte, len(c.Plates))
	for i, plate := range c.Plates {
		board[i] = max(letters[plate], 'f')
	}
	return board
}

func count(board []byte) Counts {
	return Counts{bytes.Count(board, []byte("f")), bytes.Count(board, []byte("h")), bytes.Count(board, []byte("s"))}
}
