package account

import (
	"context"
	"errors"
	"time"

	"hubbub/internal/store"
)

// A record is a user's whole row.
type record struct {
	User
	folded, passwordHash, authSecret string
}

const selectRecords = `SELECT id, username, folded, role, suspended, password_hash, auth_secret, created_at FROM users`

func scanRecord(row store.Row) (r record, err error) {
	var created int64
	err = row.Scan(&r.ID, &r.Username, &r.folded, &r.Role, &r.Suspended, &r.passwordHash, &r.authSecret, &created)
	if errors.Is(err, store.ErrNoRows) {
		return record{}, ErrUserNotFound
	}
	r.CreatedAt = time.UnixMilli(created).UTC()
	return r, err
}

func scanUser(row store.Row) (User, error) {
	r, err := scanRecord(row)
	return r.User, err
}

func readRecord(ctx context.Context, q store.Querier, condition string, value any) (record, error) {
	return scanRecord(q.Row(ctx, selectRecords+` WHERE `+condition, value))
}

// User finds one user.
func (s *Service) User(ctx context.Context, id int64) (User, error) {
	found, err := readRecord(ctx, s.db, `id = $1`, id)
	return found.User, err
}

// Users finds those of the ids that exist.
func (s *Service) Users(ctx context.Context, ids []int64) (map[int64]User, error) {
	found, err := store.All(ctx, s.db, scanUser, selectRecords+` WHERE id = ANY($1)`, ids)
	users := make(map[int64]User, len(found))
	for _, user := range found {
		users[user.ID] = user
	}
	return users, err
}

// A Search selects users. Its zero fields select everyone.
type Search struct {
	// Name is any part of a username, in any case or width.
	Name string
	Role Role
	// Suspended, if set, selects only the suspended or only the others.
	Suspended     *bool
	Offset, Limit int
}

// Search returns a page of users, the closest names first, and how many there are in all.
func (s *Service) Search(ctx context.Context, search Search) (users []User, total int, err error) {
	const matching = ` WHERE strpos(folded, $1) > 0 AND $2 IN ('', role) AND (suspended AND $3 OR NOT suspended AND $4)`
	either := search.Suspended == nil
	args := []any{Fold(search.Name), string(search.Role), either || *search.Suspended, either || !*search.Suspended}
	if total, err = store.Value[int](s.db.Row(ctx, `SELECT count(*) FROM users`+matching, args...)); err != nil {
		return nil, 0, err
	}
	users, err = store.All(ctx, s.db, scanUser,
		selectRecords+matching+` ORDER BY strpos(folded, $1), folded COLLATE "C" LIMIT $5 OFFSET $6`,
		append(args, search.Limit, search.Offset)...)
	return users, total, err
}
