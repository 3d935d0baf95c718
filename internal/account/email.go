package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/width"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/outbox"
	"hubbub/internal/store"
)

const (
	// EmailCodeLife and maxCodeGuesses end a code, and so does its use or a newer one.
	EmailCodeLife  = 10 * time.Minute
	maxCodeGuesses = 5

	kindLoginCode = "login_code"
)

// Refusals of a login by e-mail. Only the first tells anything of the code.
var (
	ErrWrongEmailCode = fault.Unauthenticated("wrong_email_code", "That is not the code in the latest mail.")
	ErrEmailCodeEnded = fault.Unauthenticated("email_code_ended", "The code has expired, was used, or was mistyped five times. Ask for a new one.")
)

// EmailLogins log in whoever can read a mailbox. Codes are in SQL, so that no loss of Redis gives guesses back.
type EmailLogins struct {
	accounts *Service
	mailer   *outbox.Mailer
}

// NewEmailLogins registers the mail with the code.
func NewEmailLogins(accounts *Service, mailer *outbox.Mailer) *EmailLogins {
	e := &EmailLogins{accounts: accounts, mailer: mailer}
	mailer.Register(kindLoginCode, e.compose)
	return e
}

// An emailCode is a row of email_codes.
type emailCode struct {
	mailbox, nonce   string
	language         mail.Language
	guesses          int
	askedBy, spentBy string
}

func (c emailCode) isUsable() bool { return c.guesses < maxCodeGuesses && c.spentBy == "" }

func (e *EmailLogins) digits(c emailCode) string {
	sum := sha256.Sum256([]byte(e.accounts.signer.digest("email code", c.mailbox+c.nonce)))
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(sum[:])%1_000_000)
}

// read gives ErrEmailCodeEnded if the mailbox has no code, or an expired one.
func (e *EmailLogins) read(ctx context.Context, address mail.Address) (c emailCode, err error) {
	c.mailbox = e.accounts.signer.digest("mailbox", string(address.Mailbox()))
	err = e.accounts.db.Row(ctx, `SELECT nonce, language, guesses, asked_by, spent_by FROM email_codes WHERE mailbox = $1 AND expires_at > $2`,
		c.mailbox, time.Now().UnixMilli()).Scan(&c.nonce, &c.language, &c.guesses, &c.askedBy, &c.spentBy)
	return c, store.OrMissing(err, ErrEmailCodeEnded)
}

// requestID is the same only for a request and its repeats.
func (e *EmailLogins) requestID(request ledger.Request) string {
	return e.accounts.signer.digest("request", cmp.Or(request.Key, rand.Text()))
}

// SendCode mails a new code, which replaces any that the mailbox had.
func (e *EmailLogins) SendCode(ctx context.Context, request ledger.Request, to mail.Address, language mail.Language) error {
	if !e.mailer.Enabled() {
		return outbox.ErrMailOff
	}
	earlier, err := e.read(ctx, to)
	if err != nil && !errors.Is(err, ErrEmailCodeEnded) {
		return err
	}
	now, nonce, askedBy := time.Now(), rand.Text(), e.requestID(request)
	if earlier.askedBy == askedBy {
		return nil
	}
	item := outbox.Mail{Kind: kindLoginCode, Key: earlier.mailbox, Address: to, ExpiresAt: now.Add(EmailCodeLife)}
	err = e.mailer.SendUrgent(ctx, item, func(tx *store.Tx) error {
		row := store.Upsert("email_codes", "mailbox", "nonce, language, expires_at, guesses, asked_by, spent_by")
		row.Add(earlier.mailbox, nonce, string(language), item.ExpiresAt.UnixMilli(), 0, askedBy, "")
		return tx.Insert(ctx, row)
	})
	if errors.Is(err, outbox.ErrMailUnavailable) || errors.Is(err, outbox.ErrMailRefused) {
		// A code that nobody was sent must not be open to guesses.
		_, undoErr := e.accounts.db.WriteOne(ctx, `DELETE FROM email_codes WHERE mailbox = $1 AND nonce = $2`, earlier.mailbox, nonce)
		return cmp.Or(undoErr, err)
	}
	return err
}

// LogIn spends a guess, and with the right one the code.
func (e *EmailLogins) LogIn(ctx context.Context, request ledger.Request, address mail.Address, typed string) (Session, error) {
	c, err := e.read(ctx, address)
	if err != nil {
		return Session{}, err
	}
	typed = strings.Join(strings.Fields(width.Fold.String(typed)), "")
	spentBy := ""
	if subtle.ConstantTimeCompare([]byte(typed), []byte(e.digits(c))) == 1 {
		spentBy = e.requestID(request)
	}
	if isRepeat := spentBy != "" && spentBy == c.spentBy; !isRepeat {
		if err := e.guess(ctx, c, spentBy); err != nil {
			return Session{}, err
		}
	}
	return e.accounts.LogInExternal(ctx, External{Provider: Email, Subject: string(address.Mailbox()), Language: string(c.language)})
}

// guess counts in one statement, so that of any number at once only five learn whether they were right.
func (e *EmailLogins) guess(ctx context.Context, c emailCode, spentBy string) error {
	if !c.isUsable() {
		return ErrEmailCodeEnded
	}
	counted, err := e.accounts.db.WriteOne(ctx, `UPDATE email_codes SET guesses = guesses + 1, spent_by = $3
		WHERE mailbox = $1 AND nonce = $2 AND guesses < $4 AND spent_by = ''`, c.mailbox, c.nonce, spentBy, maxCodeGuesses)
	switch {
	case err != nil:
		return err
	case counted == 0:
		return ErrEmailCodeEnded
	case spentBy == "":
		return ErrWrongEmailCode
	default:
		return nil
	}
}

// Run deletes expired codes until the context ends.
func (e *EmailLogins) Run(ctx context.Context) error {
	for e.mailer.Enabled() && store.Sleep(ctx, EmailCodeLife) {
		_, _ = e.accounts.db.WriteOne(ctx, `DELETE FROM email_codes WHERE expires_at <= $1`, time.Now().UnixMilli()) // or else next time
	}
	return nil
}

func (e *EmailLogins) compose(ctx context.Context, m outbox.Mail) (mail.Letter, error) {
	c, err := e.read(ctx, m.Address)
	if errors.Is(err, ErrEmailCodeEnded) || err == nil && !c.isUsable() {
		return mail.Letter{}, outbox.ErrObsolete
	}
	l, digits := c.language, e.digits(c)
	return mail.Letter{
		To: m.Address, Language: l, Code: digits,
		Subject:    l.Pick("Your login code is "+digits, "你的登录验证码是 "+digits),
		Paragraphs: []string{l.Pick("Type this code on the page where you asked for it. It works once, within ten minutes.", "请在刚才的页面输入这个验证码。十分钟内有效，只能使用一次。")},
		Note:       l.Pick("Give it to nobody. If you did not ask for it, you can ignore this mail.", "请勿告诉他人。如果这不是你本人的操作，请忽略本邮件。"),
	}, err
}
