package contest

import (
	"fmt"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
)

const (
	secondsPerDay = 24 * 60 * 60
	// Scripts know a zone's changes of offset for this long after a contest is created.
	yearsOfOffsets = 30
)

// dayAt numbers the day that the clocks of the contest's zone show. It is 0 unless allowances are daily.
func (s *Settings) dayAt(moment time.Time) int64 {
	if s.Period != PeriodDay {
		return 0
	}
	_, offset := moment.In(s.Zone()).Zone()
	return (moment.Unix() + int64(offset)) / secondsPerDay
}

// nextDay is when the allowance renews, if it does. It is found by stepping, since some zones skip
// midnight once a year; every zone's offset is in whole quarters of an hour.
func (s *Settings) nextDay(now time.Time) event.Time {
	if s.Period != PeriodDay {
		return 0
	}
	const step = 15 * time.Minute
	moment := now.Truncate(step)
	for today := s.dayAt(now); s.dayAt(moment) <= today; {
		moment = moment.Add(step)
	}
	return event.At(moment)
}

// loadOffsets lets a script tell the day from Redis's clock alone. Each member is the time from which
// an offset holds, then that offset, both in milliseconds.
func loadOffsets(load *ledger.Loader, c Contest) {
	moment := c.CreatedAt.In(c.Zone()).AddDate(0, 0, -1)
	horizon, from := moment.AddDate(yearsOfOffsets, 0, 0), int64(0)
	for {
		_, offset := moment.Zone()
		load.ZAdd(offsetsKey, from, fmt.Sprint(from, " ", offset*1000))
		_, end := moment.ZoneBounds()
		if end.IsZero() || end.After(horizon) {
			return
		}
		if !end.After(moment) { // ZoneBounds stops a day short of the end of a leap year
			end = moment.Add(secondsPerDay * time.Second)
		}
		moment, from = end, end.UnixMilli()
	}
}
