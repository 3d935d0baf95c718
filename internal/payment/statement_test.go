package payment_test

import (
	"strconv"
	"strings"
	"testing"

	"hubbub/internal/payment"
	"hubbub/internal/sheet"
)

func read(t *testing.T, text string) *sheet.Table {
	t.Helper()
	columns := []sheet.Column{{Name: "reference", Required: true}, {Name: "hold_id", Spellings: []string{"hold"}}, {Name: "plate"}, {Name: "person"}}
	table, err := sheet.Read([]byte(text), columns, sheet.Options{CheckLater: true, Details: payment.Details})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// verdicts judges a statement whose references are in a column of that name. Only "old" has been recorded.
func verdicts(t *testing.T, text string, answers payment.Answers) string {
	t.Helper()
	lines := payment.Read(read(t, text), answers)
	payment.MatchBySubject(lines, func(line payment.Line) []int64 {
		if hold, err := strconv.ParseInt(line.Get("hold_id"), 10, 64); err == nil {
			return []int64{hold}
		}
		return nil
	}, func(identity string) bool { return identity == "old" })
	var all []string
	for _, line := range lines {
		all = append(all, string(line.Verdict))
	}
	return strings.Join(all, " ")
}

func TestOnlyRowsThatBroughtMoneyArePaid(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"no columns about money": {"reference\na\nb", "paid paid"},
		"an empty amount column": {"reference,amount\na,\nb,", "paid paid"},
		"amounts": {
			"reference;Amount (EUR)\na;1.200,50\nb;-500\nc;(500.00)\nd;500-\ne;−500\nf;0,00\ng;\nh;500 DR\ni;five\nj;1,200",
			"paid outgoing outgoing outgoing outgoing no_money no_money outgoing invalid_amount paid",
		},
		"statuses": {
			"reference,status\na,PAID\nb,Unpaid\nc,not paid\nd,支付不成功\ne,退款失败\nf,Paid?\ng,\nh, 支付 成功\ni,Partially Refunded\nj,1\nk,Canceled",
			"paid pending pending unknown_status unknown_status unknown_status unknown_status paid reversed unknown_status cancelled",
		},
		"a status that does not matter": {"reference,amount,status\na,-5,odd\nb,0,odd\nc,?,failed\nd,5,odd", "outgoing no_money failed unknown_status"},
		"a bank's two columns": {
			"reference,Paid out,Paid in,Balance\na,,500.00,500\nb,20.00,,480\nc,0.00,500,980\nd,-,-,980\ne,,-500,480",
			"paid outgoing paid no_money outgoing",
		},
		"a Chinese bank": {
			"reference,借贷标志,交易金额,摘要\na,贷,500,可退款押金\nb,借,500,转账\nc,贷,500,转账\nc,借,500,冲正\nd,平,500,转账",
			"paid outgoing undone reversed unknown_status",
		},
		"Alipay": {
			"reference,金额（元）,收/支,交易状态,服务费（元）,成功退款（元）,资金状态\na\t,500.00 ,收入 ,交易成功 ,0.00,0.00,已收入\nb,500.00,支出,交易成功,0.00,0.00,已支出\n" +
				"c,500.00,收入,交易成功,0.00,500.00,已收入\nd,500.00,,交易关闭,0.00,0.00,\ne,500.00,不计收支,交易成功,0.00,0.00,资金转移\nf,500.00,收入,等待付款,0.00,0.00,",
			"paid outgoing reversed cancelled no_money pending",
		},
		"Alipay's merchant account": {
			"reference,收入金额（+元）,支出金额（-元）,业务类型\na,500.00,0.00,在线支付\na,0.00,-3.00,收费\nb,500.00,0.00,在线支付\nb,0.00,-500.00,交易退款",
			"paid fee undone reversed",
		},
		"WeChat": {
			"交易类型,收/支,金额(元),当前状态,reference\n二维码收款,收入,¥500.00,已收钱,a\n转账,收入,¥500.00,已存入零钱,b\n转账,收入,¥500.00,已全额退款,c\n" +
				"转账,收入,¥500.00,已退款(￥1.50),d\n商户消费,支出,¥500.00,支付成功,e\n某店-退款,收入,¥500.00,已到账,f\n零钱提现,/,¥500.00,提现已到账,g",
			"paid paid reversed reversed outgoing reversed no_money",
		},
		"WeChat Pay's merchant bill": {
			"reference,交易类型,交易状态,应结订单金额,退款金额\n`42001,`JSAPI,`SUCCESS,`500.00,`0.00\n`42002,`NATIVE,`SUCCESS,`500.00,`0.00\n`42002,`NATIVE,`REFUND,`0.00,`500.00",
			"paid undone reversed",
		},
		"Stripe": {
			"reference,Amount,Amount Refunded,Currency,Fee,Status\nch_1,500.00,0.00,usd,14.80,Paid\nch_2,500.00,500.00,usd,14.80,Refunded\n" +
				"ch_3,500.00,100.00,usd,14.80,Paid\nch_4,500.00,0.00,usd,0,Failed\nch_5,500.00,0.00,usd,0,requires_payment_method",
			"paid reversed reversed failed pending",
		},
		"PayPal": {
			"Type,Status,Gross,Fee,Net,reference,Reference Txn ID,Balance Impact\nWebsite Payment,Completed,500.00,-14.80,485.20,A,,Credit\n" +
				"General Currency Conversion,Completed,-485.20,0,-485.20,B,A,Debit\nWebsite Payment,Completed,500.00,-14.80,485.20,C,,Credit\n" +
				"Payment Refund,Completed,-500.00,0,-500.00,D,C,Debit\nWebsite Payment,Pending,500.00,0,500.00,E,,Memo",
			"paid outgoing undone reversed pending",
		},
		"a reversal, before or after and however written": {"reference,amount\nr 1,-500\nR1,500\nR2,500\nｒ２,(500)", "outgoing undone undone outgoing"},
		"a failed attempt or refund takes nothing back":   {"reference,amount,status\na,500,failed\na,500,paid\nb,500,paid\nb,-500,failed", "failed paid paid failed"},
		"a flag for refunds":                              {"reference,refunded\na,false\nb,TRUE", "paid reversed"},
	} {
		if got := verdicts(t, c.text, payment.Answers{}); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAnAnswerSettlesOnlyAnUnknownStatus(t *testing.T) {
	const text = "reference,amount,status\na,5,Zugestellt\nb,5,挂起\nc,5,failed\nd,-5,zugestellt\ne,5,\nf,5,other"
	got := verdicts(t, text, payment.Answers{Paid: []string{"ZUGESTELLT", "failed", ""}, Unpaid: []string{"挂起"}})
	if want := "paid unpaid failed outgoing paid unknown_status"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAReferenceIsTheSameHoweverItIsWritten(t *testing.T) {
	for _, text := range []string{"bank-7741", "ＢＡＮＫ－７７４１", " BANK - 77 41", "BANK\u200b-7741\ufeff", "BA\u00adNK–7741", "`BANK-7741", "BANK\u3000-7741\u3164"} {
		if payment.Identity(text) != payment.Identity("BANK-7741") {
			t.Errorf("%q is another reference", text)
		}
	}
	for a, b := range map[string]string{"1-12": "11-2", "1.12": "112", "007": "7", "O1": "01"} {
		if payment.Identity(a) == payment.Identity(b) {
			t.Errorf("%q and %q are one reference", a, b)
		}
	}
}
