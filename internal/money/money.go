// Package money reads amounts as banks and people write them, and adds them up. It never uses floating point.
package money

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"
)

const (
	// No currency has more decimals.
	decimals       = 4
	maxWholeDigits = 14
	maxBytes       = 100
)

// ErrNotAmount is the one error of Parse.
var ErrNotAmount = errors.New("not an amount of money")

// An Amount counts ten-thousandths of a currency's unit.
type Amount int64

// Unit is one yuan, dollar or euro.
const Unit Amount = 10_000

// A Reading is what a text says.
type Reading struct {
	Amount Amount
	// Currency is the sign, code or word beside the number, if any.
	Currency string
	// Ambiguous marks 1,200 and 1.200, each of which is a thousand times more in some countries than
	// in others. Amount is then what it means in English and Chinese. Its sign is never in doubt.
	Ambiguous bool
}

var (
	// What comes before the number, the number, and what follows. "500.-" is a round sum, not a debit.
	layout = regexp.MustCompile(`^(\D*?)([.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]--?)?(\D*)$`)
	// A mark is one of the things that may stand beside a number.
	mark = regexp.MustCompile(`[A-Z]{0,3}\p{Sc}|[A-Z]+|\p{Han}+|\S`)
)

// Parse reads an amount such as 1,200.50, 1.200,50 €, ¥500 or 500元. It is negative with a minus
// before or after it, in brackets, or with DR.
func Parse(text string) (Reading, error) {
	if len(text) > maxBytes {
		return Reading{}, ErrNotAmount
	}
	parts := layout.FindStringSubmatch(strings.Map(plain, norm.NFKC.String(text)))
	if parts == nil {
		return Reading{}, ErrNotAmount
	}
	reading, ok := readNumber(parts[2])
	if !ok || !reading.readMarks(parts[1], parts[3]) {
		return Reading{}, ErrNotAmount
	}
	return reading, nil
}

func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Dash, r):
		return '-'
	case r == '’':
		return '\''
	default:
		return unicode.ToUpper(r)
	}
}

// readMarks takes the sign and the currency from around the number. It fails on anything else there.
func (r *Reading) readMarks(before, after string) bool {
	brackets := strings.Count(before, "(")
	if brackets > 1 || strings.Count(after, ")") != brackets || strings.Contains(before, ")") || strings.Contains(after, "(") {
		return false
	}
	negative, positive := false, false
	for _, m := range mark.FindAllString(before+" "+after, -1) {
		switch {
		case m == "-" || m == "(" || m == ")" || m == "DR":
			negative = true
		case m == "+" || m == "CR":
			positive = true
		case isCurrency(m):
			r.Currency = m
		default:
			return false
		}
	}
	if negative {
		r.Amount = -r.Amount
	}
	return !negative || !positive
}

func isCurrency(mark string) bool {
	_, err := currency.ParseISO(mark)
	return err == nil || currencyWords[mark] != nil || strings.ContainsFunc(mark, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
}

// Digits in threes, or as India groups them, with one kind of separator.
var grouped = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?: \d{3})+|(?:'\d{3})+)$|^[1-9]\d?(?:,\d\d)+,\d{3}$`)

func readNumber(number string) (r Reading, ok bool) {
	whole, fraction := number, ""
	isWhole := grouped.MatchString(number)
	r.Ambiguous = isWhole && strings.Count(number, ",")+strings.Count(number, ".") == 1
	if point := strings.LastIndexAny(number, ".,"); point >= 0 && (!isWhole || r.Ambiguous && number[point] == '.') {
		whole, fraction = number[:point], number[point+1:]
		if strings.IndexByte(whole, number[point]) >= 0 {
			return r, false
		}
	}
	if grouped.MatchString(whole) {
		whole = separators.Replace(whole)
	}
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	if len(whole) > maxWholeDigits || len(fraction) > decimals {
		return r, false
	}
	count, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", decimals-len(fraction)), 10, 64)
	r.Amount = Amount(count)
	return r, err == nil
}

var separators = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
