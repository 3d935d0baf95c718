package account

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	maxTokens          = 500
	maxTokenNameLength = 100
)

var (
	createTokenScript = scripts.Script("token_create.lua")
	revokeTokenScript = scripts.Script("token_revoke.lua")
)

// A Token lets a program act with a role until it is revoked. Only its hash is stored.
type Token struct {
	ID        int64      `json:"id"`
	Name      string     `json:"name"`
	Role      Role       `json:"role"`
	CreatedAt event.Time `json:"created_at"`
	Scope
	// Unconfirmed is set by a restore. The token does not work until an admin confirms it.
	Unconfirmed bool `json:"unconfirmed"`
	// Secret is the bearer token. It is known only when the token is made.
	Secret string `json:"token,omitempty"`

	hash string
}

// CreateToken makes an API token for an operator's or an admin's work.
func (s *Service) CreateToken(ctx context.Context, request ledger.Request, name string, role Role, scope Scope) (Token, error) {
	name = strings.TrimSpace(name)
	if name == "" || !event.IsLine(name, maxTokenNameLength) {
		return Token{}, fault.InvalidField("name", "must be one line of 1 to %d characters", maxTokenNameLength)
	}
	if role != Operator && role != Admin {
		return Token{}, fault.InvalidField("role", "must be operator or admin")
	}
	scope, err := scope.checked(role)
	if err != nil {
		return Token{}, err
	}
	nonce := s.nonceFor(request, forAPI)
	entry, err := s.do(ctx, request, createTokenScript, map[string]any{
		"name": name, "role": role, "scope": scope.stored(), "limits": scope, "hash": hashNonce(nonce), "max_tokens": maxTokens,
	})
	if err != nil {
		return Token{}, err
	}
	made, err := ledger.Decode[outcome](entry)
	secret := s.signer.sign(claims{purpose: forAPI, id: made.TokenID, nonce: nonce})
	return Token{ID: made.TokenID, Name: name, Role: role, Scope: scope, CreatedAt: event.At(entry.At), Secret: secret}, err
}

// RevokeToken ends an API token.
func (s *Service) RevokeToken(ctx context.Context, request ledger.Request, id int64) error {
	if _, err := s.tokenName(ctx, id); err != nil {
		return err
	}
	_, err := s.do(ctx, request, revokeTokenScript, map[string]any{"token": id})
	return err
}

// ConfirmToken lets a token work again after a restore.
func (s *Service) ConfirmToken(ctx context.Context, request ledger.Request, id int64) error {
	_, err := s.ledger.Edit(ctx, Partition, request, "token_confirmed", func(edit *ledger.Edit) (any, error) {
		tx := edit.Tx
		token, err := scanToken(tx.Row(ctx, selectTokens+` AND id = $1`, id))
		if err != nil || !token.Unconfirmed {
			return nil, cmp.Or(store.OrMissing(err, ErrTokenNotFound), event.ErrUnchanged)
		}
		working, err := store.Value[int](tx.Row(ctx, `SELECT count(*) FROM api_tokens WHERE NOT revoked AND NOT unconfirmed`))
		if err != nil || working >= maxTokens {
			return nil, cmp.Or[error](err, ErrTooManyTokens)
		}
		edit.Patch.HSet(tokensKey, id, token.packed())
		return outcome{TokenID: id, Name: token.Name}, tx.ExecOne(ctx, `UPDATE api_tokens SET unconfirmed = FALSE WHERE id = $1`, id)
	})
	return event.UnlessUnchanged(err)
}

func (s *Service) tokenName(ctx context.Context, id int64) (string, error) {
	name, err := store.Value[string](s.db.Row(ctx, `SELECT name FROM api_tokens WHERE id = $1`, id))
	return name, store.OrMissing(err, ErrTokenNotFound)
}

// NameTokens adds its token's name to each revocation among some entries, for the audit log.
func (s *Service) NameTokens(ctx context.Context, entries []ledger.Entry) error {
	for i, entry := range entries {
		if entry.Kind != "token_revoked" {
			continue
		}
		o, err := ledger.Decode[outcome](entry)
		if err == nil {
			o.Name, err = s.tokenName(ctx, o.TokenID)
		}
		if err != nil {
			return err
		}
		entries[i].Data = event.Encode(o)
	}
	return nil
}

// Tokens lists the API tokens that have not been revoked, newest first.
func (s *Service) Tokens(ctx context.Context) ([]Token, error) { return liveTokens(ctx, s.db) }

const selectTokens = `SELECT id, name, role, hash, created_at, unconfirmed, scope FROM api_tokens WHERE NOT revoked`

func liveTokens(ctx context.Context, q store.Querier) ([]Token, error) {
	return store.All(ctx, q, scanToken, selectTokens+` ORDER BY id DESC`)
}

func scanToken(row store.Row) (token Token, err error) {
	var scope string
	err = row.Scan(&token.ID, &token.Name, &token.Role, &token.hash, &token.CreatedAt, &token.Unconfirmed, &scope)
	token.Scope = scopeOf(token.Role, scope)
	return token, err
}

func hashNonce(nonce string) string {
	sum := sha256.Sum256([]byte(nonce))
	return hex.EncodeToString(sum[:])
}

// packed is the token as the tokens hash holds it.
func (t Token) packed() string {
	return t.hash + " " + string(t.Role) + " " + t.stored() + " " + t.Name
}

func askToken(ctx context.Context, pipe redis.Pipeliner, keys ledger.Keyspace, c claims) func() (Identity, bool, bool) {
	reply := pipe.HGet(ctx, keys.Key(tokensKey), strconv.FormatInt(c.id, 10))
	return func() (Identity, bool, bool) {
		hash, rest, known := strings.Cut(reply.Val(), " ")
		role, rest, _ := strings.Cut(rest, " ")
		scope, name, _ := strings.Cut(rest, " ")
		return tokenIdentity(Token{Name: name, Role: Role(role), Scope: scopeOf(Role(role), scope)}, c), hash == hashNonce(c.nonce), known
	}
}

func (s *Service) confirmToken(ctx context.Context, c claims) (Identity, error) {
	token, err := scanToken(s.db.Row(ctx, selectTokens+` AND NOT unconfirmed AND id = $1 AND hash = $2`, c.id, hashNonce(c.nonce)))
	if errors.Is(err, store.ErrNoRows) {
		return Identity{}, ErrUnauthenticated
	}
	return tokenIdentity(token, c), err
}
