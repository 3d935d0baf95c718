package rush_test

import (
	"fmt"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/payment"
	"hubbub/internal/rush"
	"hubbub/internal/sheet"
)

func (o *fixture) importDeposits(lines ...string) rush.DepositResult {
	return testkit.Must(o.ImportDeposits(o.ctx, anonymous, o.id, file(lines...), payment.Answers{}))
}

// noted gives the warnings that count something, as "code:count".
func noted(notes []sheet.Note) string {
	var items []string
	for _, note := range notes {
		if count := note.Values["count"]; count != "" {
			items = append(items, note.Code+":"+count)
		}
	}
	return strings.Join(items, " ")
}

func leftOut(result rush.DepositResult) (rows []string) {
	for _, row := range result.LeftOut {
		rows = append(rows, fmt.Sprint(row.Row, " ", row.Code))
	}
	return rows
}

func TestRowsThatBroughtNoMoneyAreLeftOutAndTheRestRecorded(t *testing.T) {
	eachRush(t, 5, func(t *testing.T, o *fixture) {
		o.drawAll("ann", "bob", "cy", "di", "ed")
		result := o.importDeposits("订单号,流水号,金额,交易状态",
			"1,a,-500,退款", "2,b,500,支付失败", "3,c,500,支付成功", "99,d,500,支付失败", "2,,500,支付失败", ",4.2E+27,-3,",
			"4,e,500,支付成功", ",E,(500),支付成功", "5,f,500,支付失败", "5,f,500,支付成功", "合计,,1997,", ",,1997,")
		testkit.Equal(t, "left out", leftOut(result), []string{"2 reversed", "3 failed", "5 failed", "6 failed", "7 outgoing", "8 undone", "9 outgoing", "10 failed", "12 no_money"})
		testkit.Equal(t, "notes", noted(result.Notes), "footer_rows:1 left_out:9")
		testkit.Equal(t, "imported and previewed", [2]int{result.Imported, len(result.Preview)}, [2]int{2, 2})
		testkit.Equal(t, "counts", o.counts(), rush.Counts{Held: 3, Sold: 2})
		testkit.Equal(t, "refunds", o.refunds(), nil)

		testkit.Equal(t, "a later reversal", noted(o.importDeposits("reference,amount", "C,-500").Notes), "left_out:1 reversed_deposits:1")
		testkit.Equal(t, "a reference that was left out", o.pay(rush.Hold{ID: 2}, "b"), rush.OutcomeSold)
	})
}

func TestASheetIsAskedAboutWhatItLeavesInDoubt(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		other := o.another(1)
		other.pay(other.hold("ann", "Q1"), "used")
		o.drawAll("ann", "bob", "cy")
		const header = "hold,reference,amount,status"
		_, err := o.ImportDeposits(o.ctx, anonymous, o.id,
			file(header, "1,a,500,odd", "2,b,5OO,paid", "3,USED,500,paid", "3,,500,paid", "3,c,500,paid", "2,Ｃ,500,paid", "2,4.2E+27,500,paid"), payment.Answers{})
		testkit.Equal(t, "bad rows", badRows(t, err),
			[]string{"2 unknown_status", "3 invalid_amount", "4 reference_used", "5 missing_value", "7 repeated_reference", "8 digits_lost"})
		testkit.Equal(t, "sales", o.counts().Sold, 0)

		answers := payment.Answers{Paid: []string{"odd"}, Unpaid: []string{"挂起"}}
		result := testkit.Must(o.ImportDeposits(o.ctx, anonymous, o.id, file(header, "1,a,500,Odd", "2,b,500,挂起"), answers))
		testkit.Equal(t, "left out", leftOut(result), []string{"3 unpaid"})
		testkit.Equal(t, "sales after the answer", o.counts().Sold, 1)
	})
}

func TestAStatementsManyColumnsHideNoWarning(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		result := o.importDeposits("reference,status,"+strings.Join(numbered("extra", 90), ","), "a,failed")
		testkit.Equal(t, "notes", noted(result.Notes), "left_out:1")
	})
}

func TestTheExportOfHoldsWithReferencesFilledInIsASheetOfDeposits(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		result := o.importDeposits("hold_id,plate,tier,person,name,state,reference,late,reason", "1,P1,normal,user:ann,ann,held,a,false,")
		testkit.Equal(t, "sales", result.Recorded[rush.OutcomeSold], 1)
	})
}

func TestASheetOfDepositsCostsNoMoreWithAPaymentPage(t *testing.T) {
	const holds = 200
	o := openRush(t, testkit.Open(t, testkit.BuiltIn(t)), holds)
	o.drawAll(numbered("buyer", holds)...)
	preview := file("hold_id,reference", "1,r1")
	preview.DryRun = true
	allocations := func() float64 {
		return testing.AllocsPerRun(20, func() { testkit.Must(o.ImportDeposits(o.ctx, anonymous, o.id, preview, payment.Answers{})) })
	}
	without := allocations()
	o.change(func(s *rush.Settings) { s.PaymentURL = "https://pay.example.org/{hold_id}?code={payment_code}" })
	if more := allocations() - without; more >= 2*holds {
		t.Errorf("a payment page adds %v allocations for %d holds", more, holds)
	}
}
