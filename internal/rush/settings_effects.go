package rush

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// Updated is a rush after a change of its settings, with what the change did, or did not do, to what was already there.
type Updated struct {
	Rush
	// Warnings are the messages of the Notes.
	Warnings []string     `json:"warnings,omitzero"`
	Notes    []sheet.Note `json:"notes,omitzero"`
}

func (u *Updated) warn(code sheet.NoteCode, count int64, what string) {
	if count > 0 {
		message := fmt.Sprintf("%s: %d.", what, count)
		u.Warnings = append(u.Warnings, message)
		u.Notes = append(u.Notes, sheet.Note{Code: code, Message: message, Values: sheet.Values{"count": strconv.FormatInt(count, 10)}})
	}
}

// followSettings brings the plates into line with new settings, and warns of all that stays as it was.
func followSettings(ctx context.Context, e *editor, after rushRow) (u Updated, err error) {
	before, tx := e.rush, e.Tx
	if after.PremiumPattern != before.PremiumPattern {
		if err := u.followPattern(ctx, e, after.PremiumPattern); err != nil {
			return u, err
		}
	}
	if after.TimeZone != before.TimeZone {
		if err := u.followZone(ctx, tx, after); err != nil {
			return u, err
		}
	}
	if after.TimeZone != before.TimeZone || after.OpensAt != before.OpensAt || after.ClosesAt != before.ClosesAt {
		if err := u.checkBatches(ctx, tx, after); err != nil {
			return u, err
		}
	}
	if err := u.followPricing(ctx, e, after.Pricing); err != nil {
		return u, err
	}
	if after.HoldSeconds != before.HoldSeconds {
		u.warn("holds_keep_deadlines", after.Counts.Held-after.cases, "Running holds, which keep their deadlines unless you extend them")
	}
	if before.Review && !after.Review {
		u.warn("cases_remain", after.cases, "Holds that were already under review, and still need a decision")
	}
	changed, err := readRush(ctx, tx, after.ID)
	u.Rush = changed.Rush
	return u, err
}

func (u *Updated) followPattern(ctx context.Context, e *editor, pattern string) error {
	tierOf, err := compilePattern(pattern)
	if err != nil {
		return err
	}
	plates, err := store.All(ctx, e.Tx, scanPlate, selectPlates, e.rush.ID)
	if err != nil {
		return err
	}
	var changed []plateRow
	var kept int64
	for _, p := range plates {
		if tier := tierOf(p); tier != p.tier && p.tierGiven {
			kept++
		} else if tier != p.tier {
			p.tier = tier
			changed = append(changed, p)
		}
	}
	u.warn("tiers_kept", kept, "Plates that keep the tier which their sheet gave, against the new pattern")
	if err := storePlates(ctx, e.Tx, e.rush.ID, changed); err != nil || !slices.ContainsFunc(changed, func(p plateRow) bool { return p.id != 0 }) {
		return err
	}
	e.invalidate(routeEveryone)
	return e.restartDealing(ctx)
}

// followZone keeps what a sheet called ten o'clock at ten o'clock.
func (u *Updated) followZone(ctx context.Context, tx *store.Tx, r rushRow) error {
	plates, err := store.All(ctx, tx, scanPlate, selectPlates+` AND (id IS NULL OR release_clock <> 0)`, r.ID)
	if err != nil {
		return err
	}
	var moved []plateRow
	var fixed, early, overdue, skipped int64
	now, zone := event.At(time.Now()), r.Zone()
	for _, p := range plates {
		at := momentOf(p.releaseClock, zone)
		switch {
		case p.releaseClock == 0:
			fixed++
		case p.id != 0 && at > now:
			early++
		case p.id == 0 && at != p.releaseAt:
			p.releaseAt = at
			moved = append(moved, p)
			if at <= now {
				overdue++
			} else if clockOf(at.In(zone)) != p.releaseClock {
				skipped++
			}
		}
	}
	u.warn("release_times_moved", int64(len(moved)), "Plates whose release time, as their sheet gave it, is now read in the new time zone")
	u.warn("overdue_plates", overdue, "Plates whose release time has passed, and which appear at once")
	u.warn("release_times_skipped", skipped, "Plates whose release time does not exist in the new time zone, where the clocks go forward, and is an hour off")
	u.warn("release_times_kept", fixed, "Plates that keep their moment of release, which is another time of day in the new time zone")
	u.warn("released_early", early, "Plates that have already appeared, though their time is still to come in the new time zone")
	if len(moved) == 0 {
		return nil
	}
	if err := storePlates(ctx, tx, r.ID, moved); err != nil {
		return err
	}
	return planNextRelease(ctx, tx, r.ID)
}

// clockOf gives the moment at which a clock in UTC shows what a local one does.
func clockOf(local time.Time) event.Time {
	_, offset := local.Zone()
	return event.At(local.Add(time.Duration(offset) * time.Second))
}

// momentOf is the reverse of clockOf.
func momentOf(clock event.Time, zone *time.Location) event.Time {
	c := clock.In(time.UTC)
	return event.At(time.Date(c.Year(), c.Month(), c.Day(), c.Hour(), c.Minute(), c.Second(), c.Nanosecond(), zone))
}

// checkBatches warns of release times that the opening or the close now makes pointless.
func (u *Updated) checkBatches(ctx context.Context, tx *store.Tx, r rushRow) error {
	var before, after int64
	batches, err := readBatches(ctx, tx, r.ID)
	for _, b := range batches {
		if b.ReleaseAt < r.OpensAt {
			before += b.Plates
		} else if r.ClosesAt != 0 && b.ReleaseAt >= r.ClosesAt {
			after += b.Plates
		}
	}
	u.warn("released_before_opening", before, "Plates whose release time is before the opening, so that they are all on offer when it opens")
	u.warn("released_after_close", after, "Plates whose release time is not before the close, so that nobody can claim them")
	return err
}
