package chaos

import "slices"

// A Lottery is what the site held of one, once it was dealt or the run was over.
type Lottery struct {
	Rush int64
	// The Subject of a ticket is the id of the plate that it chose.
	Tickets []Row
	// Deal is nil if it was never drawn.
	Deal *Deal
}

// A Deal is how a lottery came out.
type Deal struct {
	Plates int
	// Complaint is what "hubbub verify" said, if it failed.
	Complaint string
	// Recorded and Held have a ticket's number and its plate, by the public record and by the holds.
	Recorded, Held []string
	// Waiting has the drawn place of each person on the waiting list, from its head.
	Waiting []int
}

func (c *checker) checkLotteries() {
	tickets := map[int64][]Write{}
	for _, w := range c.acknowledged[Ticket] {
		tickets[w.Rush] = append(tickets[w.Rush], w)
	}
	for _, lottery := range c.Lotteries {
		c.match(Ticket, tickets[lottery.Rush], lottery.Tickets)
		delete(tickets, lottery.Rush)
		deal := lottery.Deal
		switch {
		case deal == nil:
		case deal.Complaint != "":
			c.report(Misdealt, "rush %d fails its verification: %s", lottery.Rush, deal.Complaint)
		case len(deal.Recorded) != deal.Plates || !slices.Equal(deal.Held, deal.Recorded):
			c.report(Misdealt, "rush %d, of %d plates, recorded %q and gave %q", lottery.Rush, deal.Plates, deal.Recorded, deal.Held)
		case len(deal.Waiting) != len(lottery.Tickets)-deal.Plates || !slices.IsSorted(deal.Waiting):
			c.report(Misdealt, "in rush %d, of %d tickets, these places wait: %v", lottery.Rush, len(lottery.Tickets), deal.Waiting)
		}
	}
	for rush := range tickets {
		c.report(Lost, "the lottery of rush %d", rush)
	}
}
