// Package account keeps users, guests, sessions, roles and API tokens.
package account

import (
	"context"
	"embed"
	"strconv"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/keyed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Partition holds every account.
const Partition ledger.Partition = "accounts"

// The refusals of this package.
var (
	ErrUnauthenticated = fault.Unauthenticated("unauthenticated", "Log in to do this.")
	ErrWrongPassword   = fault.Unauthenticated("wrong_password", "The username or password is wrong.")
	ErrSuspended       = fault.Forbidden("suspended", "This account is suspended.")
	ErrSignUpClosed    = fault.Forbidden("signup_closed", "This site does not take sign-ups. Ask an admin for an account.")
	ErrLinkSpent       = fault.Forbidden("link_spent", "This link has expired or has been used. Ask for a new one.")
	ErrOutranked       = fault.Forbidden("outranked", "You can suspend or restore only someone with a lower role.")
	ErrUserNotFound    = fault.NotFound("user_not_found", "There is no such person.")
	ErrTokenNotFound   = fault.NotFound("token_not_found", "There is no such token.")
	ErrUsernameTaken   = fault.Conflict("username_taken", "Someone already has this username.")
	ErrLastAdmin       = fault.Conflict("last_admin", "Make someone else an admin first.")
	ErrStillSuspended  = fault.Conflict("still_suspended", "Restore this account before changing its role.")
	ErrNotMember       = fault.Conflict("not_a_member", "This person logs in elsewhere, and can have no role or password here.")
	ErrTooManyTokens   = fault.Conflict("too_many_tokens", "The site has as many API tokens as it may. Revoke one first.")

	errBeingErased = fault.Unavailable("being_erased", "This person's data is being erased. Log in again in a moment.")
	// errNameChanged is the script's, and no caller sees it.
	errNameChanged = fault.Conflict("name_changed", "The username has just changed.")
)

//go:embed *.lua
var lua embed.FS

var scripts = ledger.Library{Files: lua, Refusals: []*fault.Error{
	ErrUnauthenticated, ErrSignUpClosed, ErrLinkSpent, ErrOutranked, ErrUserNotFound, ErrTokenNotFound,
	ErrUsernameTaken, ErrLastAdmin, ErrStillSuspended, ErrTooManyTokens, ErrSuspended, errBeingErased, errNameChanged,
}}

// A Role says what an identity may run. Each includes those before it.
type Role string

// The roles. Operators run contests and rushes and moderate; admins also manage people and tokens.
const (
	Member   Role = "member"
	Operator Role = "operator"
	Admin    Role = "admin"
)

var ranks = map[Role]int{Member: 1, Operator: 2, Admin: 3}

// Includes reports whether the role may do all that another may.
func (r Role) Includes(other Role) bool { return ranks[r] >= ranks[other] }

// A User is a member's account or an external user, without its secrets.
type User struct {
	ID        int64     `json:"id"`
	Username  string    `json:"username"`
	Role      Role      `json:"role"`
	Suspended bool      `json:"suspended"`
	CreatedAt time.Time `json:"created_at"`
	// Provider and Subject are set for an external user, whose Username is only a name to show.
	Provider Provider `json:"provider,omitempty"`
	Subject  string   `json:"subject,omitempty"`
	// MadeByAdmin is set for a member who did not sign themselves up.
	MadeByAdmin bool `json:"-"`
	Scope
}

// A Service is the accounts domain.
type Service struct {
	// OnReturn, if set before the service is used, is called when an erased user has logged in again.
	OnReturn func(ctx context.Context) error

	ledger *ledger.Ledger
	db     *store.DB
	signer signer
	hasher *hasher
}

// New registers the domain with the ledger. The zero cost selects the default.
func New(l *ledger.Ledger, cost HashCost) *Service {
	s := &Service{ledger: l, db: l.Store().DB, signer: signer{keyed.New(l.Store().Secret("accounts"))}, hasher: newHasher(cost)}
	l.Register(Partition.Kind(), domain{})
	return s
}

// The partition's keys.
const (
	lastUserIDKey  = "global:userid"
	lastTokenIDKey = "global:tokenid"
	usernamesKey   = "user:username"
	userPrefix     = "user:userid:"
	adminsKey      = "admins"
	signUpKey      = "signup"
	tokensKey      = "tokens"
	// revokedField starts the fields of a user's hash that name ended sessions. They live there so
	// that Redis cannot lose one and keep the user.
	revokedField = "revoked:"
)

func userKey(id int64) string { return userPrefix + strconv.FormatInt(id, 10) }

var scriptKeys = ledger.Keys{
	"last_id": lastUserIDKey, "usernames": usernamesKey, "user_prefix": userPrefix, "admins": adminsKey, "signup": signUpKey,
	"last_token": lastTokenIDKey, "tokens": tokensKey,
}

func (s *Service) do(ctx context.Context, request ledger.Request, script *ledger.Script, args map[string]any) (ledger.Entry, error) {
	return s.ledger.Do(ctx, ledger.Command{Partition: Partition, Script: script, Request: request, Keys: scriptKeys, Args: args})
}

// change runs one of the scripts that include user.lua on an existing user.
func (s *Service) change(ctx context.Context, request ledger.Request, script *ledger.Script, id int64, args map[string]any) (ledger.Entry, error) {
	// A restore leaves gaps in the ids, which a script would take for keys that Redis has lost.
	if _, err := s.User(ctx, id); err != nil {
		return ledger.Entry{}, err
	}
	args["user"], args["revoked_field"] = id, revokedField
	return s.ledger.Do(ctx, ledger.Command{
		Partition: Partition, Script: script, Request: request, Args: args,
		Keys: ledger.Keys{"user": userKey(id), "last_id": lastUserIDKey, "admins": adminsKey, "usernames": usernamesKey},
	})
}
