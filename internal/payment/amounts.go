package payment

import (
	"regexp"
	"slices"

	"hubbub/internal/money"
)

// A Sum is a cell that says how much a row brought in.
type Sum struct{ Heading, Text string }

var netHeading = regexp.MustCompile(`(?i)\bnet\b|净额`)

// Sums gives the cells that best say what the payer paid: what was received, or else what was
// credited, or else the amounts, of which one less fees comes last.
func (l Line) Sums() []Sum {
	var ranked [4][]Sum
	for i, text := range l.Details() {
		heading := l.statement.headings[i]
		rank, isSum := map[role]int{received: 0, credit: 1, amount: 2}[l.statement.roles[i]]
		if text = trim(text); !isSum || !isFilled(text) {
			continue
		}
		if reading, err := money.Parse(text); err == nil && reading.Amount == 0 {
			continue
		}
		if netHeading.MatchString(heading) {
			rank = 3
		}
		ranked[rank] = append(ranked[rank], Sum{Heading: heading, Text: text})
	}
	for _, sums := range ranked {
		if len(sums) > 0 {
			return sums
		}
	}
	return nil
}

// Codes gives what may be payment codes, from any cell of the row. See CodesIn.
func (l Line) Codes() (codes []string) {
	for _, text := range slices.Concat(l.Values(), l.Remarks) {
		codes = append(codes, CodesIn(text)...)
	}
	return codes
}
