package outbox

import (
	"context"
	"strconv"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A mail that was given up is listed this long. One with no person tells only of the fault, and cannot be sent again.
const keepFailed, keepFailedAnonymous = 30 * 24 * time.Hour, time.Hour

// giveUp ends the attempts at the mails that a condition selects, in which $1 is the time, and forgets their addresses.
// From then on, expires_at says when a row is deleted.
func giveUp(ctx context.Context, tx *store.Tx, now time.Time, condition string, args ...any) error {
	tx.NoteErasure()
	_, err := tx.Exec(ctx, `UPDATE outbox_mails SET given_up = TRUE, address = '', failed_at = $1,
		error = CASE WHEN error = '' THEN coalesce((SELECT error FROM outbox_mail_outage), 'its turn did not come in time') ELSE error END,
		expires_at = $1 + CASE WHEN person = '' THEN `+millis(keepFailedAnonymous)+` ELSE `+millis(keepFailed)+` END
		WHERE NOT given_up AND `+condition, append([]any{now.UnixMilli()}, args...)...)
	return err
}

func millis(d time.Duration) string {
	return "CAST(" + strconv.FormatInt(d.Milliseconds(), 10) + " AS BIGINT)"
}

// tidy gives up on mails whose time has passed, and deletes those that have been listed for long enough.
func (m *Mailer) tidy(ctx context.Context) error {
	now := time.Now()
	expired, err := store.Value[bool](m.db.Row(ctx, `SELECT EXISTS (SELECT 1 FROM outbox_mails WHERE expires_at <= $1)`, now.UnixMilli()))
	if err != nil || !expired {
		return err
	}
	return m.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, `DELETE FROM outbox_mails WHERE given_up AND expires_at <= $1`, now.UnixMilli()); err != nil {
			return err
		}
		return giveUp(ctx, tx, now, `expires_at <= $1`)
	})
}

// A MailStatus says how mail is going.
type MailStatus struct {
	Enabled bool    `json:"enabled"`
	Outage  *Outage `json:"outage"`
	// Waiting counts the mails whose time has come, and that are neither sent nor given up.
	Waiting int64 `json:"waiting"`
	// Unsent is a page of the Total that have failed, latest first.
	Unsent []UnsentMail `json:"unsent"`
	Total  int          `json:"total"`
}

// An UnsentMail has failed. Unless it is given up, it will be tried again.
type UnsentMail struct {
	Kind     string           `json:"kind"`
	Event    ledger.Partition `json:"event"`
	Person   string           `json:"person"`
	Name     string           `json:"name,omitempty"`
	Email    string           `json:"email,omitempty"`
	Attempts int              `json:"attempts"`
	Error    string           `json:"error"`
	FailedAt event.Time       `json:"failed_at"`
	GivenUp  bool             `json:"given_up"`
}

// ofEvent selects by $1: an event, or "" for all.
const ofEvent = ` WHERE (part = $1 OR $1 = '')`

// Status reads that of one event's mail, or for "" of all.
func (m *Mailer) Status(ctx context.Context, p ledger.Partition, page event.Page) (s MailStatus, err error) {
	s.Enabled = m.Enabled()
	if s.Outage, err = readOutage(ctx, m.db); err != nil {
		return s, err
	}
	s.Waiting, err = store.Value[int64](m.db.Row(ctx, `SELECT count(*) FROM outbox_mails`+ofEvent+` AND NOT given_up AND send_at <= $2`,
		string(p), time.Now().UnixMilli()))
	if err != nil {
		return s, err
	}
	const unsent = ` FROM outbox_mails` + ofEvent + ` AND failed_at > 0`
	s.Unsent, s.Total, err = event.ReadPage(ctx, m.db, page, func(row store.Row) (u UnsentMail, err error) {
		err = row.Scan(&u.Kind, &u.Event, &u.Person, &u.Attempts, &u.Error, &u.FailedAt, &u.GivenUp)
		return u, err
	}, `SELECT count(*)`+unsent, `SELECT kind, part, person, attempts, error, failed_at, given_up`+unsent+` ORDER BY failed_at DESC, id`, string(p))
	if err != nil {
		return s, err
	}
	return s, m.nameRecipients(ctx, s.Unsent)
}

func (m *Mailer) nameRecipients(ctx context.Context, mails []UnsentMail) error {
	ids, people := map[ledger.Partition][]string{}, map[ledger.Partition]map[string]participant.Person{}
	for _, u := range mails {
		ids[u.Event] = append(ids[u.Event], u.Person)
	}
	for p := range ids {
		var err error
		if people[p], err = participant.Find(ctx, m.db, p, ids[p]); err != nil {
			return err
		}
	}
	for i, u := range mails {
		person := people[u.Event][u.Person]
		mails[i].Person, mails[i].Name, mails[i].Email = person.Identifier, person.Name, person.Email
	}
	return nil
}

// Retry has the unsent mails of an event, or for "" all, tried again now, and counts them.
func (m *Mailer) Retry(ctx context.Context, p ledger.Partition) (count int64, err error) {
	if !m.Enabled() {
		return 0, ErrMailOff
	}
	now := time.Now()
	err = m.db.Write(ctx, func(tx *store.Tx) error {
		count, err = tx.Exec(ctx, `UPDATE outbox_mails SET given_up = FALSE, attempts = 0, error = '', failed_at = 0, due_at = $2, expires_at = $3`+
			ofEvent+` AND failed_at > 0 AND person <> ''`, string(p), now.UnixMilli(), now.Add(mailLife).UnixMilli())
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM outbox_mail_outage`)
		}
		return err
	})
	return count, err
}

// Dismiss deletes the mails that were given up, of an event or for "" of all.
func (m *Mailer) Dismiss(ctx context.Context, p ledger.Partition) error {
	_, err := m.db.WriteOne(ctx, `DELETE FROM outbox_mails`+ofEvent+` AND given_up`, string(p))
	return err
}
