package account

import (
	"context"
	"errors"

	"hubbub/internal/ledger"
)

var renameScript = scripts.Script("rename.lua", "user.lua")

// Rename gives a member another username, and frees the old one. Their sessions go on.
func (s *Service) Rename(ctx context.Context, request ledger.Request, id int64, typed string) (User, error) {
	username, err := cleanUsername(typed)
	if err != nil {
		return User{}, err
	}
	for {
		found, err := s.memberRecord(ctx, id)
		if err != nil {
			return User{}, err
		}
		_, err = s.change(ctx, request, renameScript, id, map[string]any{"username": username, "folded": Fold(username), "was": found.folded})
		switch {
		case err == nil:
			return s.User(ctx, id)
		case !errors.Is(err, errNameChanged):
			return User{}, err
		}
	}
}
