package label

import (
	"strings"
	"sync"

	"hubbub/internal/search"
)

// An Index finds labels by what people type. Their numbers count from 1, in the order given.
type Index struct {
	identities []Identity
	bare       []string
	masks      []uint64
	// Labels that differ only in their separators form a chain, from the last to the first.
	last     map[string]int
	previous []int
	// searchable is made when a search first finds nothing.
	searchable func() []searchable
}

type searchable struct {
	key    string
	number int64
}

// NewIndex indexes distinct identities.
func NewIndex(identities []Identity) *Index {
	size := len(identities)
	x := &Index{identities: identities, bare: make([]string, size), masks: make([]uint64, size), last: make(map[string]int, size), previous: make([]int, size)}
	for i, identity := range identities {
		bare := identity.Bare()
		x.bare[i], x.masks[i], x.previous[i] = bare, maskOf(bare), x.last[bare]
		x.last[bare] = i + 1
	}
	x.searchable = sync.OnceValue(func() []searchable {
		labels := make([]searchable, size)
		for i, identity := range identities {
			labels[i].key = search.Key(string(identity))
			labels[i].number, _ = search.Number(string(identity))
		}
		return labels
	})
	return x
}

// Find gives the number of the label that was meant, or zero. Separators between digits may be added
// or left out, though not moved; that is ambiguous where it fits several labels.
func (x *Index) Find(text string) (number int, ambiguous bool) {
	typed, fits := Of(text), 0
	for n := x.last[typed.Bare()]; n != 0; n = x.previous[n-1] {
		switch identity := x.identities[n-1]; {
		case identity == typed:
			return n, false
		case identity.Fits(typed):
			number = n
			fits++
		}
	}
	if fits > 1 {
		return 0, true
	}
	return number, false
}

// A Search is what a label must contain, end with, and have none of. An empty part asks nothing.
type Search struct {
	Contains, Ends, Without string
}

// Matcher returns a test of a label's number, or nil if every label matches.
func (x *Index) Matcher(wanted Search) func(number int) bool {
	contains, ends, without := Of(wanted.Contains), Of(wanted.Ends), Of(wanted.Without).Bare()
	if contains == "" && ends == "" && without == "" {
		return nil
	}
	containing, ending := x.containing(wanted.Contains), x.part(ends, strings.HasSuffix)
	unwanted := maskOf(without)
	return func(number int) bool {
		shared := x.masks[number-1] & unwanted
		lacks := shared == 0 || shared == otherCharacter && !strings.ContainsAny(x.bare[number-1], without)
		return lacks && containing(number-1) && ending(number-1)
	}
}

const otherCharacter = 1 << 63

// maskOf has a bit for each digit and capital letter in a text, and one for all else.
func maskOf(text string) (mask uint64) {
	for _, r := range text {
		if '0' <= r && r <= 'Z' {
			mask |= 1 << (r - '0')
		} else {
			mask |= otherCharacter
		}
	}
	return mask
}

// containing looks for the text as a part of a label. Only if no label has it, it searches as for a name:
// "A 88" should not find A1288 beside A8812. A separator between digits always counts.
func (x *Index) containing(text string) func(i int) bool {
	typed := Of(text)
	contains := x.part(typed, strings.Contains)
	if strings.Contains(string(typed), separator) {
		return contains
	}
	for i := range x.identities {
		if contains(i) {
			return contains
		}
	}
	query, labels := search.Parse(text), x.searchable()
	return func(i int) bool { return query.Matches(labels[i].key, labels[i].number) }
}

// part heeds separators only where both the typed part and the label have some.
func (x *Index) part(typed Identity, has func(label, part string) bool) func(i int) bool {
	bare := typed.Bare()
	return func(i int) bool {
		if len(bare) < len(typed) && len(x.bare[i]) < len(x.identities[i]) {
			return has(string(x.identities[i]), string(typed))
		}
		return has(x.bare[i], bare)
	}
}
