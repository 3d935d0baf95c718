package payment

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// simplified lets the words here be listed in one script.
var simplified = strings.NewReplacer(strings.Split(
	"狀状態态額额敗败沖冲衝冲銷销貨货類类結结標标誌志識识記记費费續续賬账帳账錢钱繳缴納纳處处關关閉闭還还匯汇轉转貸贷餘余號号單单發发時时間间過过絕绝廢废權权預预"+
		"務务業业種种實实總总淨净幣币優优稅税寫写資资計计來来現现買买戶户對对別别", "")...)

// plain is the form in which free text is searched.
func plain(text string) string {
	return strings.ReplaceAll(simplified.Replace(strings.ToLower(norm.NFKC.String(text))), "_", " ")
}

// key is the form in which a cell's words are looked up.
func key(text string) string { return wordJoiners.Replace(simplified.Replace(Identity(text))) }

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

func wordSet(list string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		words[key(word)] = true
	}
	return words
}

// A status must be one of these as a whole: "unpaid" and 支付不成功 contain words that mean paid.
var statuses = vocabulary(map[Verdict]string{
	Paid: `paid success successful succeeded complete completed settled cleared posted booked received credited captured available
		payment_received payment_successful paid_in_full trade_success trade_finished
		成功 交易成功 支付成功 付款成功 收款成功 缴费成功 转账成功 入账成功 处理成功 完成 已完成 交易完成 支付完成 交易结束 已支付 已付款 已付 已缴费 已缴
		已收款 已收钱 已到账 已入账 已结算 已存入零钱 已转入零钱通`,
	Failed: `fail failed failure declined denied rejected refused error expired blocked unsuccessful payment_failed payerror
		失败 交易失败 支付失败 付款失败 缴费失败 转账失败 扣款失败 处理失败 不成功 未成功 已过期 已失效 已拒绝`,
	Pending: `pending processing in_progress unpaid not_paid incomplete uncaptured authorized authorised unclaimed uncleared held on_hold
		awaiting_payment requires_payment_method requires_confirmation requires_action requires_capture notpay userpaying wait_buyer_pay
		待支付 未支付 待付款 未付款 未付 等待付款 等待买家付款 支付中 用户支付中 处理中 待处理 未到账 未入账 待入账 未缴费 待缴费`,
	Cancelled: `cancelled canceled void voided closed revoked removed trade_closed
		取消 已取消 交易取消 关闭 已关闭 交易关闭 撤销 已撤销 交易撤销 作废 已作废`,
	Reversed: `refund refunded partially_refunded partial_refund fully_refunded refund_pending refund_success reversed reverted reversal returned
		chargeback charged_back disputed dispute_lost bounced
		退款 已退款 退款成功 退款完成 退款中 退款处理中 转入退款 全额退款 已全额退款 部分退款 已部分退款 有退款 对方已退还 已退还 退回 已退回 退汇 退票 退货 已退货
		冲正 已冲正 冲账 冲销 拒付`,
})

// WeChat Pay puts the sum in the status of a partial refund: 已退款(￥1.50).
var refundedSum = regexp.MustCompile(`^已退款\(?¥?[\d.,]+元?\)?$`)

var directions = vocabulary(map[Verdict]string{
	Paid:     `credit cr c crdt in income incoming + 收 收入 已收入 收款 入账 转入 存入 贷 贷方 来账`,
	Outgoing: `debit dr d db dbit out expense outgoing 支 支出 已支出 付 付款 出账 转出 支取 借 借方 往账`,
	NoMoney:  `memo / 不计收支 其他 中性交易 资金转移`,
})

var (
	yes = wordSet(`true yes y 1 ✓ ✔ √ 是 有`)
	no  = wordSet(`false no n 0 否 无`)
	// noRefund is what a column about refunds says of a payment that stands.
	noRefund = wordSet(`none n/a na normal not_refunded no_refund unrefunded won 正常 未退款 无退款 未退 未冲正 未撤销 退款失败 退款关闭`)
	// refundRows are statuses of a row that is a refund, rather than a payment that was refunded.
	refundRows = wordSet(`refund refund_success reversal chargeback 退款 退款成功 退款完成 退货 退回 退汇 退票 冲正 冲账 冲销 拒付`)
	// voids are cancellations of a payment that was made, not of an attempt.
	voids = wordSet(`void voided revoked 撤销 已撤销 交易撤销 作废 已作废`)
	// holdStates are those in our export of holds that are also statuses.
	holdStates = wordSet(`held expired cancelled rejected`)
)

// Types and memos are free text, and most say nothing about the money. These do, in plain form.
var (
	reversalText = regexp.MustCompile(`\b(?:refund(?:s|ed)?|reversals?|reversed|reverted|charge ?backs?|disputes?|return(?:s|ed)?|void(?:s|ed)?)\b|` +
		`(?:^|[^可])退款|退[汇回还货票费]|冲[正账销]|撤销|拒付|抹账`)
	failureText      = regexp.MustCompile(`\b(?:fail(?:ed|ure)?|declined?|denied|rejected)\b|失败`)
	cancellationText = regexp.MustCompile(`\bcancel(?:l?ed|lation)?\b|取消|作废`)
	pendingText      = regexp.MustCompile(`\b(?:(?:pre)?authori[sz]ation|pre-?auth|pending)\b|预授权(?:$|[^完])`)
	feeText          = regexp.MustCompile(`^fees?$|\b(?:bank|service|transaction|payment|processing|handling|transfer|wire|stripe|paypal) (?:fee|charge)s?\b|^收费$|手续费|服务费`)
	debitText        = regexp.MustCompile(`^(?:debit|dr|withdrawal|payout|支出|转出|提现)$`)
	// A payer's terms, as in "no refund" and 可退回.
	termsText = regexp.MustCompile(`\b(?:no|non|not)\b|[可不]`)

	dateText = regexp.MustCompile(`^\d{4}[-/.年]\d\d?[-/.月]\d|^\d\d?[-/.]\d\d?[-/.]\d\d|^\d\d?(?:/|月)\d|` +
		`^(?:\d\d?[ -])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:$|[ .,-]+\d)`)
	// sortableTime is a time whose order is that of its text.
	sortableTime = regexp.MustCompile(`^\d{4}[-/]\d\d[-/]\d\d`)
)

// mentioned gives what free text says against a row, or "".
func mentioned(text string) Verdict {
	switch text = plain(text); {
	case failureText.MatchString(text):
		return Failed
	case reversalText.MatchString(text):
		return Reversed
	case cancellationText.MatchString(text):
		return Cancelled
	case pendingText.MatchString(text):
		return Pending
	default:
		return ""
	}
}

// known gives the meaning of a status, or "".
func known(text string) Verdict {
	word := key(text)
	if refundedSum.MatchString(word) {
		return Reversed
	}
	return statuses[word]
}
