package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"hubbub/internal/mail"
	"hubbub/internal/store"
)

const (
	// A node has this many connections for urgent mails, and as many again for the rest.
	mailsAtOnce   = 4
	mailPollEvery = 500 * time.Millisecond
	// The lease outlasts any attempt, so another node takes a mail only from one that died.
	mailLease = mail.Timeout + 20*time.Second
	// A mail that the server defers waits a second, doubling up to this.
	maxMailBackoff = 30 * time.Minute
	// During an outage, the server is tried at least this often.
	maxOutageWait = time.Minute
	tidyEvery     = time.Minute
)

// Run sends mail until the context ends. Every node runs it.
func (m *Mailer) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	if m.Enabled() {
		running.Go(func() { m.dispatch(ctx, m.urgentAdded, Urgent) })
		running.Go(func() { m.dispatch(ctx, nil, Notice, Bulk) })
	}
	for again := true; again; again = store.Sleep(ctx, tidyEvery) {
		report(ctx, "cannot give up on old mail", m.tidy(ctx))
	}
	return nil
}

// dispatch takes a mail whenever a connection is free, so that a slow one holds up no other.
func (m *Mailer) dispatch(ctx context.Context, added <-chan struct{}, priorities ...Priority) {
	var sending sync.WaitGroup
	defer sending.Wait()
	connections := make(chan struct{}, mailsAtOnce)
	for ctx.Err() == nil {
		connections <- struct{}{}
		next, err := m.take(ctx, priorities)
		if err == nil {
			sending.Go(func() {
				defer func() { <-connections }()
				report(ctx, "cannot record what became of a mail", m.record(ctx, next, m.deliver(ctx, next)))
			})
			continue
		}
		<-connections
		report(ctx, "cannot look for mail to send", store.OrMissing(err, nil))
		select {
		case <-ctx.Done():
		case <-added:
		case <-time.After(mailPollEvery):
		}
	}
}

// A takenMail is one that this node has leased.
type takenMail struct {
	Mail
	id       string
	failures int
}

// take returns store.ErrNoRows if nothing is due. It looks before it writes, since that is the usual case.
func (m *Mailer) take(ctx context.Context, priorities []Priority) (t takenMail, err error) {
	const due = ` FROM outbox_mails WHERE NOT given_up AND priority = $1 AND due_at <= $2 AND expires_at > $2 ORDER BY due_at LIMIT 1`
	now := time.Now()
	for _, t.Priority = range priorities {
		if _, err = store.Value[string](m.db.Row(ctx, `SELECT id`+due, int64(t.Priority), now.UnixMilli())); !errors.Is(err, store.ErrNoRows) {
			break
		}
	}
	if err != nil {
		return t, err
	}
	if outage, err := readOutage(ctx, m.db); err != nil {
		return t, err
	} else if outage != nil && t.Priority != Urgent && now.Before(outage.retryAt()) {
		return t, store.ErrNoRows
	}
	err = m.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Row(ctx, `UPDATE outbox_mails SET due_at = $3 WHERE id = (SELECT id`+due+` FOR UPDATE)
			RETURNING id, kind, part, person, address, details, attempts`, int64(t.Priority), now.UnixMilli(), time.Now().Add(mailLease).UnixMilli()).
			Scan(&t.id, &t.Kind, &t.Event, &t.Person, &t.Address, &t.Details, &t.failures)
	})
	return t, err
}

func (m *Mailer) deliver(ctx context.Context, t takenMail) error {
	compose, known := m.composers[t.Kind]
	if !known {
		return fmt.Errorf("this release has no mail of the kind %q", t.Kind)
	}
	letter, err := compose(ctx, t.Mail)
	if err != nil {
		return err
	}
	brand, err := m.options.Brand(ctx, t.Event)
	if err != nil {
		return err
	}
	return m.options.Sender.Send(ctx, mail.Message{ID: t.id, Letter: letter, Brand: brand})
}

// record stores an attempt's result, also when the node is shutting down.
func (m *Mailer) record(ctx context.Context, t takenMail, result error) error {
	interrupted, now := ctx.Err() != nil, time.Now()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return m.db.Write(ctx, func(tx *store.Tx) (err error) {
		if t.Address != "" {
			tx.NoteErasure()
		}
		later, isPostponed := errors.AsType[postponed](result)
		switch {
		case result == nil || errors.Is(result, ErrObsolete):
			_, err = tx.Exec(ctx, `DELETE FROM outbox_mails WHERE id = $1`, t.id)
		case isPostponed:
			_, err = tx.Exec(ctx, `UPDATE outbox_mails SET send_at = $2, due_at = $2, expires_at = $3, attempts = 0, failed_at = 0 WHERE id = $1`,
				t.id, later.until.UnixMilli(), later.until.Add(mailLife).UnixMilli())
		case interrupted:
			_, err = tx.Exec(ctx, `UPDATE outbox_mails SET due_at = $2 WHERE id = $1`, t.id, now.UnixMilli())
			return err
		default:
			err = t.fail(ctx, tx, result, now)
		}
		if err != nil {
			return err
		}
		return noteServer(ctx, tx, result, now)
	})
}

func (t takenMail) fail(ctx context.Context, tx *store.Tx, result error, now time.Time) error {
	failure, ok := errors.AsType[*mail.Failure](result)
	if !ok {
		report(ctx, "cannot write a mail", result)
		failure = &mail.Failure{Cause: mail.Deferred, Text: "the site could not write the mail: see its log"}
	}
	wait := min(time.Second<<min(t.failures, 16), maxMailBackoff)
	if failure.Cause == mail.ServerDown {
		wait = min(wait, maxOutageWait)
	}
	_, err := tx.Exec(ctx, `UPDATE outbox_mails SET attempts = attempts + 1, error = $2, failed_at = $3, due_at = $4 WHERE id = $1`,
		t.id, failure.Text, now.UnixMilli(), now.Add(wait).UnixMilli())
	if err == nil && failure.Cause == mail.Refused {
		err = giveUp(ctx, tx, now, `id = $2`, t.id)
	}
	return err
}

// An Outage is a time in which the mail server takes no mail at all.
type Outage struct {
	Error   string    `json:"error"`
	BeganAt time.Time `json:"began_at"`
	TriedAt time.Time `json:"tried_at"`
}

// retryAt spares a server that is down a whole queue's attempts. The longer it has been, the longer the wait.
func (o *Outage) retryAt() time.Time {
	return o.TriedAt.Add(min(time.Second+o.TriedAt.Sub(o.BeganAt)/2, maxOutageWait))
}

// readOutage gives nil if there is none.
func readOutage(ctx context.Context, q store.Querier) (*Outage, error) {
	var text string
	var began, tried int64
	if err := q.Row(ctx, `SELECT error, began_at, tried_at FROM outbox_mail_outage`).Scan(&text, &began, &tried); err != nil {
		return nil, store.OrMissing(err, nil)
	}
	return &Outage{Error: text, BeganAt: time.UnixMilli(began).UTC(), TriedAt: time.UnixMilli(tried).UTC()}, nil
}

// noteServer begins or ends an outage, if the attempt got as far as the Sender.
func noteServer(ctx context.Context, tx *store.Tx, result error, now time.Time) error {
	failure, failed := errors.AsType[*mail.Failure](result)
	switch {
	case failed && failure.Cause == mail.ServerDown:
		began, err := store.Value[int64](tx.Row(ctx, `INSERT INTO outbox_mail_outage (only_row, error, began_at, tried_at) VALUES (1, $1, $2, $2)
			ON CONFLICT (only_row) DO UPDATE SET error = excluded.error, tried_at = excluded.tried_at RETURNING began_at`, failure.Text, now.UnixMilli()))
		if began == now.UnixMilli() {
			slog.WarnContext(ctx, "the mail server takes no mail: check it, --smtp-url and --mail-from", "error", failure)
		}
		return err
	case failed || result == nil:
		_, err := tx.Exec(ctx, `DELETE FROM outbox_mail_outage`)
		return err
	default:
		return nil
	}
}
