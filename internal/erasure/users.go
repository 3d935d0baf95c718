package erasure

import (
	"context"
	"errors"
	"slices"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Accounts is the domain that keeps users, who are named by their opaque ids. An erased user goes through
// these stages, and loses their name and sessions as they enter the first:
//
//   - pending, until what they wrote is gone;
//   - held, while an unfinished event knows them. An external user keeps the keyed hash of their subject,
//     and by logging in again becomes the same person, with the votes and the plate that they had;
//   - released, without that hash, until what they wrote has been looked for once more;
//   - done.
type Accounts interface {
	// Erased lists those in a stage who were erased by some time.
	Erased(ctx context.Context, stage string, by time.Time) ([]string, error)
	// Advance moves on those who are still in a stage.
	Advance(ctx context.Context, users []string, stage string) error
	// EraseSetAside erases a pending user from a database that was set aside, and gives their ids there.
	EraseSetAside(ctx context.Context, kept *store.DB, user string) ([]string, error)
	// EraseExternal takes the external ones among some users straight to the last stage.
	EraseExternal(ctx context.Context, db *store.DB, users []string) error
	// EraseExternalSetAside does so, before that, to the same people in a database that was set aside.
	EraseExternalSetAside(ctx context.Context, kept *store.DB, users []string) error
}

// The stages, as a user's row has them.
const (
	Pending  = "pending"
	Held     = "held"
	Released = "released"
	Done     = "done"
)

// No request that a user made before their erasure is still under way after this long.
const settledAfter = time.Minute

// MemberData is what a domain has of users outside any event.
type MemberData struct {
	// Name is its field in a person's download.
	Name string
	// Erase removes a user's part, in steps.
	Erase func(ctx context.Context, user string) error
	// EraseSetAside removes their text from a database on which no ledger runs.
	EraseSetAside func(ctx context.Context, kept *store.DB, user string) error
	Export        func(ctx context.Context, user string) (any, error)
}

// FinishUser waits for the work that follows the erasure of an account.
func (s *Service) FinishUser(ctx context.Context, id int64) {
	s.await(ctx, s.usersAsked, `SELECT 1 FROM users WHERE id = $1 AND erasure = $2`, id, Pending)
}

func (s *Service) finishUsers(ctx context.Context, now time.Time) (failures error) {
	for _, stage := range []string{Pending, Released} {
		users, err := s.site.Accounts.Erased(ctx, stage, now.Add(settledAfter)) // another node's clock may be ahead
		failures = errors.Join(failures, err)
		for _, user := range users {
			failures = errors.Join(failures, s.finishUser(ctx, user, stage))
		}
	}
	return failures
}

func (s *Service) finishUser(ctx context.Context, user, stage string) error {
	if err := s.site.FollowSuspensions(ctx); err != nil {
		return err
	}
	for _, data := range s.site.Members {
		if err := data.Erase(ctx, user); err != nil {
			return err
		}
	}
	if err := s.removeDetailsEverywhere(ctx, s.db, user); err != nil {
		return err
	}
	if stage == Pending {
		if err := s.db.EraseSetAside(ctx, func(kept *store.DB) error { return s.eraseSetAside(ctx, kept, user) }); err != nil {
			return err
		}
	}
	return s.site.Accounts.Advance(ctx, []string{user}, stage)
}

func (s *Service) eraseSetAside(ctx context.Context, kept *store.DB, user string) error {
	idsThere, err := s.site.Accounts.EraseSetAside(ctx, kept, user)
	for _, there := range idsThere {
		for _, data := range s.site.Members {
			err = errors.Join(err, data.EraseSetAside(ctx, kept, there))
		}
		err = errors.Join(err, s.removeDetailsEverywhere(ctx, kept, there))
	}
	return err
}

func (s *Service) removeDetailsEverywhere(ctx context.Context, db *store.DB, user string) error {
	return s.eachEventOf(ctx, db, []string{user}, func(k Kind, id int64, people []string) error {
		return s.removeDetails(ctx, scope{Kind: k, db: db, id: id, people: people})
	})
}

func (s *Service) removeDetails(ctx context.Context, of scope) (err error) {
	switch {
	case of.db != s.db:
		err = of.apply(ctx, of.Withdrawn)
	case of.Withdraw != nil:
		err = of.Withdraw(ctx, of.id, of.people)
	}
	if err != nil && !errors.Is(err, ledger.ErrNoPartition) {
		return err
	}
	return of.removeDetails(ctx)
}

// releaseUsers lets go of those whom no unfinished event knows.
func (s *Service) releaseUsers(ctx context.Context, now time.Time) error {
	users, err := s.site.Accounts.Erased(ctx, Held, now.Add(-settledAfter))
	if err != nil || len(users) == 0 {
		return err
	}
	known := map[string]bool{}
	err = s.eachEventOf(ctx, s.db, users, func(k Kind, id int64, people []string) error {
		finished, err := store.Value[bool](s.db.Row(ctx, `SELECT EXISTS (`+finishedParts+` AND name = $2)`,
			now.Add(-finishedAfter).UnixMilli(), string(k.Partition(id))))
		for _, person := range people {
			known[person] = known[person] || !finished
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.site.Accounts.Advance(ctx, slices.DeleteFunc(users, func(user string) bool { return known[user] }), Held)
}
