package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Only dates that begin with the year: 01/02/2027 is January in one office and February in the next.
var wallClock = regexp.MustCompile(`^(?i)(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?日?` +
	`(?:[ T]*(上午|下午)? ?\b(\d{1,2})[:时点](\d{2})分?(?::?(\d{2})秒?(?:\.0+)?)? ?(AM|PM)?)?$`)

// Time reads a column as a moment, in the zone unless the text has an offset. A blank cell gives the
// zero time. So does one that cannot be read, and its row is refused.
func (r Row) Time(column string, zone *time.Location) time.Time {
	text := r.Get(column)
	if text == "" {
		return time.Time{}
	}
	moment, ok := parseTime(strings.Join(strings.Fields(norm.NFKC.String(text)), " "), zone)
	if !ok {
		r.table.Refuse(r.Number, "invalid_time",
			fmt.Sprintf("The %s %q is not a time in %s. Write it with the year first, as 2027-03-01 10:00.", column, excerpt(text), zone),
			Values{"column": column, "value": excerpt(text)})
		return time.Time{}
	}
	return moment
}

func parseTime(text string, zone *time.Location) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04Z07:00"} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true
		}
	}
	match := wallClock.FindStringSubmatch(text)
	if match == nil {
		return time.Time{}, false
	}
	number := func(group int) int {
		n, _ := strconv.Atoi(match[group]) // an absent part is zero
		return n
	}
	hour := number(5)
	switch half := strings.ToUpper(match[4] + match[8]); {
	case hour < 12 && (half == "PM" || half == "下午"):
		hour += 12
	case hour == 12 && (half == "AM" || half == "上午"):
		hour = 0
	}
	moment := time.Date(number(1), time.Month(number(2)), number(3), hour, number(6), number(7), 0, zone)
	// time.Date moves 30 February, and an hour that daylight saving skips, without a word.
	asked := fmt.Sprintf("%s-%02d-%02d %02d:%02d:%02d", match[1], number(2), number(3), hour, number(6), number(7))
	return moment, moment.Format(time.DateTime) == asked
}
