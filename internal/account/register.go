package account

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const setupLinkLife = 24 * time.Hour

var (
	registerScript = scripts.Script("register.lua")
	signUpScript   = scripts.Script("signup.lua")
)

// ErrAlreadyRegistered says that this very request made the user earlier. The caller should log in
// with its credentials, since a repeated key alone proves nothing.
var ErrAlreadyRegistered = errors.New("the request repeats a sign-up")

// Credentials are what a person types to sign up or log in.
type Credentials struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

// Register makes a member. While sign-up is closed, only an admin may.
func (s *Service) Register(ctx context.Context, request ledger.Request, c Credentials, by Role) (Session, error) {
	return s.register(ctx, request, c, Member, by == Admin)
}

// SetUp makes the first admin, for whoever has the token of SetupToken.
func (s *Service) SetUp(ctx context.Context, request ledger.Request, token string, c Credentials) (Session, error) {
	if !s.isSetupLink(token) {
		return Session{}, ErrLinkSpent
	}
	return s.register(ctx, request, c, Admin, false)
}

// SetupToken returns a token that makes an admin, or "" if the site has one.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	admins, err := countAdmins(ctx, s.db)
	if err != nil || admins > 0 {
		return "", err
	}
	// It names the last restore, so that the next one ends it.
	return s.signer.sign(claims{purpose: forSetup, id: s.ledger.Store().RestoredAt, expires: expiresIn(setupLinkLife)}), nil
}

func countAdmins(ctx context.Context, q store.Querier) (int64, error) {
	return store.Value[int64](q.Row(ctx, `SELECT count(*) FROM users WHERE role = 'admin'`))
}

func (s *Service) register(ctx context.Context, request ledger.Request, c Credentials, role Role, byAdmin bool) (Session, error) {
	username, err := cleanUsername(c.Username)
	if err != nil {
		return Session{}, err
	}
	if err := checkPassword("password", c.Password); err != nil {
		return Session{}, err
	}
	// For a known name the script can only refuse, or find a repeat. Neither
	// needs a hash, and a repeat that queued for two might never finish in a storm of sign-ups.
	var hash string
	if _, err = readRecord(ctx, s.db, `folded = $1`, Fold(username)); errors.Is(err, ErrUserNotFound) {
		hash, err = s.hasher.hash(ctx, c.Password)
	}
	if err != nil {
		return Session{}, err
	}
	authSecret := rand.Text()
	entry, err := s.do(ctx, request, registerScript, map[string]any{
		"username": username, "folded": Fold(username), "role": role,
		"password_hash": hash, "new_secret": authSecret, "needs_open_signup": role == Member && !byAdmin, "made_by_admin": byAdmin,
	})
	if err != nil {
		return Session{}, err
	}
	if entry.Repeated {
		return Session{}, ErrAlreadyRegistered
	}
	made, err := ledger.Decode[outcome](entry)
	return s.startSession(User{ID: made.UserID, Username: username, Role: role, CreatedAt: entry.At}, authSecret), err
}

// SignUpOpen reports whether anyone may make an account.
func (s *Service) SignUpOpen(ctx context.Context) (bool, error) {
	var setting *redis.StringCmd
	_, err := s.ledger.Read(ctx, Partition, func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		setting = pipe.Get(ctx, keys.Key(signUpKey))
	})
	if err == nil && setting.Err() == nil {
		return strconv.ParseBool(setting.Val())
	}
	return readSignUpOpen(ctx, s.db)
}

func readSignUpOpen(ctx context.Context, q store.Querier) (bool, error) {
	return store.Value[bool](q.Row(ctx, `SELECT signup_open FROM account_settings`))
}

// SetSignUpOpen opens or closes sign-up.
func (s *Service) SetSignUpOpen(ctx context.Context, request ledger.Request, open bool) error {
	_, err := s.do(ctx, request, signUpScript, map[string]any{"open": open})
	return err
}
