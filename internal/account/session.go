package account

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const (
	// SessionLife is how long a login lasts.
	SessionLife   = 30 * 24 * time.Hour
	resetLinkLife = 24 * time.Hour
	// A user who logs out more often than this within a session's life is logged out everywhere.
	maxRevokedSessions = 200
)

var (
	logoutScript = scripts.Script("logout.lua", "user.lua")
	rekeyScript  = scripts.Script("rekey.lua", "user.lua")
	resetScript  = scripts.Script("reset.lua", "user.lua")

	// ErrWrongCurrentPassword is no 401, because the session itself is still good.
	ErrWrongCurrentPassword = fault.Forbidden("wrong_current_password", "The current password is wrong.")
)

// A Session is a logged-in user and the token that proves it.
type Session struct {
	User  User   `json:"user"`
	Token string `json:"token"`
}

func (s *Service) startSession(user User, authSecret string) Session {
	return Session{User: user, Token: s.signer.sign(claims{
		purpose: forSession, id: user.ID, nonce: rand.Text()[:16], secret: s.generation(authSecret), expires: expiresIn(SessionLife),
	})}
}

// generation stands for an auth secret in the tokens that end when it changes.
func (s *Service) generation(authSecret string) string {
	return s.signer.digest("generation", authSecret)[:12]
}

// LogIn checks a password and starts a session.
func (s *Service) LogIn(ctx context.Context, c Credentials) (Session, error) {
	found, err := readMember(ctx, s.db, c.Username)
	if errors.Is(err, ErrUserNotFound) {
		found.passwordHash = s.hasher.nobodysHash()
	} else if err != nil {
		return Session{}, err
	}
	if err := s.hasher.verify(ctx, c.Password, found.passwordHash, ErrWrongPassword); err != nil {
		return Session{}, err
	}
	if found.Suspended {
		return Session{}, ErrSuspended
	}
	return s.startSession(found.User, found.authSecret), nil
}

// LogOut ends the session that an identity came from.
func (s *Service) LogOut(ctx context.Context, request ledger.Request, who Identity) error {
	_, err := s.change(ctx, request, logoutScript, who.User.ID, map[string]any{
		"session": who.claims.nonce, "expires_at": who.claims.expires * 1000,
		"max_revoked": maxRevokedSessions, "new_secret": rand.Text(),
	})
	return err
}

// LogOutEverywhere ends every session of an identity's user.
func (s *Service) LogOutEverywhere(ctx context.Context, request ledger.Request, who Identity) error {
	found, err := s.recordFor(ctx, who.claims, ErrUnauthenticated)
	if err == nil {
		_, err = s.rekey(ctx, request, found, map[string]any{"refusal": ErrUnauthenticated.Code})
	}
	if errors.Is(err, ErrAlreadyRekeyed) {
		return nil
	}
	return err
}

// ChangePassword ends every session of an identity's user, and starts a new one.
func (s *Service) ChangePassword(ctx context.Context, request ledger.Request, who Identity, current, next string) (Session, error) {
	found, err := s.recordFor(ctx, who.claims, ErrUnauthenticated)
	if err != nil {
		return Session{}, err
	}
	if err := s.hasher.verify(ctx, current, found.passwordHash, ErrWrongCurrentPassword); err != nil {
		return Session{}, err
	}
	return s.setPassword(ctx, request, found, next, ErrUnauthenticated)
}

// ResetToken returns a token that sets a user's password once, within a day.
func (s *Service) ResetToken(ctx context.Context, request ledger.Request, id int64) (string, error) {
	if _, err := s.memberRecord(ctx, id); err != nil {
		return "", err
	}
	if _, err := s.change(ctx, request, resetScript, id, map[string]any{}); err != nil {
		return "", err
	}
	found, err := s.memberRecord(ctx, id)
	return s.resetToken(found), err
}

func (s *Service) resetToken(found record) string {
	return s.signer.sign(claims{purpose: forReset, id: found.ID, secret: s.generation(found.authSecret), expires: expiresIn(resetLinkLife)})
}

// ResetPassword spends a reset token: it ends the user's sessions, and starts a new one.
func (s *Service) ResetPassword(ctx context.Context, request ledger.Request, token, password string) (Session, error) {
	found, err := s.resetsWhom(ctx, token)
	if err != nil {
		return Session{}, err
	}
	return s.setPassword(ctx, request, found, password, ErrLinkSpent)
}

// recordFor reads a token's user, unless the user's auth secret has changed since it was made.
func (s *Service) recordFor(ctx context.Context, c claims, outdated error) (record, error) {
	found, err := readRecord(ctx, s.db, `id = $1`, c.id)
	if errors.Is(err, ErrUserNotFound) || err == nil && s.generation(found.authSecret) != c.secret {
		return record{}, outdated
	}
	return found, err
}

func (s *Service) setPassword(ctx context.Context, request ledger.Request, found record, password string, overtaken *fault.Error) (Session, error) {
	if err := checkPassword("password", password); err != nil {
		return Session{}, err
	}
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return Session{}, err
	}
	return s.rekey(ctx, request, found, map[string]any{"password_hash": hash, "refusal": overtaken.Code})
}

func (s *Service) rekey(ctx context.Context, request ledger.Request, found record, args map[string]any) (Session, error) {
	authSecret := rand.Text()
	args["old_secret"], args["new_secret"] = found.authSecret, authSecret
	entry, err := s.change(ctx, request, rekeyScript, found.ID, args)
	if err != nil {
		return Session{}, err
	}
	if entry.Repeated {
		return Session{}, s.repeatedRekey(ctx, found)
	}
	return s.startSession(found.User, authSecret), nil
}

// repeatedRekey tells a try that overlapped the first from a later session's use of the same key.
func (s *Service) repeatedRekey(ctx context.Context, before record) error {
	switch now, err := readRecord(ctx, s.db, `id = $1`, before.ID); {
	case err != nil:
		return err
	case now.authSecret == before.authSecret:
		return ledger.ErrKeyReused
	default:
		return ErrAlreadyRekeyed
	}
}
