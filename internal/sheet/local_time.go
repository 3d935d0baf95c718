package sheet

import (
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"
)

// HasOffset reports whether a column's time names its own offset from UTC, so that no zone changes it.
func (r Row) HasOffset(column string) bool {
	text := singleSpaced(norm.NFKC.String(r.Get(column)))
	return slices.ContainsFunc(offsetLayouts, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}
