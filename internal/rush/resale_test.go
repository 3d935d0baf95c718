package rush_test

import (
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/rush"
)

func TestAPlateThatAnotherRushSoldOrHoldsIsImportedOnlyIfConfirmed(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.add("京A·12345", "138 0000 0000", "1-12", "cancelled", "held", "free")
		for _, plate := range []string{"京A12345", "13800000000", "1-12", "cancelled"} {
			o.pay(o.hold(plate, plate), plate)
		}
		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, 4, rush.Cancellation{}))
		o.hold("ann", "held")

		later, upload := o.another(0), file("plate", "京a 12345", "13800000000", "11-2", "cancelled", "held", "free")
		for _, upload.DryRun = range []bool{true, false} {
			_, err := later.ImportPlates(o.ctx, anonymous, later.id, upload, rush.PlateOptions{})
			testkit.Equal(t, "bad rows", badRows(t, err), []string{"2 plate_sold", "3 plate_sold", "6 plate_held"})
		}
		testkit.Equal(t, "plates", later.counts().Free, 0)
		testkit.Equal(t, "notes", noted(testkit.Must(later.ImportPlates(o.ctx, anonymous, later.id, upload, rush.PlateOptions{Resell: true})).Notes), "resold_plates:2 plates_held_elsewhere:1")
		testkit.Equal(t, "plates once confirmed", later.counts().Free, 6)
	})
}

func TestACopyKeepsAnUnsoldPlateThatLooksLikeASoldOne(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.add("112", "1-12", "11-2", "3-45")
		o.pay(o.hold("ann", "112"), "r1")
		other := o.another(0)
		other.add("345")
		other.hold("bob", "345")

		copied := *o
		copied.id = testkit.Must(o.Copy(o.ctx, anonymous, o.id, rush.Copy{Plates: true})).ID
		testkit.Equal(t, "the copy's plates", copied.list(rush.PlateQuery{}), "1-12 11-2")
	})
}
