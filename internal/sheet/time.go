package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Time reads a column as a moment, in the zone unless the text has an offset. A blank cell gives the
// zero time. So does one that cannot be read, and its row is refused.
func (r Row) Time(column string, zone *time.Location) time.Time {
	text := r.Get(column)
	if text == "" {
		return time.Time{}
	}
	moment, ok := parseTime(text, r.table.dateOrder(column), zone)
	if !ok {
		r.table.Refuse(r.Number, "invalid_time",
			fmt.Sprintf("The %s %q is not a clear time in %s. Write it with the year first, as 2027-03-01 10:00.", column, excerpt(text), zone),
			Values{"column": column, "value": excerpt(text)})
		return time.Time{}
	}
	return moment
}

// HasOffset reports whether a column's time names its own offset from UTC, so that no zone changes it.
func (r Row) HasOffset(column string) bool {
	_, ok := parseWithOffset(singleSpaced(norm.NFKC.String(r.Get(column))))
	return ok
}

// A dateOrder says how to read 01/02/2027, which is January in one office and February in the next.
type dateOrder int

const (
	dayFirst dateOrder = 1 << iota
	monthFirst
)

var yearLast = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.]\d{4}`)

// dateOrder looks through a column for dates that can be read only one way. Without any, or with
// both kinds, it gives neither order.
func (t *Table) dateOrder(column string) dateOrder {
	order, inferred := t.dateOrders[column]
	if inferred {
		return order
	}
	for _, row := range t.Rows {
		if match := yearLast.FindStringSubmatch(row.Get(column)); match != nil {
			if atoi(match[1]) > 12 || match[2] == "." {
				order |= dayFirst
			}
			if atoi(match[3]) > 12 {
				order |= monthFirst
			}
		}
	}
	if first, ok := map[dateOrder]string{dayFirst: "day", monthFirst: "month"}[order]; ok {
		t.Warn(first+"_first", fmt.Sprintf("Dates in %q were read with the %s first.", column, first), Values{"column": column})
	}
	t.dateOrders[column] = order
	return order
}

var (
	clockAtEnd = regexp.MustCompile(`(?i)[ ,T]*(上午|下午)? ?(\d\d?)[:时点](\d\d)分?(?::?(\d\d)秒?(?:\.0+)?)? ?(AM|PM)?$`)
	dateMarks  = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "年", " ", "月", " ", "日", " ")

	dateLayouts    = []string{"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	orderedLayouts = map[dateOrder]string{dayFirst: "2 1 2006", monthFirst: "1 2 2006"}
	offsetLayouts  = []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04Z07:00", "2006-01-02 15:04Z07:00"}
)

// A date that has lost its format is a count of days. These are the years 2009 to 2091.
var dateSerial = regexp.MustCompile(`^[4-6]\d{4}(?:[.,]\d+)?$`)

func parseTime(text string, order dateOrder, zone *time.Location) (time.Time, bool) {
	text = singleSpaced(norm.NFKC.String(text))
	if dateSerial.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		text = showDate(days, false)
	}
	if moment, ok := parseWithOffset(text); ok {
		return moment, true
	}
	date, clock := cutClock(text)
	text = singleSpaced(dateMarks.Replace(date)) + " " + clock
	layouts := dateLayouts
	if ordered, known := orderedLayouts[order]; known {
		layouts = append([]string{ordered}, layouts...)
	}
	for _, layout := range layouts {
		layout += " " + time.TimeOnly
		if asWritten, err := time.Parse(layout, text); err == nil {
			// An hour that daylight saving skips is moved without a word.
			moment, err := time.ParseInLocation(layout, text, zone)
			return moment, err == nil && moment.Format(time.DateTime) == asWritten.Format(time.DateTime)
		}
	}
	return time.Time{}, false
}

func parseWithOffset(text string) (time.Time, bool) {
	for _, layout := range offsetLayouts {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

// cutClock takes the time of day off the end of the text and gives it in 24 hours; midnight if there is none.
func cutClock(text string) (date, clock string) {
	match := clockAtEnd.FindStringSubmatch(text)
	if match == nil {
		return text, "00:00:00"
	}
	hour := atoi(match[2])
	switch half := strings.ToUpper(match[1] + match[5]); {
	case hour < 12 && (half == "PM" || half == "下午"):
		hour += 12
	case hour == 12 && (half == "AM" || half == "上午"):
		hour = 0
	}
	return strings.TrimSuffix(text, match[0]), fmt.Sprintf("%02d:%s:%02d", hour, match[3], atoi(match[4]))
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// atoi reads digits that a pattern matched. None are zero.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
