package account

import (
	"context"
	"crypto/rand"
	"strings"
	"unicode/utf8"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const maxReasonLength = 500

var (
	roleScript    = scripts.Script("role.lua", "user.lua")
	suspendScript = scripts.Script("suspend.lua", "user.lua")
)

// SetRole gives a user a role, and an operator a scope. A site keeps at least one admin once it has one.
func (s *Service) SetRole(ctx context.Context, request ledger.Request, id int64, role Role, scope Scope) (User, error) {
	if ranks[role] == 0 {
		return User{}, fault.InvalidField("role", "must be member, operator or admin")
	}
	scope, err := scope.checked(role)
	if err != nil {
		return User{}, err
	}
	if _, err := s.memberRecord(ctx, id); err != nil {
		return User{}, err
	}
	if _, err := s.change(ctx, request, roleScript, id, map[string]any{"role": role, "scope": scope.stored(), "limits": scope}); err != nil {
		return User{}, err
	}
	return s.User(ctx, id)
}

// SetSuspended ends a user's sessions and refuses new ones, or lets them log in again.
func (s *Service) SetSuspended(ctx context.Context, request ledger.Request, id int64, suspended bool, by Role, reason string) error {
	if utf8.RuneCountInString(reason) > maxReasonLength {
		return fault.InvalidField("reason", "must have at most %d characters", maxReasonLength)
	}
	_, err := s.change(ctx, request, suspendScript, id, map[string]any{
		"suspended": suspended, "by": by, "ranks": ranks, "reason": strings.TrimSpace(reason), "new_secret": rand.Text(),
	})
	return err
}

// Recover makes a user an admin who is not suspended, and returns a reset token. It changes SQL
// directly, so it works from the command line beside a server whose Redis is in process.
func (s *Service) Recover(ctx context.Context, request ledger.Request, username string) (token string, err error) {
	_, err = s.ledger.Edit(ctx, Partition, request, "recovered", func(edit *ledger.Edit) (any, error) {
		edit.Rebuild() // the command's own Redis may not be the site's
		tx := edit.Tx
		found, err := readMember(ctx, tx, username)
		if err != nil {
			return nil, err
		}
		token = s.resetToken(found)
		_, err = tx.Exec(ctx, `UPDATE users SET role = 'admin', scope = '', suspended = FALSE WHERE id = $1`, found.ID)
		return outcome{UserID: found.ID}, err
	})
	return token, err
}
