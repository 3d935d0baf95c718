package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

// ErrMailOff refuses what needs mail on a site that has none.
var ErrMailOff = fault.Conflict("mail_off", "This site sends no mail. Start it with --smtp-url and --mail-from.")

// A Priority orders the mails that are due.
type Priority int64

const (
	// Urgent is for a person who waits at the screen. Such mails have connections of their own.
	Urgent Priority = iota
	// Notice is for what has happened to one person.
	Notice
	// Bulk is for a mailing.
	Bulk
)

// mailLife is how long a mail is tried for, unless it says otherwise.
const mailLife = 3 * 24 * time.Hour

// A Mail says who is to be told what. It holds no words: its kind's Composer writes them when it goes.
type Mail struct {
	Kind string
	// Event is "" for the site's own.
	Event ledger.Partition
	// Key is unique within the kind and the event. A mail replaces one that still waits with its key.
	Key string
	// Person is an opaque id. Only someone who has none yet has an Address instead.
	Person  string
	Address mail.Address
	// Details is what else the Composer needs. It must hold no name, mailbox or code.
	Details  string
	Priority Priority
	// SendAt may be in the future. Past ExpiresAt, if that is set, the mail is given up.
	SendAt, ExpiresAt time.Time
}

func (m Mail) key() string { return m.Kind + " " + string(m.Event) + " " + m.Key }

// Cancel drops the mail with this one's kind, event and key, if it has yet to go.
func (m Mail) Cancel(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, `DELETE FROM outbox_mails WHERE mail_key = $1`, m.key())
	return err
}

// A Composer puts a mail into words from what is true now. It may return ErrObsolete, or Postpone.
type Composer func(ctx context.Context, m Mail) (mail.Letter, error)

// ErrObsolete drops a mail that has nothing left to say, or nobody to go to.
var ErrObsolete = errors.New("the mail is obsolete")

// Postpone has a mail composed again at a later time.
func Postpone(until time.Time) error { return postponed{until} }

type postponed struct{ until time.Time }

func (postponed) Error() string { return "the mail is postponed" }

// MailOptions are a node's settings for mail.
type MailOptions struct {
	// Sender is nil on a site without mail.
	Sender mail.Sender
	// Brand reads the look of an event, or for "" of the site.
	Brand func(ctx context.Context, p ledger.Partition) (mail.Brand, error)
	// SiteURL starts the links in mails. It never comes from a request, which could name any host.
	SiteURL func(ctx context.Context) (string, error)
}

// A Mailer queues and sends a site's mail. It is safe for concurrent use.
type Mailer struct {
	db        *store.DB
	options   MailOptions
	composers map[string]Composer
	// urgentAdded spares an urgent mail the wait for a poll.
	urgentAdded chan struct{}
}

// NewMailer starts nothing.
func NewMailer(db *store.DB, options MailOptions) *Mailer {
	return &Mailer{db: db, options: options, composers: map[string]Composer{}, urgentAdded: make(chan struct{}, 1)}
}

// Register names the Composer of a kind of mail. Call it before Run.
func (m *Mailer) Register(kind string, compose Composer) { m.composers[kind] = compose }

// Enabled reports whether the site sends mail. A nil Mailer does not.
func (m *Mailer) Enabled() bool { return m != nil && m.options.Sender != nil }

// Link gives the address of one of the site's pages.
func (m *Mailer) Link(ctx context.Context, path string) (string, error) {
	site, err := m.options.SiteURL(ctx)
	return strings.TrimSuffix(site, "/") + path, err
}

// Add stores mails in the transaction that causes them. Of those with one key, the last is kept.
func (m *Mailer) Add(ctx context.Context, tx *store.Tx, mails ...Mail) error {
	if !m.Enabled() {
		return ErrMailOff
	}
	latest := make(map[string]Mail, len(mails))
	for _, item := range mails {
		latest[item.key()] = item
	}
	rows := store.Upsert("outbox_mails", "mail_key", "id, kind, part, person, address, details, priority, "+
		"send_at, due_at, expires_at, attempts, error, failed_at, given_up")
	for key, item := range latest {
		sendAt, expiresAt := item.SendAt.UnixMilli(), cmp.Or(item.ExpiresAt, item.SendAt.Add(mailLife)).UnixMilli()
		rows.Add(key, rand.Text(), item.Kind, string(item.Event), item.Person, string(item.Address), item.Details, int64(item.Priority),
			sendAt, sendAt, expiresAt, 0, "", 0, false)
	}
	return tx.Insert(ctx, rows)
}
