package rush_test

import (
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/rush"
)

// warningsOf changes the settings, and gives the answer's notes.
func (o *fixture) warningsOf(change setting) string {
	return noted(testkit.Must(o.Update(o.ctx, anonymous, o.id, func(s *rush.Settings) error {
		change(s)
		return nil
	})).Notes)
}

func inZone(zone string) setting { return func(s *rush.Settings) { s.TimeZone = zone } }

func (o *fixture) releaseTimes() (times []string) {
	for _, batch := range testkit.Must(o.Batches(o.ctx, o.id)) {
		times = append(times, batch.ReleaseAt.In(time.UTC).Format("2006-01-02 15:04"))
	}
	return times
}

func TestTimesInASheetFollowACorrectedZone(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "A1,2090-03-01 10:00", "A2,2090-03-01T12:00:00+08:00", "A3,"), rush.PlateOptions{}))
		testkit.Equal(t, "notes", o.warningsOf(inZone("Asia/Shanghai")), "release_times_moved:1 release_times_kept:1")
		testkit.Equal(t, "in Shanghai", o.releaseTimes(), []string{"2090-03-01 02:00", "2090-03-01 04:00"})
		testkit.Equal(t, "the next release", testkit.Must(o.Get(o.ctx, o.id, event.Operators)).NextReleaseAt, event.At(time.Date(2090, 3, 1, 2, 0, 0, 0, time.UTC)))
		o.change(inZone("UTC"))
		testkit.Equal(t, "back in UTC", o.releaseTimes(), []string{"2090-03-01 04:00", "2090-03-01 10:00"})

		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "A4,2090-03-12 02:30"), rush.PlateOptions{}))
		testkit.Equal(t, "an hour that is skipped", o.warningsOf(inZone("America/New_York")), "release_times_moved:2 release_times_skipped:1 release_times_kept:1")
	})
}

func TestACorrectedZoneSaysWhichPlatesAppearOutOfTime(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		typed := func(hours int) string {
			return time.Now().UTC().Add(time.Duration(hours) * time.Hour).Format(time.DateTime)
		}
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "A1,"+typed(-2), "A2,"+typed(2)), rush.PlateOptions{}))
		testkit.Equal(t, "westwards", o.warningsOf(inZone("America/Lima")), "release_times_moved:1 released_early:1")
		testkit.Equal(t, "eastwards", o.warningsOf(inZone("Asia/Shanghai")), "release_times_moved:1 overdue_plates:1")
		testkit.Equal(t, "plates", o.list(rush.PlateQuery{}), "A1 A2")
	})
}

func TestASettingSaysWhatDoesNotFollowIt(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,tier,release_at", "A8,normal,2090-03-01 10:00", "B8,,2090-03-03 10:00"), rush.PlateOptions{}))
		second := event.At(time.Date(2090, 3, 2, 0, 0, 0, 0, time.UTC))
		testkit.Equal(t, "a title", o.warningsOf(func(s *rush.Settings) { s.Title = "Other" }), "")
		testkit.Equal(t, "a pattern", o.warningsOf(func(s *rush.Settings) { s.PremiumPattern = "8" }), "tiers_kept:1")
		testkit.Equal(t, "a hold's length", o.warningsOf(func(s *rush.Settings) { s.HoldSeconds = 60 }), "holds_keep_deadlines:1")
		testkit.Equal(t, "a close", o.warningsOf(func(s *rush.Settings) { s.ClosesAt = second }), "released_after_close:1")
		result := testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "C1,2090-03-04 10:00"), rush.PlateOptions{}))
		testkit.Equal(t, "an import past the close", noted(result.Notes), "dated_plates:1 released_after_close:1")
		testkit.Equal(t, "an opening", o.warningsOf(func(s *rush.Settings) { s.OpensAt, s.ClosesAt = second, 0 }), "released_before_opening:1")
	})
}
