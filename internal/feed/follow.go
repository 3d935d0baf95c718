package feed

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

var (
	followScript   = scripts.Script("follow.lua", "blocks.lua")
	unfollowScript = scripts.Script("unfollow.lua", "end_follow.lua")
)

// Follow brings an author's posts, earlier ones included, into a reader's home timeline.
func (s *Service) Follow(ctx context.Context, request ledger.Request, reader, author int64) error {
	if reader == author {
		return ErrFollowSelf
	}
	_, err := s.do(ctx, request, followScript, arguments{change: change{UserID: reader, Followee: author}})
	return err
}

// Unfollow takes them all out again.
func (s *Service) Unfollow(ctx context.Context, request ledger.Request, reader, author int64) error {
	_, err := s.do(ctx, request, unfollowScript, arguments{change: change{UserID: reader, Followee: author}})
	return err
}

// Followers lists some of those who follow a user, the latest first, and says how many there are.
func (s *Service) Followers(ctx context.Context, _ Viewer, user int64, page event.Page) ([]int64, int, error) {
	return event.ReadPage(ctx, s.db, page, store.Value[int64], `SELECT coalesce(max(followers), 0) FROM profile_counts WHERE user_id = $1`,
		`SELECT follower FROM follows WHERE followee = $1 ORDER BY seq DESC`, user)
}

// Following does the same for those whom a user follows. Only operators see the private ones, since
// anyone can follow any id.
func (s *Service) Following(ctx context.Context, viewer Viewer, user int64, page event.Page) ([]int64, int, error) {
	const seen = ` FROM follows WHERE follower = $1 AND ($2 OR ` + followeeIsPublic + `)`
	return event.ReadPage(ctx, s.db, page, store.Value[int64], `SELECT count(*)`+seen, `SELECT followee`+seen+` ORDER BY seq DESC`, user, viewer.Operator)
}
