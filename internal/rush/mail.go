package rush

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// The kinds of mail. There is at most one of each waiting for a hold, or for a deposit.
const (
	mailDealt   = "hold_dealt"
	mailEnding  = "hold_ending"
	mailEnded   = "hold_news"
	mailSale    = "sale"
	mailDeposit = "refund"
)

// A reminder goes when a third of a hold's time is left, but no sooner than this before its end.
const maxReminderLead = 24 * time.Hour

// mailOfLine says which lines of the history a person is told of.
var mailOfLine = map[string]string{
	kindHoldCreated: mailDealt, kindHoldApproved: mailDealt, kindHoldRevived: mailDealt,
	kindSold: mailSale, kindSoldLate: mailSale,
	"hold_rejected": mailEnded, "hold_cancelled": mailEnded, kindSaleCancelled: mailEnded,
	kindWrongAmount: mailDeposit, kindRefundDue: mailDeposit, kindRefundPaid: mailDeposit, kindRefundVoided: mailDeposit, kindRefundReinstated: mailDeposit,
	kindTakenBack: mailDeposit,
}

// mailDetails are all that a mail keeps. The rest is read when it goes.
type mailDetails struct {
	Hold int64  `json:"hold"`
	Line string `json:"line"`
	// Reference names a deposit.
	Reference string `json:"reference,omitempty"`
	// Unsold says that the line came of taking a deposit back.
	Unsold bool `json:"unsold,omitempty"`
	// Lead is how long before the hold's end its reminder goes.
	Lead time.Duration `json:"lead,omitempty"`
}

// SetMailer has the service mail the people whose mailbox is known. Call it before the mailer runs.
func (s *Service) SetMailer(mailer *outbox.Mailer) {
	s.mailer = mailer
	for kind, word := range map[string]wording{
		mailDealt: wordDealt, mailEnding: wordEnding, mailEnded: wordEnded, mailSale: s.wordSale, mailDeposit: s.wordDeposit,
	} {
		mailer.Register(kind, s.composer(word))
	}
}

// tell hands the history's lines after one to the webhook and the mail, in the transaction that made them.
// Those who claimed a hold are at their screens, and get only its reminder.
func tell(ctx context.Context, tx *store.Tx, mailer *outbox.Mailer, id, after int64, claimed map[int64]bool) error {
	if err := queueEvents(ctx, tx, id, after); err != nil || !mailer.Enabled() {
		return err
	}
	var mails []outbox.Mail
	var people []string
	var previous historyLine
	err := tx.Each(ctx, func(row store.Row) error {
		var l historyLine
		err := row.Scan(&l.kind, &l.at, &l.hold, &l.expires, &l.reference, &l.person)
		afterTakeBack := previous.kind == kindTakenBack && previous.hold == l.hold
		told := l.mails(id, claimed[l.hold], afterTakeBack)
		if afterTakeBack && len(told) > 0 && told[0].Kind != mailDeposit {
			mails = mails[:len(mails)-1] // one mail is enough, and this one says what became of the hold
		}
		mails = append(mails, told...)
		people, previous = append(people, l.person), l
		return err
	}, `SELECT e.kind, e.at, e.hold, e.expires_at, e.reference, h.person FROM rush_events e
		JOIN rush_holds h ON h.rush = e.rush AND h.id = e.hold WHERE e.rush = $1 AND e.id > $2 ORDER BY e.id`, id, after)
	if err != nil || len(mails) == 0 {
		return err
	}
	known, err := participant.Find(ctx, tx, Partition(id), people)
	if err != nil {
		return err
	}
	return mailer.Add(ctx, tx, slices.DeleteFunc(mails, func(m outbox.Mail) bool { return known[m.Person].Email == "" })...)
}

func (l historyLine) mails(id int64, claimed, afterTakeBack bool) (mails []outbox.Mail) {
	kind, details := mailOfLine[l.kind], mailDetails{Hold: l.hold, Line: l.kind, Unsold: afterTakeBack}
	add := func(kind string, at time.Time) {
		mails = append(mails, outbox.Mail{
			Kind: kind, Event: Partition(id), Key: fmt.Sprint(l.hold, " ", details.Reference), Person: l.person,
			Details: string(event.Encode(details)), Priority: outbox.Notice, SendAt: at,
		})
	}
	switch {
	case kind == mailDeposit:
		details.Reference = l.reference
	case afterTakeBack && (l.kind == "hold_expired" || l.kind == "hold_released"):
		kind = mailEnded // they were told of a late sale
	}
	at, ends := time.UnixMilli(l.at), time.UnixMilli(l.expires)
	if kind != "" && (l.kind != kindHoldCreated || !claimed) {
		add(kind, at)
	}
	if kind == mailDealt && l.expires != 0 {
		details.Lead = min(ends.Sub(at)/3, maxReminderLead)
		add(mailEnding, ends.Add(-details.Lead))
	}
	return mails
}
