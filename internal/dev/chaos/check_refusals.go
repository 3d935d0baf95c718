package chaos

import (
	"slices"
	"time"
)

// A Span is a stretch of time, with both its ends.
type Span struct{ From, Until time.Time }

func (s Span) overlaps(other Span) bool {
	return !s.From.After(other.Until) && !other.From.After(s.Until)
}

// A Disturbance lasts from a fault until the nodes have had time to compare Redis with SQL.
type Disturbance struct {
	Span
	// Rewound means that a Redis without some committed writes was answering.
	Rewound bool
}

// A Possession is a time during which, by the rush's stored history, a hold had its plate.
type Possession struct {
	Hold int64
	Span
}

// How a refusal was shown to be right.
const (
	VotesWereSpent  = "already_voted: the voter's ballots were stored"
	PersonHadAPlate = "already_has_plate: the person's hold was stored"
	PlateWasHeld    = "plate_taken: another's hold was stored"
	RivalWasLost    = "plate_taken: a fault may have lost a rival's claim"
	DepositWasLost  = "plate_taken: a fault may have lost a late deposit"
	RedisWasBehind  = "plate_taken: Redis may have been out of date"
)

// lastAttempt is when the answer can have been decided. The site's times are whole milliseconds.
func (w Write) lastAttempt() Span {
	from := w.Sent
	if w.Resent.After(from) {
		from = w.Resent
	}
	return Span{from.Truncate(time.Millisecond), w.Answered}
}

// checkRefusals wants stored facts behind each refusal for contention, at the time when it was given.
func (c *checker) checkRefusals(history History) {
	ballots, takers := map[string][]Row{}, map[string][]Write{}
	for _, ballot := range c.Ballots {
		voter := c.authors[Vote][ballot.ID].Person
		ballots[voter] = append(ballots[voter], ballot)
	}
	byPlate, byPerson := map[string][]Possession{}, map[string][]Possession{}
	for _, held := range c.Possessions {
		claim := c.authors[Claim][held.Hold]
		byPlate[claim.Subject], byPerson[claim.Person] = append(byPlate[claim.Subject], held), append(byPerson[claim.Person], held)
	}
	keys := map[string]bool{}
	for _, w := range history.Writes {
		claim := w
		if w.Kind == Deposit {
			claim = c.authors[Claim][w.Hold]
			w.Person = claim.Person
		}
		if claim.Kind == Claim && !keys[w.Key] {
			keys[w.Key], takers[claim.Subject] = true, append(takers[claim.Subject], w)
		}
	}
	for _, w := range history.Writes {
		var ground string
		switch w.Refusal {
		case "already_voted":
			ground = c.whyAlreadyVoted(w, ballots[w.Person])
		case "already_has_plate":
			if slices.ContainsFunc(byPerson[w.Person], func(held Possession) bool { return held.overlaps(w.lastAttempt()) }) {
				ground = PersonHadAPlate
			}
		case "plate_taken":
			ground = c.whyTaken(w, byPlate[w.Subject], takers[w.Subject], history.Disturbances)
		default:
			continue
		}
		if ground == "" {
			c.report(Misrefused, "%+v, which was not so; the plate's holds were %v, and its writes %+v", w, byPlate[w.Subject], takers[w.Subject])
		} else {
			c.Grounds[ground]++
		}
	}
}

// whyAlreadyVoted allows no exception, since this refusal waits for SQL.
func (c *checker) whyAlreadyVoted(w Write, ballots []Row) string {
	cast, forCandidate := 0, 0
	for _, ballot := range ballots {
		if !c.authors[Vote][ballot.ID].Sent.After(w.Answered) && !c.CastAt[ballot.ID].After(w.Answered) {
			if cast++; ballot.Subject == w.Subject {
				forCandidate++
			}
		}
	}
	if cast >= VotesPerVoter || forCandidate >= VotesPerCandidate {
		return VotesWereSpent
	}
	return ""
}

// whyTaken allows three exceptions, since this refusal is Redis's alone. Each needs a fault, and someone else
// among the takers: the plate's claims, and the deposits that could take it back for a hold that has ended.
func (c *checker) whyTaken(w Write, possessions []Possession, takers []Write, disturbances []Disturbance) string {
	asked := w.lastAttempt()
	heldDuring := func(span Span) bool {
		return slices.ContainsFunc(possessions, func(held Possession) bool {
			return held.overlaps(span) && c.authors[Claim][held.Hold].Person != w.Person
		})
	}
	if heldDuring(asked) {
		return PlateWasHeld
	}
	for _, disturbance := range disturbances {
		for _, rival := range takers {
			if rival.Person == w.Person || rival.Sent.After(w.Answered) {
				continue
			}
			// Two claims that were refused outright do not excuse each other.
			couldHaveWon := rival.Retried || rival.Refusal != "plate_taken" || heldDuring(Span{rival.Sent, rival.Answered})
			// A fault that begins after the refusal can still lose a rival who is waiting for the commit.
			couldBeLost := !rival.Answered.Before(asked.From) && (disturbance.overlaps(asked) || disturbance.overlaps(Span{asked.From, rival.Answered}))
			switch {
			case rival.Kind == Deposit:
				if rival.Retried && couldBeLost {
					return DepositWasLost
				}
			case couldHaveWon && couldBeLost:
				return RivalWasLost
			case couldHaveWon && disturbance.Rewound && disturbance.overlaps(asked):
				return RedisWasBehind
			}
		}
	}
	return ""
}
