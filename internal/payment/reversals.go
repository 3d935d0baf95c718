package payment

// matchByReference undoes the payments that other rows take back, under the same reference or by naming it.
func matchByReference(lines []Line) {
	// payments has a row for each reference that is a payment's, the last good one if there is any.
	payments := map[string]*Line{}
	for i := range lines {
		line := &lines[i]
		if earlier := payments[line.About]; line.About != "" && !line.movesBack && (earlier == nil || line.Verdict == Paid) {
			payments[line.About] = line
		}
	}
	takenBack := map[string]int{}
	for i := range lines {
		line := &lines[i]
		if line.TakesBack = takesBack(line, payments[line.About]); !line.TakesBack {
			continue
		}
		takenBack[line.About] = line.Number
		line.Unmatched = line.movesBack && payments[line.About] == nil && line.original == ""
		// PayPal's conversions and withdrawals point to a payment too, and have types of their own.
		if line.original != "" && (line.Verdict == Reversed || line.Get("type") == "") {
			line.About = line.original
			takenBack[line.About] = line.Number
		}
	}
	delete(takenBack, "")
	for i, line := range lines {
		if by := takenBack[line.About]; by != 0 && line.Verdict == Paid {
			lines[i].Verdict, lines[i].UndoneBy = Undone, by
		}
	}
}

// takesBack reports whether a row casts doubt on the payment of its reference, which the sheet may lack.
// A failed attempt does not: it is often followed by a good one.
func takesBack(line, payment *Line) bool {
	isPaid := payment != nil && payment.Verdict == Paid
	switch line.Verdict {
	case Reversed, Outgoing, Unpaid:
		return true
	case Cancelled:
		return !isPaid || !line.attempt || !line.precedes(payment)
	case Fee:
		return isPaid && line.covers(payment)
	default:
		return false
	}
}

// covers tells a fee from the refund of a payment whose memo speaks of one.
func (l *Line) covers(payment *Line) bool { return payment.size > 0 && l.size >= payment.size }

// precedes goes by the rows' times where they have them, since many statements put the newest first.
func (l *Line) precedes(other *Line) bool {
	if l.time != "" && other.time != "" && l.time != other.time {
		return l.time < other.time
	}
	return l.Number < other.Number
}

// A refund is compared with this many of one subject's payments, so that time grows in step with the rows.
const maxCompared = 100

// MatchBySubject lets each Unmatched row take back one payment for the same thing, such as a hold.
// subjects gives the things that a row may be for. recorded tells whether a reference's identity is
// that of an earlier payment, so that the row is about that one.
func MatchBySubject(lines []Line, subjects func(Line) []int64, recorded func(identity string) bool) {
	payments := map[int64][]*Line{}
	for i := range lines {
		if line := &lines[i]; line.Verdict == Paid || line.Verdict == Reversed && !line.movesBack {
			for _, subject := range subjects(*line) {
				payments[subject] = append(payments[subject], line)
			}
		}
	}
	taken := map[*Line]bool{}
	for i := range lines {
		back := &lines[i]
		back.Unmatched = back.Unmatched && !recorded(back.About)
		if !back.Unmatched && (back.Verdict != Fee || back.TakesBack) {
			continue
		}
		var best *Line
		for _, subject := range subjects(*back) {
			open := payments[subject]
			for len(open) > 0 && taken[open[0]] {
				open = open[1:]
			}
			payments[subject] = open
			for _, payment := range open[:min(len(open), maxCompared)] {
				if !taken[payment] && (back.Unmatched || back.covers(payment)) && (best == nil || back.prefers(payment, best)) {
					best = payment
				}
			}
		}
		if best == nil {
			continue
		}
		taken[best], back.About, back.TakesBack, back.Unmatched = true, best.About, true, false
		if best.Verdict == Paid {
			best.Verdict, best.UndoneBy = Undone, back.Number
		}
	}
}

// prefers chooses what a refund is of: a payment that says it was refunded, or else the last before it.
func (l *Line) prefers(payment, other *Line) bool {
	if payment.Verdict != other.Verdict {
		return payment.Verdict == Reversed
	}
	return payment.precedes(l) && (other.precedes(payment) || !other.precedes(l))
}
