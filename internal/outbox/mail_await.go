package outbox

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

// What a person who waits for a mail is told.
var (
	ErrMailUnavailable = &fault.Error{
		Kind: fault.KindUnavailable, Code: "mail_unavailable", RetryAfter: time.Minute,
		Message: "The site cannot send mail just now. Try again in a few minutes, or tell the organiser.",
	}
	ErrMailRefused = fault.Invalid("mail_refused", "The mail server refuses this address. Check its spelling.")
)

const (
	// maxUrgent is about what a node can send before a code lapses.
	maxUrgent = 5000
	// A person waits long enough to learn of a server that does not answer.
	patience = mail.ConnectTimeout + 2*time.Second
)

// SendUrgent commits a mail together with what it tells of, and waits for it to go. If it is still behind others
// after a while, that counts as sent. If it fails, it is given up, and the person is told to ask again.
func (m *Mailer) SendUrgent(ctx context.Context, item Mail, save func(*store.Tx) error) error {
	item.Priority, item.SendAt = Urgent, time.Now()
	err := m.db.Write(ctx, func(tx *store.Tx) error {
		waiting, err := store.Value[int](tx.Row(ctx, `SELECT count(*) FROM outbox_mails WHERE NOT given_up AND priority = $1`, int64(Urgent)))
		switch {
		case err != nil:
			return err
		case waiting >= maxUrgent:
			return ErrMailUnavailable
		}
		if err := save(tx); err != nil {
			return err
		}
		return m.Add(ctx, tx, item)
	})
	if err != nil {
		return err
	}
	select {
	case m.urgentAdded <- struct{}{}:
	default:
	}
	if err = m.await(ctx, item.key()); errors.Is(err, ErrMailUnavailable) {
		report(ctx, "cannot give up on a mail", m.db.Write(ctx, func(tx *store.Tx) error {
			return giveUp(ctx, tx, time.Now(), `mail_key = $2`, item.key())
		}))
	}
	return err
}

// await reads SQL, since any node may be the one that sends.
func (m *Mailer) await(ctx context.Context, key string) error {
	deadline := time.Now().Add(patience)
	for pause := 10 * time.Millisecond; store.Sleep(ctx, pause); pause = min(2*pause, time.Second) {
		var hasFailed, isRefused, isDown bool
		err := m.db.Row(ctx, `SELECT attempts > 0, given_up, EXISTS (SELECT 1 FROM outbox_mail_outage) FROM outbox_mails WHERE mail_key = $1`, key).
			Scan(&hasFailed, &isRefused, &isDown)
		isLate := time.Now().After(deadline)
		switch {
		case err != nil:
			return store.OrMissing(err, nil)
		case isDown && hasFailed, isLate && (isDown || hasFailed):
			return ErrMailUnavailable
		case isRefused:
			return ErrMailRefused
		case isLate:
			return nil
		}
	}
	return ctx.Err()
}

// Test sends a mail at once, past the queue, and gives its failure, if any. A success ends an outage.
func (m *Mailer) Test(ctx context.Context, to mail.Address, l mail.Language) (*mail.Failure, error) {
	if !m.Enabled() {
		return nil, ErrMailOff
	}
	brand, err := m.options.Brand(ctx, "")
	if err != nil {
		return nil, err
	}
	home, err := m.Link(ctx, "/")
	if err != nil {
		return nil, err
	}
	result := m.options.Sender.Send(ctx, mail.Message{ID: rand.Text(), Brand: brand, Letter: mail.Letter{
		To: to, Language: l, Subject: l.Pick("A test mail from "+brand.Name, brand.Name+" 的测试邮件"),
		Paragraphs: []string{l.Pick("This site can send mail. Check that the link below opens it.", "网站可以发送邮件。请确认下面的链接能打开网站。")},
		Links:      []mail.Link{{Label: l.Pick("Open the site", "打开网站"), URL: home}},
	}})
	failure, _ := errors.AsType[*mail.Failure](result)
	return failure, m.db.Write(ctx, func(tx *store.Tx) error { return noteServer(ctx, tx, result, time.Now()) })
}
