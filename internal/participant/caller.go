// Package participant decides who may take part in an event, and who they are in it. Every kind of
// event uses it: its settings have an Admission, its scripts include Lua, and its reads call Identify.
package participant

import (
	"context"

	"hubbub/internal/store"
)

// A Credential is something that is known of a caller, and that an Admission may ask for.
type Credential string

const (
	// Member is the credential of someone with an account of this site.
	Member Credential = "member"
	// OwnLogin is that of someone who came by the organiser's own login.
	OwnLogin Credential = "sso"
	// Mailbox is that of someone who gave a code that was sent by e-mail.
	Mailbox Credential = "email"
)

// MailboxAt is the credential of a Mailbox at one domain.
func MailboxAt(domain string) Credential { return Mailbox + "@" + Credential(domain) }

// A Caller is whoever asks, as the server knows them. A script that identifies them has these
// fields among its arguments.
type Caller struct {
	// ID is such as "user:5" or "guest:…".
	ID string `json:"caller"`
	// Account and Browser are the user and the guest that the caller's browser is, if any. One of them is ID.
	Account     string       `json:"account,omitempty"`
	Browser     string       `json:"browser,omitempty"`
	Credentials []Credential `json:"credentials,omitempty"`
	// Subject is what the organiser's own login calls them, and may be a person of a roster.
	Subject string `json:"-"`
	// Code is the one that came with the request, as Showing spells it.
	Code string `json:"code,omitempty"`
	// Address is a keyed hash of where the request came from.
	Address string `json:"address,omitempty"`
	// Trusted is set if the organiser gave them their identity, which no limit by address then applies to.
	Trusted bool `json:"trusted,omitempty"`
}

// Showing returns the caller with a code, however it was typed.
func (c Caller) Showing(typed string) Caller {
	c.Code = readCode(typed)
	return c
}

// PasswordChangedAt is when the caller's account last got a new password, in Unix milliseconds, or 0.
// Whoever used the account before then may be someone else.
func PasswordChangedAt(ctx context.Context, q store.Querier, c Caller) (int64, error) {
	if c.Account == "" {
		return 0, nil
	}
	at, err := store.Value[int64](q.Row(ctx, `SELECT password_changed_at FROM users WHERE id = $1`, UserNumber(c.Account)))
	return at, store.OrMissing(err, nil)
}
