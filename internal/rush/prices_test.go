package rush_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/fault"
	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/rush"
)

func at500Yuan(s *rush.Settings) { s.Price, s.Currency = "¥500", "rmb" }

func (o *fixture) payAmount(hold rush.Hold, reference string, amount money.Text) (rush.Outcome, error) {
	result, err := o.Pay(o.ctx, anonymous, o.id, hold.ID, rush.Payment{Reference: reference, Amount: &amount})
	return result.Outcome, err
}

func (o *fixture) payWrong(hold rush.Hold, reference string, amount money.Text) {
	o.t.Helper()
	_, err := o.payAmount(hold, reference, amount)
	testkit.Refused(o.t, err, rush.ErrWrongAmount)
}

// ledgerLines gives every deposit as "reference hold amount status".
func (o *fixture) ledgerLines() (lines []string) {
	deposits, _, err := o.Deposits(o.ctx, o.id, rush.DepositFilter{}, everything)
	testkit.Check(o.t, err)
	for _, d := range deposits {
		lines = append(lines, fmt.Sprintf("%s %d %s %s", d.Reference, d.HoldID, d.Amount, d.Status))
	}
	return lines
}

func (o *fixture) depositID(reference string) int64 {
	deposits, _, err := o.Deposits(o.ctx, o.id, rush.DepositFilter{}, everything)
	testkit.Check(o.t, err)
	for _, d := range deposits {
		if d.Reference == reference {
			return d.ID
		}
	}
	return 0
}

// rowCodes gives a refused file's problems as "row code".
func rowCodes(err error) (codes []string) {
	refusal, ok := fault.As(err)
	if !ok {
		return []string{fmt.Sprint(err)}
	}
	for _, row := range refusal.Rows {
		codes = append(codes, fmt.Sprint(row.Row, " ", row.Code))
	}
	return codes
}

func TestAHoldKeepsThePriceThatItWasMadeWith(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("车牌,价格（元）", `A1,"1,200.50"`, "A2,", `A3,"2,000"`, "A4,0"), rush.PlateOptions{}))
		ann, bob := o.hold("ann", "A1"), o.hold("bob", "A2")
		o.drawAll("cy", "di", "ed")
		o.change(func(s *rush.Settings) { s.Price = "600" })
		o.correct(1, func(c *rush.PlateCorrection) { c.Price = "900" })
		o.giveUp("bob")
		o.EmptyRedis()
		amounts := []money.Text{ann.Amount, bob.Amount}
		for _, name := range []string{"ann", "cy", "di", "ed"} {
			amounts = append(amounts, o.me(name).Hold.Amount)
		}
		testkit.Equal(t, "amounts", amounts, []money.Text{"1200.50", "500.00", "1200.50", "2000.00", "0.00", "600.00"})
		o.payWrong(ann, "new price", "900")
		testkit.Equal(t, "at the old price", testkit.Must(o.payAmount(ann, "old price", "1.200,50")), rush.OutcomeSold)
		testkit.Equal(t, "the code after a rebuild", o.me("ann").Hold.PaymentCode, ann.PaymentCode)

		_, err := o.Update(o.ctx, anonymous, o.id, func(s *rush.Settings) error {
			s.Currency = "USD"
			return nil
		})
		testkit.Refused(t, err, rush.ErrCurrencyFixed)
	}, at500Yuan)
}

func TestAPriceThatIsNotClearIsAskedAbout(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		for want, lines := range map[string][]string{
			"[2 ambiguous_amount 3 wrong_currency 4 too_many_decimals 5 invalid_amount]": {"plate;price", "A1;1.200", "A2;$5", "A3;0.0005", "A4;面议"},
			"[2 wrong_unit]":     {"车牌,价格(万元)", "A1,5"},
			"[3 wrong_currency]": {"plate,price,currency", "A1,5,人民币", "A2,5,USD"},
		} {
			_, err := o.ImportPlates(o.ctx, anonymous, o.id, file(lines...), rush.PlateOptions{})
			testkit.Equal(t, "problems", fmt.Sprint(rowCodes(err)), want)
		}
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,price", "A1,1.200"), rush.PlateOptions{Decimal: money.Comma}))
		o.change(func(s *rush.Settings) { s.Currency = "JPY" })
		testkit.Equal(t, "in yen", o.hold("ann", "A1").Amount, "1200")
	}, at500Yuan)
}

func TestAWrongAmountWaitsForAClerk(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		ann, bob, cy := o.hold("ann", "P1"), o.hold("bob", "P2"), o.hold("cy", "P3")
		for range 2 {
			o.payWrong(ann, "a", "499.99")
			o.payWrong(bob, "b", "5000")
		}
		o.payWrong(cy, "c", "50")
		o.payWrong(cy, "nothing", "0")
		_, err := o.Deposit(o.ctx, anonymous, o.id, ann.ID, "A")
		testkit.Refused(t, err, rush.ErrWrongAmount)
		testkit.Equal(t, "counts", o.counts(), rush.Counts{Held: 3})
		testkit.Equal(t, "what ann is told", o.me("ann").Deposits[0].Status, rush.DepositWrongAmount)
		o.assertSound()

		testkit.Equal(t, "a mistyped amount, sent again", testkit.Must(o.payAmount(cy, "c", "500")), rush.OutcomeSold)
		testkit.Must(o.DecideAmount(o.ctx, anonymous, o.id, o.depositID("a"), true, "the bank's fee"))
		testkit.Must(o.DecideAmount(o.ctx, anonymous, o.id, o.depositID("b"), false, ""))
		_, err = o.DecideAmount(o.ctx, anonymous, o.id, o.depositID("b"), true, "")
		testkit.Refused(t, err, rush.ErrAlreadyDecided)
		testkit.Equal(t, "deposits", o.ledgerLines(), []string{"a 1 499.99 sold", "b 2 5000.00 refund_due", "c 3 500.00 sold"})
		testkit.Equal(t, "ann's history", o.story(rush.Filter{Hold: ann.ID}), "hold.created deposit.wrong_amount deposit.accepted sale.completed")
		testkit.Equal(t, "the totals", asJSON(testkit.Must(o.Money(o.ctx, o.id))), `{"currency":"CNY","awaited":{"count":1,"amount":"500.00"},`+
			`"received":{"count":3,"amount":"5999.99"},"sold":{"count":2,"amount":"999.99"},"wrong_amount":{"count":0,"amount":"0.00"},`+
			`"refund_due":{"count":1,"amount":"5000.00"},"refund_paid":{"count":0,"amount":"0.00"},"refund_void":{"count":0,"amount":"0.00"}}`)

		testkit.Equal(t, "without an amount", o.pay(bob, "b2"), rush.OutcomeSold)
		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, ann.ID, rush.Cancellation{}))
		refunds, _, _ := o.Refunds(o.ctx, o.id, everything)
		testkit.Equal(t, "what goes back", []money.Text{refunds[0].Amount, refunds[1].Amount}, []money.Text{"5000.00", "499.99"})
	}, at500Yuan)
}

func TestAStatementFindsHoldsByTheCodesInItsRemarks(t *testing.T) {
	eachRush(t, 5, func(t *testing.T, o *fixture) {
		var codes []string
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			o.draw(name)
			codes = append(codes, o.me(name).Hold.PaymentCode)
		}
		other := o.another(0)
		other.add("Q1")
		statement := file("交易流水号,对方户名,收入金额,币种,附言",
			"s1,张三,500.00,人民币,车牌保证金"+strings.ToLower(codes[0])+"谢谢",
			"s2,李四,¥500,人民币,"+width.Widen.String(codes[1]),
			"s3,王五,500,人民币,plate "+codes[2][:5]+" "+codes[2][5:]+" thanks",
			"s4,赵六,50,人民币,"+codes[3],
			"s5,物业,500,人民币,房租",
			"s6,钱七,500,人民币,"+other.hold("z", "Q1").PaymentCode,
			"s7,孙八,1000,人民币,"+codes[3]+"和"+codes[4],
		)
		for range 2 {
			result := testkit.Must(o.ImportDeposits(o.ctx, anonymous, o.id, statement, payment.Answers{}))
			var leftOut []string
			for _, row := range result.LeftOut {
				leftOut = append(leftOut, row.Code)
			}
			testkit.Equal(t, "left out", leftOut, []string{"no_code", "other_rush", "several_codes"})
			testkit.Equal(t, "the remarks count as ignored", strings.Contains(fmt.Sprint(result.Warnings), "附言"), false)
			testkit.Equal(t, "deposits", o.ledgerLines(), []string{"s1 1 500.00 sold", "s2 2 500.00 sold", "s3 3 500.00 sold", "s4 4 50.00 wrong_amount"})
		}

		for want, lines := range map[string][]string{
			"[2 wrong_currency 3 ambiguous_amount]":     {"hold,ref,amount", "5,x,$500", "5,y,1.500"},
			"[2 wrong_currency]":                        {"hold,ref,gross,currency", "5,x,500,USD"},
			"[2 wrong_unit]":                            {"hold,ref,Amount (EUR)", "5,x,500"},
			"[2 hold_mismatch 3 mistyped_payment_code]": {"hold,ref,payment code", "4,x," + codes[4], ",y," + codes[4][1:]},
		} {
			_, err := o.ImportDeposits(o.ctx, anonymous, o.id, file(lines...), payment.Answers{})
			testkit.Equal(t, "problems", fmt.Sprint(rowCodes(err)), want)
		}
		o.importDeposits("hold,ref,订单金额,实付金额", "4,short,500,300")
		o.importDeposits("订单号,ref,Gross,Fee,Net", codes[4]+",less a fee,500,-3,497")
		testkit.Equal(t, "later deposits", o.ledgerLines()[4:], []string{"short 4 300.00 wrong_amount", "less a fee 5 500.00 sold"})
	}, at500Yuan)
}

func TestAStatementThatIsSentAgainLeavesAClerksCorrectionsAlone(t *testing.T) {
	eachRush(t, 4, func(t *testing.T, o *fixture) {
		a, b, c, d := o.hold("a", "P1"), o.hold("b", "P2"), o.hold("c", "P3"), o.hold("d", "P4")
		statement := []string{"ref,amount,remark", "bounced,500," + a.PaymentCode, "moved,500," + b.PaymentCode}
		o.importDeposits(statement...)
		testkit.Check(t, o.takeBack(a, ""))
		testkit.Check(t, o.takeBack(b, ""))
		o.importDeposits("hold,ref,amount", fmt.Sprint(c.ID, ",MOVED,500"))

		result := o.importDeposits(append(statement, "new,500,"+d.PaymentCode)...)
		testkit.Equal(t, "deposits", o.ledgerLines(), []string{"MOVED 3 500.00 sold", "new 4 500.00 sold"})
		testkit.Equal(t, "left out", []string{result.LeftOut[0].Code, result.LeftOut[1].Code}, []string{"taken_back", "taken_back"})

		testkit.Equal(t, "by hand", o.pay(a, "bounced"), rush.OutcomeSold)
		testkit.Equal(t, "the notes then", noted(o.importDeposits(statement...).Notes), "unmatched_rows:1 known_references:1")
	}, at500Yuan)
}

func TestADepositSheetTakesTheConsolesOwnWords(t *testing.T) {
	eachRush(t, 4, func(t *testing.T, o *fixture) {
		o.drawAll("a", "b", "c", "d")
		o.importDeposits("Hold number,Payment reference", "#1,a", "2.0,b", "＃３,c", "No. 4,d")
		testkit.Equal(t, "counts", o.counts(), rush.Counts{Sold: 4})
		_, err := o.ImportDeposits(o.ctx, anonymous, o.id, file("hold,ref", "1.5,e", "1.000,f"), payment.Answers{})
		testkit.Equal(t, "problems", rowCodes(err), []string{"2 unknown_hold", "3 unknown_hold"})
	})
}

func TestARowThatAddsUpThePricesIsNoPlate(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		_, err := o.ImportPlates(o.ctx, anonymous, o.id, file("plate,price", "A1,500", "A2,700.50", `合计,"1,200.50"`), rush.PlateOptions{})
		testkit.Equal(t, "bad rows", badRows(t, err), []string{"4 total_row"})
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,price", "A1,500", "A2,500", "A3,1000"), rush.PlateOptions{}))
	})
}

func TestNamingTheCurrencyLeavesAFreedPlateToBeDealt(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file("plate,price", "P1,100"), rush.PlateOptions{}))
		o.draw("ann")
		o.giveUp("ann")
		o.change(func(s *rush.Settings) { s.Currency = "CNY" })
		o.assertSound()
		testkit.Equal(t, "the next draw", o.draw("bob"), "P1")
	})
}
