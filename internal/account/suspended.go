package account

import (
	"context"

	"hubbub/internal/store"
)

// SuspendedPeople lists the suspended users in order, by their names in other domains, such as "user:5".
func (s *Service) SuspendedPeople(ctx context.Context) ([]string, error) {
	return store.All(ctx, s.db, func(row store.Row) (string, error) {
		id, err := store.Value[int64](row)
		return userRoute(id), err
	}, `SELECT id FROM users WHERE suspended ORDER BY id`)
}
