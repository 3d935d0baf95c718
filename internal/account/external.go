package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A Provider vouches for external users: people who take part in events, but are not members of the site.
// They have no password, role or profile, and their name reserves no username.
type Provider string

// The providers.
const (
	// SSO is the organiser's own login. A signed link and OIDC share its subjects.
	SSO Provider = "sso"
	// Email is a code sent by e-mail. Its subjects are mailboxes.
	Email Provider = "email"
)

const (
	maxSubjectLength = 255
	maxNameLength    = 100
)

var (
	externalScript = scripts.Script("external.lua")

	errBadSubject = fault.Unauthenticated("invalid_subject", "The login's subject must have 1 to 255 characters, and no control characters.")
)

// External is someone whom a provider has verified.
type External struct {
	Provider Provider
	// Subject is compared exactly.
	Subject string
	// Name is shown to the person and to operators. If it is empty, the last one stands, or else the subject.
	Name string
	// Language is that of the mail that they get. If it is empty, the last one stands.
	Language string
}

// LogInExternal starts a session for a verified person. Only a first login, or a new name or language, writes anything.
func (s *Service) LogInExternal(ctx context.Context, person External) (Session, error) {
	if !isSubject(person.Subject) {
		return Session{}, errBadSubject
	}
	folded, name := s.foldSubject(person), cleanName(person.Name)
	found, err := readRecord(ctx, s.db, `folded = $1`, folded)
	changed := cmp.Or(name, found.Username) != found.Username || cmp.Or(person.Language, found.language) != found.language
	if errors.Is(err, ErrUserNotFound) || err == nil && changed && !found.Suspended {
		found, err = s.saveExternal(ctx, person, folded, name, err != nil)
	}
	switch {
	case err != nil:
		return Session{}, err
	case found.Suspended:
		return Session{}, ErrSuspended
	}
	return s.startSession(found.User, found.authSecret), nil
}

// foldSubject is what an external user is unique by, as a member is by the folded username.
// No username has a space, so the two never meet.
func (s *Service) foldSubject(person External) string {
	return string(person.Provider) + " " + s.signer.digest("subject", person.Subject)
}

// saveExternal needs no idempotency key: a repeat finds the person, and changes nothing.
func (s *Service) saveExternal(ctx context.Context, person External, folded, name string, unknown bool) (record, error) {
	entry, err := s.do(ctx, ledger.Request{}, externalScript, map[string]any{
		"provider": person.Provider, "subject": person.Subject, "folded": folded, "language": person.Language,
		"name": name, "default_name": cleanName(person.Subject), "new_secret": rand.Text(),
	})
	if err == nil && unknown && entry.Kind == "external_changed" && s.OnReturn != nil {
		err = s.OnReturn(ctx)
	}
	if err != nil {
		return record{}, err
	}
	return readRecord(ctx, s.db, `folded = $1`, folded)
}

// isSubject refuses U+FFFD too, which stands for any bytes that could not be decoded.
func isSubject(text string) bool {
	return strings.TrimSpace(text) != "" && utf8.RuneCountInString(text) <= maxSubjectLength &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError })
}

// cleanName makes one short line of a name. The person cannot change it here, so none is refused.
func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	line := []rune(strings.Join(words, " "))
	return string(line[:min(len(line), maxNameLength)])
}

// KnownIssuer is the OIDC issuer that last answered a node as it started, or "".
func (s *Service) KnownIssuer(ctx context.Context) (string, error) {
	return store.Value[string](s.db.Row(ctx, `SELECT oidc_issuer FROM account_settings`))
}

// SetKnownIssuer needs no entry, since Redis holds nothing of it.
func (s *Service) SetKnownIssuer(ctx context.Context, issuer string) error {
	_, err := s.db.WriteOne(ctx, `UPDATE account_settings SET oidc_issuer = $1`, issuer)
	return err
}
