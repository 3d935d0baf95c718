package account

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/search"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// An outcome is the data of any of the partition's entries.
type outcome struct {
	UserID      int64  `json:"user_id,omitempty"`
	Role        string `json:"role,omitempty"`
	Session     string `json:"session,omitempty"`
	ExpiresAt   int64  `json:"expires_at,omitempty"`
	TokenID     int64  `json:"token_id,omitempty"`
	Name        string `json:"name,omitempty"`
	Reason      string `json:"reason,omitempty"`
	Provider    string `json:"provider,omitempty"`
	Language    string `json:"language,omitempty"`
	CreatedAt   int64  `json:"created_at,omitempty"`
	MadeByAdmin bool   `json:"made_by_admin,omitempty"`
	Scope
	// UserIDs are those of an edit of several.
	UserIDs []int64 `json:"user_ids,omitempty"`
}

// secrets reach their tables through the journal, but stay out of the stored entry.
type secrets struct {
	AuthSecret   string `json:"auth_secret"`
	PasswordHash string `json:"password_hash"`
	TokenHash    string `json:"token_hash"`
	// Nor does an entry store who a user is.
	Name            string `json:"name"`
	Subject         string `json:"subject"`
	Folded          string `json:"folded"`
	FirstAuthSecret string `json:"first_auth_secret"`
}

// domain is the partition as the ledger sees it.
type domain struct{}

func (domain) Apply(ctx context.Context, tx *store.Tx, _ ledger.Partition, entries []ledger.Entry) error {
	for _, entry := range entries {
		o, err := ledger.Decode[outcome](entry)
		if err != nil {
			return err
		}
		var secret secrets
		if err := json.Unmarshal([]byte(cmp.Or(entry.Secret, "{}")), &secret); err != nil {
			return err
		}
		if err := apply(ctx, tx, entry, o, secret); err != nil {
			return fmt.Errorf("apply %s: %w", entry.Kind, err)
		}
		if secret.AuthSecret != "" {
			if err := endSessions(ctx, tx, o.UserID, secret.AuthSecret); err != nil {
				return err
			}
		}
	}
	return nil
}

func apply(ctx context.Context, tx *store.Tx, entry ledger.Entry, o outcome, secret secrets) error {
	at := entry.At.UnixMilli()
	switch entry.Kind {
	case "registered", "external_added":
		return tx.ExecOne(ctx, `INSERT INTO users
			(id, username, folded, role, suspended, password_hash, auth_secret, created_at, search, made_by_admin, provider, subject, language)
			VALUES ($1, $2, $3, $4, FALSE, $5, $6, $7, $8, $9, $10, $11, $12)`,
			o.UserID, secret.Name, secret.Folded, cmp.Or(o.Role, string(Member)), secret.PasswordHash, secret.FirstAuthSecret, cmp.Or(o.CreatedAt, at),
			search.Key(secret.Name, secret.Subject), o.MadeByAdmin, o.Provider, secret.Subject, o.Language)
	case "external_changed":
		return tx.ExecOne(ctx, `UPDATE users SET username = $2, search = $3, language = $4, subject = $5, erasure = '' WHERE id = $1`,
			o.UserID, secret.Name, search.Key(secret.Name, secret.Subject), o.Language, secret.Subject)
	case "logged_out":
		if _, err := tx.Exec(ctx, `DELETE FROM revoked_sessions WHERE user_id = $1 AND expires_at <= $2`, o.UserID, at); err != nil {
			return err
		}
		return tx.ExecOne(ctx, `INSERT INTO revoked_sessions (user_id, session, expires_at) VALUES ($1, $2, $3)`, o.UserID, o.Session, o.ExpiresAt)
	case "password_changed":
		tx.NoteErasure()
		return tx.ExecOne(ctx, `UPDATE users SET password_hash = $2, password_changed_at = $3 WHERE id = $1`, o.UserID, secret.PasswordHash, at)
	case "renamed":
		tx.NoteErasure()
		return tx.ExecOne(ctx, `UPDATE users SET username = $2, folded = $3, search = $4 WHERE id = $1`,
			o.UserID, secret.Name, secret.Folded, search.Key(secret.Name, ""))
	case "role_changed":
		return tx.ExecOne(ctx, `UPDATE users SET role = $2, scope = $3 WHERE id = $1`, o.UserID, o.Role, o.stored())
	case "suspended", "restored":
		return tx.ExecOne(ctx, `UPDATE users SET suspended = $2 WHERE id = $1`, o.UserID, entry.Kind == "suspended")
	case "signup_opened", "signup_closed":
		return tx.ExecOne(ctx, `UPDATE account_settings SET signup_open = $1`, entry.Kind == "signup_opened")
	case "token_created":
		return tx.ExecOne(ctx, `INSERT INTO api_tokens (id, name, role, hash, revoked, created_at, scope) VALUES ($1, $2, $3, $4, FALSE, $5, $6)`,
			o.TokenID, o.Name, o.Role, secret.TokenHash, at, o.stored())
	case "token_revoked":
		return tx.ExecOne(ctx, `UPDATE api_tokens SET revoked = TRUE WHERE id = $1`, o.TokenID)
	case "sessions_ended", "reset_link_made":
		return nil
	default:
		return fmt.Errorf("unknown kind of entry %q", entry.Kind)
	}
}

func endSessions(ctx context.Context, tx *store.Tx, id int64, authSecret string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM revoked_sessions WHERE user_id = $1`, id); err != nil {
		return err
	}
	return tx.ExecOne(ctx, `UPDATE users SET auth_secret = $2 WHERE id = $1`, id, authSecret)
}

// Project wakes the guards of an identity's subscriptions, and ChangesTopic. No topic shows accounts.
func (domain) Project(entry ledger.Entry) (events []realtime.Event, err error) {
	o, err := ledger.Decode[outcome](entry)
	tell := func(route string) { events = append(events, realtime.Event{Route: route, Data: []byte("{}")}) }
	switch entry.Kind {
	case "logged_out", "sessions_ended", "password_changed", "role_changed", "suspended", kindErased:
		tell(participant.UserID(o.UserID))
	case kindExternalErased:
		for _, id := range o.UserIDs {
			tell(participant.UserID(id))
		}
	case "token_revoked":
		tell(tokenRoute(o.TokenID))
	}
	switch entry.Kind {
	case "role_changed", "suspended", "restored", "token_created", "token_confirmed", "token_revoked", "signup_opened", "signup_closed",
		"renamed", kindErased, kindExternalErased:
		events = append(events, realtime.Invalidate(routeManaged))
	}
	if entry.Kind == "role_changed" {
		events = append(events, realtime.Invalidate(roleRoute(o.UserID)))
	}
	return events, err
}
