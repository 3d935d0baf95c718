package rush

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"hubbub/internal/mail"
	"hubbub/internal/money"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
)

// A notice is a letter that is being written, and what is true as it goes.
type notice struct {
	mail.Letter
	mailDetails
	rush rushRow
	hold HoldRecord
}

// A wording fills a notice in, or finds it obsolete or early.
type wording func(ctx context.Context, n *notice) error

func (s *Service) composer(word wording) outbox.Composer {
	return func(ctx context.Context, m outbox.Mail) (mail.Letter, error) {
		n, err := s.readNotice(ctx, m)
		if errors.Is(err, ErrNoRush) || errors.Is(err, ErrUnknownHold) {
			err = outbox.ErrObsolete
		}
		if err == nil {
			err = word(ctx, n)
		}
		if err != nil {
			return mail.Letter{}, err
		}
		page, err := s.mailer.Link(ctx, fmt.Sprint("/rushes/", n.rush.ID))
		n.Subject += " · " + n.rush.Title
		n.Links = append(n.Links, mail.Link{Label: n.Language.Pick("Open your page", "打开我的页面"), URL: page})
		return n.Letter, err
	}
}

func (s *Service) readNotice(ctx context.Context, m outbox.Mail) (n *notice, err error) {
	n = &notice{}
	if err := json.Unmarshal([]byte(m.Details), &n.mailDetails); err != nil {
		return nil, err
	}
	if n.rush, err = readRush(ctx, s.db, m.Event.Number()); err != nil {
		return nil, err
	}
	if n.hold, err = s.Hold(ctx, n.rush.ID, n.Hold); err != nil {
		return nil, err
	}
	people, err := participant.Find(ctx, s.db, m.Event, []string{m.Person})
	reader := people[m.Person]
	if err != nil || reader.Email == "" {
		return nil, cmp.Or(err, outbox.ErrObsolete)
	}
	n.To, n.Language = mail.Address(reader.Email), cmp.Or(reader.Language, mail.LanguageOf(n.rush.Title))
	return n, nil
}

// pick chooses a wording, in which {plate} is the hold's.
func (n *notice) pick(english, chinese string) string {
	return strings.ReplaceAll(n.Language.Pick(english, chinese), "{plate}", n.hold.Plate)
}

func (n *notice) title(english, chinese string) { n.Subject = n.pick(english, chinese) }

func (n *notice) say(english, chinese string) {
	n.Paragraphs = append(n.Paragraphs, n.pick(english, chinese))
}

// state adds a fact, if it has a value.
func (n *notice) state(english, chinese, value string) {
	if value != "" {
		n.Facts = append(n.Facts, mail.Fact{Label: n.Language.Pick(english, chinese), Value: value})
	}
}

func (n *notice) sum(amount money.Text) string {
	switch {
	case amount == "" || n.rush.Currency == "":
		return string(amount)
	case n.rush.Currency == "CNY" && n.Language == mail.Chinese:
		return string(amount) + " 元"
	default:
		return string(amount) + " " + string(n.rush.Currency)
	}
}

func (n *notice) sayUnsold() {
	n.say("A payment had been recorded for {plate} by mistake, so that sale does not stand.", "{plate} 的一笔款项属登记错误，之前的成交无效。")
}

// sayHowToKeep tells the holder of a running hold what to do, and by when.
func (n *notice) sayHowToKeep() {
	n.state("Held until", "预留至", n.Language.Time(n.hold.ExpiresAt.In(n.rush.Zone())))
	if n.rush.Confirm == ConfirmHolder {
		n.say("Confirm it on your page in time, or it goes back.", "请在时限内到你的页面确认，否则号牌将被收回。")
		return
	}
	n.say("Pay in time, or it goes back. Put the payment code in your payment’s remark.", "请在时限内缴费，否则号牌将被收回。转账时请把缴费码写在备注里。")
	n.state("To pay", "应缴金额", n.sum(n.hold.Amount))
	n.state("Payment code", "缴费码", n.hold.PaymentCode)
	n.state("Hold number", "预留号", fmt.Sprint(n.hold.ID))
	n.Note = n.rush.PaymentInstructions
	// Mail programs do not open a payment app's link. The page has it.
	if strings.HasPrefix(strings.ToLower(n.hold.PaymentURL), "http") {
		n.Links = append(n.Links, mail.Link{Label: n.Language.Pick("Pay now", "去缴费"), URL: n.hold.PaymentURL})
	}
}

func wordDealt(_ context.Context, n *notice) error {
	switch {
	case n.hold.State == InReview:
		n.title("You were dealt {plate}", "你分到了 {plate}")
		n.say("You were dealt {plate}. The office will check your claim first, and we will write again when it has.",
			"你分到了 {plate}。工作人员审核后，我们会再通知你。")
		return nil
	case n.hold.State != Held:
		return outbox.ErrObsolete
	case n.Line == kindHoldRevived:
		if n.Unsold {
			n.sayUnsold()
		}
		n.title("{plate} is held for you again", "{plate} 已恢复预留")
		n.say("{plate} is held for you again.", "{plate} 已重新为你预留。")
	case n.Line == kindHoldApproved:
		n.title("{plate} is approved, and held for you", "{plate} 已通过审核")
		n.say("The office has approved your claim to {plate}.", "你对 {plate} 的申请已通过审核。")
	default:
		n.title("{plate} is held for you", "已为你预留 {plate}")
		n.say("You were dealt {plate}, and it is held for you.", "你分到了 {plate}，已为你预留。")
	}
	n.sayHowToKeep()
	return nil
}

func wordEnding(_ context.Context, n *notice) error {
	now, ends := time.Now(), time.UnixMilli(int64(n.hold.ExpiresAt))
	switch {
	case n.hold.State != Held:
		return outbox.ErrObsolete
	case now.Before(ends.Add(-n.Lead)):
		return outbox.Postpone(ends.Add(-n.Lead))
	case now.After(ends):
		return outbox.Postpone(now.Add(minOutage)) // it is about to expire, or to be extended for an outage
	}
	n.title("Your hold on {plate} ends soon", "{plate} 的预留即将到期")
	n.say("Your hold on {plate} ends soon.", "{plate} 的预留即将到期。")
	n.sayHowToKeep()
	return nil
}

func wordEnded(_ context.Context, n *notice) error {
	switch {
	case !n.hold.State.ended():
		return outbox.ErrObsolete
	case n.Unsold:
		n.title("{plate} was not sold to you after all", "{plate} 的成交无效")
		n.sayUnsold()
		return nil // the reason is the office's own
	case n.Line == kindSaleCancelled:
		n.title("The sale of {plate} is cancelled", "{plate} 的成交已撤销")
		n.say("The office has cancelled the sale of {plate}.", "工作人员撤销了 {plate} 的成交。")
	case n.hold.State == Rejected:
		n.title("{plate} was not approved", "{plate} 未通过审核")
		n.say("The office did not approve your claim to {plate}.", "你对 {plate} 的申请未通过审核。")
	case n.hold.PlateWithdrawn:
		n.title("{plate} is withdrawn", "{plate} 已被撤下")
		n.say("The office has withdrawn {plate}, so your hold has ended. Do not pay for it.", "工作人员撤下了 {plate}，你的预留已取消，请勿缴费。")
	default:
		n.title("Your hold on {plate} is cancelled", "{plate} 的预留已取消")
		n.say("The office has cancelled your hold on {plate}. Do not pay for it.", "工作人员取消了你对 {plate} 的预留，请勿缴费。")
	}
	n.state("Reason", "原因", n.hold.Reason)
	return nil
}

func (s *Service) wordSale(ctx context.Context, n *notice) error {
	if n.hold.State != Sold {
		return outbox.ErrObsolete
	}
	n.title("{plate} is yours", "{plate} 已成交")
	n.say("{plate} is yours. The sale is final.", "{plate} 已成交，号牌归你了。")
	n.state("Hold number", "预留号", fmt.Sprint(n.hold.ID))
	if n.hold.Reference == "" {
		return nil
	}
	_, err := s.stateDeposit(ctx, n, n.hold.Reference)
	return err
}

func (s *Service) wordDeposit(ctx context.Context, n *notice) error {
	paid, err := s.stateDeposit(ctx, n, n.Reference)
	if n.Line == kindTakenBack && errors.Is(err, outbox.ErrObsolete) {
		n.title("A payment for {plate} was recorded by mistake", "{plate} 的一笔款项属登记错误")
		n.say("This payment was recorded for {plate} by mistake, and has been taken off. What we wrote about it does not stand, and no refund is due for it.",
			"这笔款项被误记在 {plate} 名下，现已撤回。此前有关它的通知作废，也不会产生退款。")
		n.state("Payment reference", "流水号", n.Reference)
		return nil
	}
	if err != nil {
		return err
	}
	switch paid.Status {
	case DepositWrongAmount:
		n.title("Your payment for {plate} is not the amount due", "{plate} 的缴费金额不符")
		n.say("Your payment for {plate} has arrived, but it is not the amount due. The office will accept it or pay it back. Until it is accepted, the plate is not sold.",
			"你为 {plate} 缴纳的款项已到账，但金额不符。工作人员会决定接受或退还；接受之前，号牌不会成交。")
		n.state("Due", "应缴金额", n.sum(paid.Due))
	case DepositRefundDue:
		n.title("Your payment for {plate} is coming back", "{plate} 的款项将退还给你")
		n.say("This payment for {plate} has arrived, but could not be used. The office will pay it back.", "你为 {plate} 缴纳的这笔款项已到账，但未能使用，主办方将退还给你。")
		if why, known := refundCauses[paid.Cause]; known {
			n.state("Reason", "原因", n.Language.Pick(why[0], why[1]))
		}
	case DepositRefundPaid:
		n.title("Your payment for {plate} has been paid back", "{plate} 的款项已退还")
		n.say("The office has paid back this payment for {plate}.", "主办方已退还你为 {plate} 缴纳的这笔款项。")
	case DepositRefundVoid:
		n.title("The refund for {plate} is called off", "{plate} 的退款已作废")
		n.say("The office is not paying back this payment for {plate}. Ask them if you expected a refund.", "你为 {plate} 缴纳的这笔款项不予退还，如有疑问请联系主办方。")
	default:
		return outbox.ErrObsolete
	}
	return nil
}

// refundCauses are in English and in Chinese.
var refundCauses = map[string][2]string{
	"plate_gone":      {"The plate had gone", "号牌已不可选"},
	"has_other_plate": {"You have another plate", "你已有其他号牌"},
	"not_eligible":    {"You could no longer take part", "你已无参与资格"},
	"paid_twice":      {"The plate was already paid for", "重复缴费"},
	"hold_refused":    {"The hold was cancelled or not approved", "预留已被取消或未通过审核"},
	"wrong_amount":    {"It was not the amount due", "金额不符"},
	kindSaleCancelled: {"The sale was cancelled", "成交已被撤销"},
}

// stateDeposit finds the notice obsolete if the deposit has been taken back.
func (s *Service) stateDeposit(ctx context.Context, n *notice, reference string) (DepositRecord, error) {
	deposits, err := s.deposits(ctx, n.rush.ID, ` AND d.hold = $2`, n.Hold)
	i := slices.IndexFunc(deposits, func(d DepositRecord) bool { return d.Reference == reference })
	if err != nil || i < 0 {
		return DepositRecord{}, cmp.Or(err, outbox.ErrObsolete)
	}
	n.state("Amount", "金额", n.sum(deposits[i].Amount))
	n.state("Payment reference", "流水号", reference)
	return deposits[i], nil
}
