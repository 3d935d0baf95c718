package payment

import (
	"regexp"
	"strings"

	"hubbub/internal/sheet"
)

// Columns are those of a statement that say whether a row's money came. A sheet may have any of them.
var Columns = []sheet.Column{
	{
		Name: "amount", Detail: true,
		Spellings: []string{"gross", "transaction amount", "金额", "金額", "交易金额", "交易金額", "发生额"},
		StandIns: []string{
			"gross amount", "amount paid", "paid amount", "payment amount", "amount received", "net", "net amount", "total", "total amount", "sum", "value",
			"订单金额", "应结订单金额", "总金额", "支付金额", "付款金额", "缴费金额", "收款金额", "实收金额", "实付金额", "到账金额", "入账金额", "商家实收",
			"交易额", "发生金额", "收支金额", "总额", "净额", "收入/支出金额", "金额/元", "交易金额/元", "定金金额", "押金金额", "保证金金额",
			"amount CNY", "amount RMB", "amount HKD", "amount USD", "amount EUR", "amount GBP",
		},
	},
	{
		Name: "credit", Detail: true,
		Spellings: []string{
			"credits", "credit amount", "money in", "paid in", "deposits", "deposit amount",
			"收入", "收入金额", "收入金額", "存入", "存入金额", "转入金额", "贷方", "贷方金额", "贷方发生额",
		},
	},
	{
		Name: "debit", Detail: true,
		Spellings: []string{
			"debits", "debit amount", "money out", "paid out", "withdrawal", "withdrawals", "withdrawal amount",
			"支出", "支出金额", "支出金額", "支取", "支取金额", "转出金额", "借方", "借方金额", "借方发生额",
		},
	},
	{
		Name: "direction", Detail: true,
		Spellings: []string{
			"debit/credit", "credit/debit", "dr/cr", "cr/dr", "d/c", "c/d", "debit or credit", "credit debit indicator", "in/out", "balance impact",
			"收/支", "收入/支出", "收支类型", "收支方向", "借/贷", "借贷标志", "借贷方向", "收付标志",
		},
		StandIns: []string{"资金状态", "资金流向"},
	},
	{
		Name: "status", Detail: true,
		Spellings: []string{"payment status", "transaction status", "状态", "狀態", "交易状态", "交易狀態", "当前状态", "支付状态", "付款状态", "缴费状态"},
		// "state" is not among them: in our export of holds, and in an address, it means something else.
		StandIns: []string{"result", "paid", "order status", "trade status", "订单状态", "收款状态", "到账状态", "处理状态", "结果", "交易结果", "支付结果", "处理结果"},
	},
	{
		Name: "type", Detail: true,
		Spellings: []string{"transaction type", "交易类型"},
		StandIns:  []string{"reporting category", "业务类型", "账务类型", "交易分类", "类型", "摘要"},
	},
	{
		Name: "refunded", Detail: true,
		Spellings: []string{"amount refunded", "refunded amount", "refund amount", "退款金额", "已退款金额", "成功退款"},
	},
	{
		Name: "original_reference", Detail: true,
		Spellings: []string{"reference txn id", "original transaction id", "原流水号", "原交易号", "原交易流水号"},
	},
}

// key is the form in which a cell's words are looked up.
func key(text string) string { return wordJoiners.Replace(Identity(text)) }

var wordJoiners = strings.NewReplacer("_", "", "-", "")

func vocabulary(lists map[Verdict]string) map[string]Verdict {
	words := map[string]Verdict{}
	for verdict, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[key(word)] = verdict
		}
	}
	return words
}

// A status must be one of these as a whole: "unpaid" and 支付不成功 contain words that mean paid.
var statuses = vocabulary(map[Verdict]string{
	Paid: `paid success successful succeeded complete completed settled cleared posted booked received credited captured available
		payment_received payment_successful paid_in_full trade_success trade_finished
		成功 交易成功 支付成功 付款成功 收款成功 缴费成功 转账成功 入账成功 处理成功 完成 已完成 交易完成 支付完成 交易结束 已支付 已付款 已付 已缴费 已缴
		已收款 已收钱 已到账 已入账 已结算 已存入零钱 已转入零钱通 已收錢 已到賬 已入賬 繳費成功 已繳費`,
	Failed: `fail failed failure declined denied rejected refused error expired blocked unsuccessful payment_failed payerror
		失败 交易失败 支付失败 付款失败 缴费失败 转账失败 扣款失败 处理失败 不成功 未成功 已过期 已失效 已拒绝 失敗 交易失敗 支付失敗 付款失敗`,
	Pending: `pending processing in_progress unpaid not_paid incomplete uncaptured authorized authorised unclaimed uncleared held on_hold
		awaiting_payment requires_payment_method requires_confirmation requires_action requires_capture notpay userpaying wait_buyer_pay
		待支付 未支付 待付款 未付款 未付 等待付款 等待买家付款 支付中 用户支付中 处理中 待处理 未到账 未入账 待入账 未缴费 待缴费 處理中`,
	Cancelled: `cancelled canceled void voided closed revoked removed trade_closed
		取消 已取消 交易取消 关闭 已关闭 交易关闭 撤销 已撤销 交易撤销 作废 已作废 已關閉 交易關閉 已撤銷`,
	Reversed: `refund refunded partially_refunded partial_refund fully_refunded refund_pending refund_success reversed reversal returned
		chargeback charged_back disputed dispute_lost bounced
		退款 已退款 退款成功 退款完成 退款中 退款处理中 转入退款 全额退款 已全额退款 部分退款 已部分退款 有退款 对方已退还 已退还 退回 已退回 退汇 退票
		冲正 已冲正 冲账 冲销 拒付 已全額退款 沖正`,
})

// WeChat Pay puts the sum in the status of a partial refund: 已退款(￥1.50).
var refundedSum = regexp.MustCompile(`^已退款\(?¥?[\d.,]+元?\)?$`)

var directions = vocabulary(map[Verdict]string{
	Paid:     `credit cr c crdt in income incoming + 收 收入 已收入 收款 入账 转入 存入 贷 贷方 貸 来账`,
	Outgoing: `debit dr d db dbit out expense outgoing 支 支出 已支出 付 付款 出账 转出 支取 借 借方 往账`,
	NoMoney:  `memo / 不计收支 其他 中性交易 资金转移`,
})

// A type is free text, and most types say nothing about the money. These do.
var (
	reversalType = regexp.MustCompile(`(?i)\b(?:refund(?:ed)?|reversal|reversed|chargeback|dispute|return(?:ed)?)\b|(?:^|[^可])退款|退汇|退回|冲正|冲账|撤销`)
	feeType      = regexp.MustCompile(`(?i)^(?:(?:bank|service|transaction|payment|stripe) )?fees?$|^(?:收费|交易服务费|服务费|(?:扣除)?(?:交易)?手续费)$`)
	debitType    = regexp.MustCompile(`(?i)^(?:debit|dr|withdrawal|payout|支出|转出|提现)$`)
)
