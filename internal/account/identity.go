package account

import (
	"context"
	"crypto/rand"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// An Identity is who is asking: a user, a guest, a program with an API token, or nobody.
type Identity struct {
	// User has a zero ID unless a user is asking.
	User User
	// Role is empty for guests and nobody. That of someone with a Scope depends on the task: see For.
	Role  Role
	Scope Scope
	// TokenName names the API token of a program.
	TokenName string

	claims claims
	task   Task
	// account and browser are the other identity of a browser that has two.
	account, browser string
}

// IsUser reports whether someone has logged in: a member or an external user.
func (who Identity) IsUser() bool { return who.User.ID != 0 }

// IsMember reports whether the identity has an account of this site, with a username and password.
func (who Identity) IsMember() bool { return who.IsUser() && who.User.Provider == "" }

// IsGuest reports whether the identity is only a browser.
func (who Identity) IsGuest() bool { return who.claims.purpose == forGuest }

// IsOperator reports whether the identity may run events and moderate.
func (who Identity) IsOperator() bool { return who.Role.Includes(Operator) }

// Person is the identity's name in other domains, such as "user:5". It is empty for nobody.
func (who Identity) Person() string {
	switch {
	case who.IsUser():
		return participant.UserID(who.User.ID)
	case who.IsGuest():
		return "guest:" + who.claims.nonce
	case who.TokenName != "":
		return tokenRoute(who.claims.id)
	default:
		return ""
	}
}

// Actor is what the audit log stores of the identity.
func (who Identity) Actor() string {
	if who.IsUser() {
		return who.Person()
	}
	return "token " + who.TokenName
}

func tokenRoute(id int64) string { return "token:" + strconv.FormatInt(id, 10) }

// NewGuest returns the token of a new guest. Nothing is stored, so a repeated request is given
// the same guest by deriving it from the request's key.
func (s *Service) NewGuest(request ledger.Request, address string) string {
	return s.signer.sign(claims{purpose: forGuest, nonce: s.nonceFor(request, address)[:20]})
}

// nonceFor is random, but the same for each repeat of a request with an idempotency key.
func (s *Service) nonceFor(request ledger.Request, scope string) string {
	if request.Key != "" {
		return s.signer.digest("nonce", scope+"\x00"+request.Key)
	}
	return rand.Text()
}

// Authenticate returns whom a token stands for, or ErrUnauthenticated. A good one costs no SQL query.
// A genuine token that Redis does not accept is put to SQL, since Redis may be down or behind.
func (s *Service) Authenticate(ctx context.Context, token string) (Identity, error) {
	c, ok := s.signer.verify(token)
	switch {
	case ok && c.purpose == forGuest:
		return Identity{claims: c}, nil
	case !ok || c.purpose != forSession && c.purpose != forAPI:
		return Identity{}, ErrUnauthenticated
	}
	var accept func() (who Identity, accepted, known bool)
	_, err := s.ledger.Read(ctx, Partition, func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		if c.purpose == forSession {
			accept = s.askSession(ctx, pipe, keys, c)
		} else {
			accept = askToken(ctx, pipe, keys, c)
		}
	})
	if err != nil {
		return s.confirm(ctx, c)
	}
	who, accepted, known := accept()
	if accepted {
		return who, nil
	}
	if who, err = s.confirm(ctx, c); err == nil && !known {
		_ = s.ledger.Rebuild(ctx, Partition) // SQL has answered; this only warms the next call
	}
	return who, err
}

func (s *Service) askSession(ctx context.Context, pipe redis.Pipeliner, keys ledger.Keyspace, c claims) func() (Identity, bool, bool) {
	reply := pipe.HMGet(ctx, keys.Key(userKey(c.id)), "username", "role", "authsecret", "created", revokedField+c.nonce, "provider", "subject", "made_by_admin", "scope")
	return func() (Identity, bool, bool) {
		field := func(i int) string {
			value, _ := reply.Val()[i].(string)
			return value
		}
		created, _ := strconv.ParseInt(field(3), 10, 64)
		user := User{
			ID: c.id, Username: field(0), Role: Role(field(1)), CreatedAt: time.UnixMilli(created).UTC(),
			Provider: Provider(field(5)), Subject: field(6), MadeByAdmin: field(7) != "", Scope: scopeOf(Role(field(1)), field(8)),
		}
		return userIdentity(user, c), s.generation(field(2)) == c.secret && field(4) == "", field(0) != ""
	}
}

// confirm checks a session's or an API token's claims against SQL.
func (s *Service) confirm(ctx context.Context, c claims) (Identity, error) {
	if c.purpose == forAPI {
		return s.confirmToken(ctx, c)
	}
	found, err := s.recordFor(ctx, c, ErrUnauthenticated)
	if err != nil {
		return Identity{}, err
	}
	revoked, err := store.Value[int](s.db.Row(ctx,
		`SELECT count(*) FROM revoked_sessions WHERE user_id = $1 AND session = $2`, c.id, c.nonce))
	switch {
	case err != nil:
		return Identity{}, err
	case revoked > 0 || c.expired():
		return Identity{}, ErrUnauthenticated
	}
	return userIdentity(found.User, c), nil
}

// GuestOf returns the token of a guest for a browser that has a session but never was one. It comes
// from the session, so requests that cross, or whose answers are lost, all agree on it.
func (s *Service) GuestOf(user Identity) string {
	return s.signer.sign(claims{purpose: forGuest, nonce: s.signer.digest("guest", user.Person()+"\x00"+user.claims.nonce)[:20]})
}

// Beside returns one of a browser's two identities, knowing of both. Either may be nobody.
func (who Identity) Beside(user, guest Identity) Identity {
	if user.IsUser() {
		who.account = user.Person()
	}
	if guest.IsGuest() {
		who.browser = guest.Person()
	}
	return who
}

// Browser is the Person of the guest that the caller's browser is, logged in or not.
// It is empty for a user with a bearer token.
func (who Identity) Browser() string {
	if who.IsGuest() {
		return who.Person()
	}
	return who.browser
}

// Account is the Person of the user who is logged in, even while their browser asks as its guest.
func (who Identity) Account() string {
	if who.IsUser() {
		return who.Person()
	}
	return who.account
}
