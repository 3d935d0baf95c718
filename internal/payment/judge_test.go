package payment_test

import (
	"strings"
	"testing"

	"hubbub/internal/payment"
)

func TestEveryColumnCanSpeakAgainstARow(t *testing.T) {
	for want, rows := range map[string][]string{
		"failed": {
			"Status=Completed,Payment Status=Failed", "状态=已完成,支付结果=失败", "状态=成功,交易状态=失败", "付款狀態=失敗", "支付狀態=失敗", "是否成功=否",
			"Txn Status=Failed", "State=DECLINED", "Payment State=failed", "Outcome=failed", "paymentStatus=failed", "Status Description=Failed",
			"Type=payment_failure", "Failed=yes", "清算状态 Clearing=失败",
		},
		"reversed": {
			"交易状态=交易成功,退款状态=退款成功", "金额=500,交易类型=转账,摘要=冲正", "冲正标志=是", "Refund Status=Refunded", "退款状态=成功", "State=REVERTED",
			"交易类型=沖正", "交易类型=退货", "交易类型=消费退货", "交易类型=退票", "类型=拒付", "Type=Void", "Type=Refunds", "Refunded date (UTC)=2027-03-01 10:00",
			"Type=Payment,Transaction Type=Chargeback", "是否退款=Y", "Amount=-500,Note=refund of deposit",
		},
		"outgoing": {
			"Amount SGD=-500", "Txn Amount=-500", "Amt=-500", "金额元=-500", "交易金額（人民幣）=-500", "Withdrawal Amt.=500", "Debit SGD=500", "收支=支出",
			"金额=500,交易金额=-500", "Paid=-500",
		},
		"pending":  {"Type=Authorization", "交易类型=预授权", "Paid=no", "Paid=0", "是否到账=否", "Status=Paid,Captured=false"},
		"no_money": {"订单金额=500,实收金额=0.00"},
		"unknown_status": {
			"Verdict=failed", "备注=已退款给客户", "Betrag=-500", "Status=Completed,Clearing Status=X9", "Refund Status=odd", "Paid=", "State=cancelled",
			"金额=500,摘要=保证金（可退回）", "金额=500,摘要=定金不予退款", "Amount=500,Type=Deposit (no refund)", "Payment Type=Refund",
		},
		"paid": {
			"Paid=2027-03-01", "Paid=3/1/2027", "Paid=1 Mar 2027", "Paid=2027年3月1日", "Paid=yes", "Paid=500.00", "是否成功=是", "冲正标志=否", "冲正标志=0",
			"Status=Paid,Refund Status=", "交易状态=交易成功,退款状态=未退款", "Status=Paid,Payment Status=", "Refund Status=failed", "State=CA", "State=held",
			"hold_id=1,plate=A1,person=ann,state=expired", "Amount=500,Fee Amount=-2,Balance=-9", "Amount=500,Amount Due=0,Value Date=2027-03-01",
			"Status=Completed,Address Status=Confirmed", "Card Type=debit", "交易类型=预授权完成", "金额=500,金额大写=伍佰元整", "可退款金额=500", "Note=Refundable deposit",
		},
	} {
		for _, row := range rows {
			header, cells := "reference", "a"
			for pair := range strings.SplitSeq(row, ",") {
				heading, text, _ := strings.Cut(pair, "=")
				header, cells = header+","+heading, cells+","+text
			}
			if got := verdicts(t, header+"\n"+cells, payment.Answers{}); got != want {
				t.Errorf("%s: got %s, want %s", row, got, want)
			}
		}
	}
}

func TestAQuestionAboutAMemoCanBeAnswered(t *testing.T) {
	const text = "reference,金额,摘要,备注\na,500,保证金（可退回）,\nb,500,定金不予退款,\nc,500,转账,failed\nd,-500,定金不予退款,"
	got := verdicts(t, text, payment.Answers{Paid: []string{"保证金（可退回）", "定金不予退款"}, Unpaid: []string{"failed"}})
	if want := "paid paid unpaid reversed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhichRowsTakeAPaymentBack(t *testing.T) {
	const bank = "hold,reference,金额,摘要\n"
	for name, c := range map[string]struct{ text, want string }{
		"a reversal under its own reference":  {bank + "1,T1,500,转账\n2,T3,500,转账\n1,T2,-500,冲正", "undone paid reversed"},
		"the newest row first":                {bank + "1,T2,-500,\n1,T1,500,转账", "outgoing undone"},
		"one of two payments":                 {bank + "1,T1,500,\n1,T2,500,\n1,T3,-500,退款\n1,T4,500,", "paid undone reversed paid"},
		"the refund of an earlier sheet's":    {bank + "1,T1,500,\n1,old,-500,退款", "paid reversed"},
		"a reversal that has its payment":     {bank + "1,T1,500,\n1,T1,-500,冲正\n1,T2,500,", "undone reversed paid"},
		"a fee":                               {bank + "1,a,500,转账\n,a,-2,跨行手续费\n1,b,-2,Bank charges", "paid fee fee"},
		"a fee as large as the payment":       {bank + "1,a,500,选号服务费\n,a,-500,选号服务费", "undone fee"},
		"the same under its own reference":    {bank + "1,a,500,选号服务费\n1,b,-500,选号服务费", "undone fee"},
		"a refunded payment, and another":     {"hold,reference,amount,status\n1,a,500,refunded\n1,b,500,paid", "reversed paid"},
		"the same with the refund's own row":  {"hold,reference,amount,status\n1,a,500,refunded\n1,b,500,paid\n1,c,-500,paid", "reversed paid outgoing"},
		"cancelled and then paid":             {"reference,status\na,cancelled\na,paid\nb,paid\nb,cancelled\nc,voided\nc,paid", "cancelled paid undone cancelled cancelled undone"},
		"times outrank the order of the rows": {"reference,status,time\na,cancelled,2027-03-02\na,paid,2027-03-01", "cancelled undone"},
		"a bank's columns with no money in":   {"reference,credit,debit\na,,\nb,,500", "no_money outgoing"},
	} {
		if got := verdicts(t, c.text, payment.Answers{}); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAColumnOfAmountsThatIsNeverFilledIsPointedOut(t *testing.T) {
	for text, want := range map[string]int{"reference,amount\na,\nb,": 1, "reference,amount\na,5\nb,": 0, "reference\na": 0} {
		table := read(t, text)
		payment.Read(table, payment.Answers{})
		if result, _ := table.Result(); len(result.Notes) != want {
			t.Errorf("%q: warnings %q", text, result.Warnings)
		}
	}
}
