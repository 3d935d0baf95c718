package rush_test

import (
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/payment"
	"hubbub/internal/rush"
)

// bringBatchesForward has the effect of waiting.
func (o *fixture) bringBatchesForward(by time.Duration) {
	testkit.Must(o.Ledger.Edit(o.ctx, rush.Partition(o.id), anonymous, "time_passed", func(edit *ledger.Edit) (any, error) {
		edit.Rebuild()
		tx := edit.Tx
		testkit.Must(tx.Exec(o.ctx, `UPDATE rush_plates SET release_at = release_at - $1`, by.Milliseconds()))
		return tx.Exec(o.ctx, `UPDATE rushes SET next_release_at = next_release_at - $1`, by.Milliseconds())
	}))
}

func TestPlatesAreNumberedInOrderOfReleaseThenOfRow(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.withoutTimers()
		at := func(after time.Duration) string { return time.Now().Add(after).Format(time.RFC3339) }
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "Z1,"+at(time.Hour), "N1,", "Y2,"+at(-time.Hour), "Y1,"+at(-2*time.Hour)), rush.PlateOptions{}))
		testkit.Equal(t, "plates", o.list(rush.PlateQuery{}), "P1 Y1 Y2 N1")
		o.refused("ann", "Z1", rush.ErrUnknownPlate)

		o.addAt(time.Now().Add(20*time.Minute), "C2", "C1")
		o.addAt(time.Now().Add(10*time.Minute), "B2", "B1")
		o.bringBatchesForward(30 * time.Minute)
		testkit.Equal(t, "the id of a plate that has just appeared", o.hold("ann", "C1").PlateID, 8)
		testkit.Equal(t, "plates", o.list(rush.PlateQuery{}), "P1 Y1 Y2 N1 B2 B1 C2 C1")
	})
}

func TestABatchAppearsByItselfUnlessItIsWithdrawn(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.StartReconciler()
		o.addAt(time.Now().Add(time.Hour), "Z1", "Z2")
		batches := testkit.Must(o.Batches(o.ctx, o.id))
		testkit.Equal(t, "the batch's size", batches[0].Plates, 2)
		testkit.Equal(t, "the next release", testkit.Must(o.Get(o.ctx, o.id, event.Operators)).NextReleaseAt, batches[0].ReleaseAt)
		testkit.Check(t, o.WithdrawBatch(o.ctx, anonymous, o.id, batches[0].ID))
		testkit.Refused(t, o.WithdrawBatch(o.ctx, anonymous, o.id, batches[0].ID), rush.ErrUnknownBatch)

		o.addAt(time.Now().Add(300*time.Millisecond), "Z1")
		testkit.Eventually(t, "it appears", func() bool { return o.list(rush.PlateQuery{}) == "Z1" })
	})
}

func TestAReleaseTimeWithAMistypedYearIsRefusedOrWarnedOf(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		_, err := o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "A1,", "A2,3027-03-01 10:00", "A3,9999-12-31 23:59:59"), rush.PlateOptions{})
		testkit.Equal(t, "bad rows", badRows(t, err), []string{"3 distant_release", "4 distant_release"})
		_, err = o.ImportPlates(o.ctx, anonymous, o.id, file("plate", "A1"), rush.PlateOptions{ReleaseAt: event.At(time.Now().AddDate(101, 0, 0))})
		refusal, _ := fault.As(err)
		testkit.Equal(t, "the refused parameter", refusal.Field, "release_at")

		result := testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,release_at", "A1,", "A2,2020-03-01 10:00"), rush.PlateOptions{}))
		testkit.Equal(t, "warnings", result.Warnings, []string{"Plates whose release time has passed, and which appear at once: 1."})
	})
}

func TestPlatesSeatsAndPhoneNumbersAreFoundUnderTheirUsualHeadings(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		for heading, plate := range map[string]string{"Plate No.": "AB12", "号牌号码": "京A1", "Seat": "1-12", "手机号": "18600001234"} {
			result := testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("序号,"+heading, "1,"+plate), rush.PlateOptions{}))
			testkit.Equal(t, heading, result.Preview, [][]string{{plate}})
		}
		_, err := o.ImportPlates(o.ctx, anonymous, o.id, file("Number,License plate", "1,AB13"), rush.PlateOptions{})
		testkit.Equal(t, "beside serial numbers", badRows(t, err), []string{"1 ambiguous_column"})

		o.hold("ann", "AB12")
		paid := testkit.Must(o.ImportDeposits(o.ctx, anonymous, o.id, file("车牌,手机号,流水号", "AB12,13900000000,r"), payment.Answers{}))
		testkit.Equal(t, "sales", paid.Outcomes[rush.OutcomeSold], 1)
	})
}

func TestAnotherNodeSeesNewPlatesAtOnce(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		other := o.peer(ledger.Options{})
		testkit.Equal(t, "plates", other.list(rush.PlateQuery{}), "P1")
		o.add("Q1")
		other.hold("ann", "Q1")
		o.add("R1")
		testkit.Equal(t, "plates", other.list(rush.PlateQuery{}), "P1 Q1 R1")
	})
}

func TestAFileWithABadPlateStoresNothing(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.addAt(time.Now().Add(time.Hour), "Z1")
		for _, dryRun := range []bool{true, false} {
			upload := file("plate,tier", "A1,", "p·1,", "z1,", "a 1,", "··,", "B1,gold")
			upload.DryRun = dryRun
			_, err := o.ImportPlates(o.ctx, anonymous, o.id, upload, rush.PlateOptions{})
			testkit.Equal(t, "bad rows", badRows(t, err), []string{"3 plate_exists", "4 plate_exists", "5 repeated_plate", "6 invalid_plate", "7 unknown_tier"})
		}
		testkit.Equal(t, "plates", o.list(rush.PlateQuery{}), "P1")
	})
}

func TestListingSearchesFiltersAndPages(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,tier", "京A·12345,", "京A88888,", "京B54328,普通", "粤B73920,Premium", "粤C11111,"), rush.PlateOptions{}))
		o.change(func(s *rush.Settings) { s.PremiumPattern = "8$|^粤c" })
		o.hold("ann", "京A88888")
		o.pay(o.hold("bob", "粤B73920"), "r")
		for want, query := range map[string]rush.PlateQuery{
			"京A·12345":                {Search: label.Search{Contains: "ａ 123"}},
			"京A88888 京B54328":         {Search: label.Search{Ends: "8"}},
			"京A88888 粤C11111":         {Search: label.Search{Without: "47"}},
			"京A88888 粤B73920 粤C11111": {Tier: "premium"},
			"粤B73920":                 {State: "sold"},
			"粤C11111":                 {State: "free", Page: event.Page{Offset: 2, Limit: 2}},
			"京B54328":                 {State: "free", Tier: "normal", Search: label.Search{Contains: "b"}},
			"京B54328 粤B73920":         {Page: event.Page{Offset: 2, Limit: 2}},
			"":                        {Page: event.Page{Offset: 10, Limit: 10}},
		} {
			testkit.Equal(t, "plates", o.list(query), want)
		}

		pages := map[string]bool{}
		for range 100 {
			pages[o.list(rush.PlateQuery{Spread: true, Page: event.Page{Limit: 2}})] = true
		}
		testkit.Equal(t, "first pages", pages, map[string]bool{"京A·12345 京A88888": true, "京B54328 粤B73920": true})
	})
}
