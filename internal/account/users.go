package account

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// A record is a user's whole row.
type record struct {
	User
	folded, passwordHash, authSecret, language, erasure string
}

const selectRecords = `SELECT id, username, folded, role, suspended, password_hash, auth_secret, created_at, provider, subject, language, made_by_admin, erasure, scope FROM users`

func scanRecord(row store.Row) (r record, err error) {
	var created int64
	var scope string
	err = row.Scan(&r.ID, &r.Username, &r.folded, &r.Role, &r.Suspended, &r.passwordHash, &r.authSecret, &created, &r.Provider, &r.Subject, &r.language, &r.MadeByAdmin, &r.erasure, &scope)
	if errors.Is(err, store.ErrNoRows) {
		return record{}, ErrUserNotFound
	}
	r.CreatedAt, r.Scope = time.UnixMilli(created).UTC(), scopeOf(r.Role, scope)
	return r, err
}

// scanUser gives only the day of an external user's first login, which is as good as the time of their vote.
func scanUser(row store.Row) (User, error) {
	r, err := scanRecord(row)
	if r.Provider != "" {
		r.CreatedAt = r.CreatedAt.Truncate(24 * time.Hour)
	}
	return r.User, err
}

// readRecord finds nobody who has been erased.
func readRecord(ctx context.Context, q store.Querier, condition string, value any) (record, error) {
	return scanRecord(q.Row(ctx, selectRecords+` WHERE erasure = '' AND `+condition, value))
}

func readMember(ctx context.Context, q store.Querier, username string) (record, error) {
	return readRecord(ctx, q, `folded = $1 AND provider = ''`, Fold(username))
}

// Member finds one member. To the feed, an external user does not exist.
func (s *Service) Member(ctx context.Context, id int64) (User, error) {
	found, err := readRecord(ctx, s.db, `id = $1 AND provider = ''`, id)
	return found.User, err
}

// memberRecord refuses an external user as what they are, where Member does not find them.
func (s *Service) memberRecord(ctx context.Context, id int64) (record, error) {
	found, err := readRecord(ctx, s.db, `id = $1`, id)
	if found.Provider != "" {
		return record{}, ErrNotMember
	}
	return found, err
}

// User finds one user.
func (s *Service) User(ctx context.Context, id int64) (User, error) {
	found, err := readRecord(ctx, s.db, `id = $1`, id)
	return found.User, err
}

// Users finds those of the ids that exist.
func (s *Service) Users(ctx context.Context, ids []int64) (map[int64]User, error) {
	found, err := store.All(ctx, s.db, scanUser, selectRecords+` WHERE id = ANY($1) AND erasure = ''`, ids)
	users := make(map[int64]User, len(found))
	for _, user := range found {
		users[user.ID] = user
	}
	return users, err
}

// A Search selects users. Its zero fields select every member.
type Search struct {
	// Name is words from a username, as someone typed them.
	Name string
	// Among, if set, is a query for the ids of those who may be found.
	Among string
	Role  Role
	// External lets external users be found too, by their names and subjects.
	External bool
	// Suspended, if set, selects only the suspended or only the others.
	Suspended *bool
	event.Page
}

// Search returns a page of users, the closest names first, and how many there are in all.
func (s *Service) Search(ctx context.Context, wanted Search) (users []User, total int, err error) {
	either := wanted.Suspended == nil
	named, args := search.Parse(wanted.Name).SQL("search", "", []any{string(wanted.Role), either || *wanted.Suspended, either || !*wanted.Suspended})
	matching := ` WHERE erasure = '' AND $1 IN ('', role) AND (suspended AND $2 OR NOT suspended AND $3) AND ` + named
	if !wanted.External {
		matching += ` AND provider = ''`
	}
	if wanted.Among != "" {
		matching += ` AND id IN (` + wanted.Among + `)`
	}
	if total, err = store.Value[int](s.db.Row(ctx, `SELECT count(*) FROM users`+matching, args...)); err != nil {
		return nil, 0, err
	}
	// The name itself comes first, and those that have the words in another order come last.
	closest := fmt.Sprintf(` ORDER BY folded <> $%d, strpos(search, $%d) = 0, strpos(search, $%[2]d),
		(CASE WHEN provider = '' THEN folded ELSE search END) COLLATE "C", id LIMIT $%d OFFSET $%d`,
		len(args)+1, len(args)+2, len(args)+3, len(args)+4)
	users, err = store.All(ctx, s.db, scanUser, selectRecords+matching+closest,
		append(args, Fold(wanted.Name), search.Key(wanted.Name), wanted.Limit, wanted.Offset)...)
	return users, total, err
}

// SuspendedPeople lists in order the users who are suspended, or erased but still known to some event,
// by their names in other domains, such as "user:5".
func (s *Service) SuspendedPeople(ctx context.Context) ([]string, error) {
	return store.All(ctx, s.db, scanPerson, `SELECT id FROM users WHERE suspended
		UNION SELECT id FROM users WHERE erasure NOT IN ('', 'done') ORDER BY id`)
}

// An Export is a user's part of their own download.
type Export struct {
	User
	Language string `json:"language,omitempty"`
}

// Export leaves out only their secrets.
func (s *Service) Export(ctx context.Context, id int64) (Export, error) {
	found, err := readRecord(ctx, s.db, `id = $1`, id)
	return Export{User: found.User, Language: found.language}, err
}

// Usernames gives the names of those of the ids that exist. It asks SQL only about those that Redis lacks.
func (s *Service) Usernames(ctx context.Context, ids []int64) (map[int64]string, error) {
	replies := map[int64]*redis.StringCmd{}
	_, redisErr := s.ledger.Read(ctx, Partition, func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		clear(replies)
		for _, id := range ids {
			if replies[id] == nil {
				replies[id] = pipe.HGet(ctx, keys.Key(userKey(id)), "username")
			}
		}
	})
	names, lacking := make(map[int64]string, len(replies)), []int64{}
	for _, id := range ids {
		if redisErr == nil && replies[id].Val() != "" {
			names[id] = replies[id].Val()
		} else {
			lacking = append(lacking, id)
		}
	}
	if len(lacking) == 0 {
		return names, nil
	}
	users, err := s.Users(ctx, lacking)
	for id, user := range users {
		names[id] = user.Username
	}
	return names, err
}
