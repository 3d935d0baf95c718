package account

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const maxUsernameLength = 64

var renameScript = scripts.Script("rename.lua", "user.lua")

// cleanUsername returns a name as it is shown, by the PRECIS rules: any script, nothing invisible.
func cleanUsername(typed string) (string, error) {
	// PRECIS has no place for the middle dot that joins the parts of many names written in Chinese.
	parts, valid := strings.Split(strings.TrimSpace(typed), "·"), true
	for i, part := range parts {
		clean, err := precis.UsernameCasePreserved.String(part)
		parts[i], valid = clean, valid && err == nil && clean != ""
	}
	name := strings.Join(parts, "·")
	if !valid || utf8.RuneCountInString(name) > maxUsernameLength {
		invalid := fault.InvalidField("username", "must have 1 to %d letters, digits or punctuation marks, and no spaces", maxUsernameLength)
		invalid.Code = "invalid_username"
		return "", invalid
	}
	return name, nil
}

// Fold gives the form under which usernames are unique: without differences of case or width.
func Fold(username string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(username))))
}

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
