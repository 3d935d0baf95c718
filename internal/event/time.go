package event

import (
	"encoding/json"
	"regexp"
	"sync"
	"time"
	_ "time/tzdata" // a bare container has no zone files

	"hubbub/internal/fault"
)

// A Time is Unix milliseconds in SQL and Redis, and RFC 3339 in JSON. Zero is none, and null in JSON.
type Time int64

var (
	errNotATime = fault.Invalid("invalid_value",
		"A time must look like 2030-05-01T10:00:00+08:00, with its offset, and lie between 1971 and 9998.")

	earliest = time.Date(1971, 1, 1, 0, 0, 0, 0, time.UTC)
	latest   = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
)

// At converts a moment.
func At(moment time.Time) Time { return Time(moment.UnixMilli()) }

// In gives the moment in a zone, or the zero time.Time for none.
func (t Time) In(zone *time.Location) time.Time {
	if t == 0 {
		return time.Time{}
	}
	return time.UnixMilli(int64(t)).In(zone)
}

// MarshalJSON writes the time in UTC.
func (t Time) MarshalJSON() ([]byte, error) {
	if t == 0 {
		return []byte("null"), nil
	}
	return t.In(time.UTC).MarshalJSON()
}

// UnmarshalJSON reads a time with any offset. Null clears it.
func (t *Time) UnmarshalJSON(data []byte) error {
	var moment *time.Time
	switch err := json.Unmarshal(data, &moment); {
	case err == nil && moment == nil:
		*t = 0
	case err != nil || moment.Before(earliest) || !moment.Before(latest):
		return errNotATime
	default:
		*t = At(*moment)
	}
	return nil
}

var (
	// Only the database's own spellings pass, not the other paths by which a zone file can be reached.
	zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}$`)
	zones    sync.Map
)

// loadZone returns nil for a name that is unknown, or that would mean something else on another node.
func loadZone(name string) *time.Location {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	if name == "Local" || !zoneName.MatchString(name) {
		return nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	zones.Store(name, zone)
	return zone
}
