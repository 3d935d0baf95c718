package search

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Of a longer search, only the start is read. That can only find more.
const (
	maxBytes = 1000
	maxTerms = 12
)

// A Query finds the rows that have all of its terms, in any order. An empty one finds every row.
type Query []term

// A term is in a row if the row's key contains its text, or the row has its number.
type term struct {
	text   string
	number int64 // or noNumber
}

const noNumber = -1

// printedNumber matches, once they are folded, No. 12, № 12, #12, 12 号, 第12号 and 编号 12.
var printedNumber = regexp.MustCompile(`(?:\b(?:no|nr|number)\.?|#|编号|編號)[\s:]*(\d+)\b(?:\s*[号號])?|(?:第\s*)?\b(\d+)\s*[号號]`)

// Parse reads what someone typed.
func Parse(typed string) Query {
	text := fold(strings.ToValidUTF8(typed[:min(len(typed), maxBytes)], ""))
	var q Query
	for _, found := range printedNumber.FindAllStringSubmatch(text, maxTerms) {
		q = append(q, term{Key(found[0]), parseNumber(found[1] + found[2])})
	}
	// A letter stands in for each number, so that punctuation beside one is not taken for the whole search.
	const taken = "N"
	for _, word := range words(printedNumber.ReplaceAllString(text, " "+taken+" ")) {
		if word != taken {
			q = append(q, term{word, parseNumber(word)})
		}
	}
	return q[:min(len(q), maxTerms)]
}

func parseNumber(digits string) int64 {
	number, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return noNumber
	}
	return int64(number)
}

// Number reads text that is one whole number, bare or as it is printed. For other text the number is negative.
func Number(typed string) (int64, bool) {
	// Parse would forgive the sign of -1 and the point of 1.5.
	text := strings.TrimSpace(fold(typed))
	if found := printedNumber.FindStringSubmatch(text); found != nil && found[0] == text {
		text = found[1] + found[2]
	}
	number := parseNumber(text)
	return number, number != noNumber
}

// Matches tests a row in memory. Its number is negative if it has none.
func (q Query) Matches(key string, number int64) bool {
	return !slices.ContainsFunc(q, func(t term) bool {
		return !strings.Contains(key, t.text) && (number < 0 || t.number != number)
	})
}

// SQL is Matches as a condition on a column of keys and, unless that is "", one of numbers.
// It appends its values to the arguments that the statement has so far.
func (q Query) SQL(keys, numbers string, args []any) (condition string, all []any) {
	conditions := []string{"TRUE"}
	args = slices.Clip(args)
	for _, t := range q {
		args = append(args, t.text)
		found := fmt.Sprintf("strpos(%s, $%d) > 0", keys, len(args))
		if numbers != "" {
			args = append(args, t.number)
			found = fmt.Sprintf("(%s OR %s = $%d)", found, numbers, len(args))
		}
		conditions = append(conditions, found)
	}
	return strings.Join(conditions, " AND "), args
}
