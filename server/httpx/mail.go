package httpx

import (
	"cmp"
	"encoding/hex"
	"errors"
	"time"

	"github.com/go-redis/redis_rate/v10"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

var (
	mailboxLimit = redis_rate.Limit{Rate: 6, Period: time.Hour, Burst: 5}
	// A login gives its address the turn back. So this bounds the mails that nobody wanted, and not a school's.
	MailsByAddressLimit = redis_rate.Limit{Rate: 1, Period: time.Minute, Burst: 600}
	// A new code brings five more guesses, so these bound them over all of a mailbox's codes:
	// from one address, which then cannot lock the owner out, and from all together.
	codeGuessLimit       = redis_rate.Limit{Rate: 1, Period: time.Hour, Burst: 15}
	sharedCodeGuessLimit = redis_rate.Limit{Rate: 2, Period: time.Hour, Burst: 50}
)

// ParseEmail reads the field email.
func ParseEmail(text string) (mail.Address, error) {
	address, ok := mail.ParseAddress(text)
	if !ok {
		return "", fault.InvalidField("email", "must be one address, such as name@example.edu")
	}
	return address, nil
}

// Language is the one that a request's body names, or else its Accept-Language.
func (c *Call) Language(named string) mail.Language {
	return cmp.Or(mail.ParseLanguage(named), mail.ParseLanguage(c.gin.GetHeader("Accept-Language")))
}

// mailboxKey keeps the mailbox out of Redis.
func (l *Limiter) mailboxKey(address mail.Address) string {
	sum := l.addressKey.Sum("mailbox:" + string(address.Mailbox()))
	return hex.EncodeToString(sum[:12])
}

// LimitMail runs send, unless the mailbox has had too many mails or the call's address has asked for too many.
func (c *Call) LimitMail(to mail.Address, send func() error) error {
	l := c.api.Limiter
	notSent := func(err error) bool {
		refusal, named := fault.As(err)
		return named && refusal.Kind != fault.KindInvalid
	}
	return l.spend(c.Ctx, "mail:"+c.Address(), MailsByAddressLimit, "rate_limited", notSent, func() error {
		return l.spend(c.Ctx, "mail:"+l.mailboxKey(to), mailboxLimit, "too_many_mails", notSent, send)
	})
}

// LimitCodeGuesses runs the check of a mailbox's code. It holds even where rate limits are off.
func (c *Call) LimitCodeGuesses(address mail.Address, check func() error) error {
	l, mailbox := *c.api.Limiter, "guess:email:"+c.api.Limiter.mailboxKey(address)
	l.off = false
	notWrong := func(err error) bool {
		_, named := fault.As(err)
		return (err == nil || named || store.Unavailable(err)) && !errors.Is(err, account.ErrWrongEmailCode)
	}
	err := l.spend(c.Ctx, mailbox+":"+c.Address(), codeGuessLimit, "too_many_guesses", notWrong, func() error {
		return l.spend(c.Ctx, mailbox, sharedCodeGuessLimit, "too_many_guesses", notWrong, check)
	})
	if err == nil {
		c.api.Limiter.giveBack(c.Ctx, "mail:"+c.Address(), MailsByAddressLimit)
	}
	return err
}
