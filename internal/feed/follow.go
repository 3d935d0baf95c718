package feed

import (
	"context"

	"hubbub/internal/store"
)

var (
	followScript   = scripts.Script("follow.lua", "sizes.lua")
	unfollowScript = scripts.Script("unfollow.lua", "sizes.lua")
)

// Follow brings an author's posts, earlier ones included, into a reader's home timeline.
func (s *Service) Follow(ctx context.Context, reader, author int64) error {
	if reader == author {
		return ErrFollowSelf
	}
	_, err := s.do(ctx, followScript, arguments{change: change{UserID: reader, Followee: author}})
	return err
}

// Unfollow takes them all out again.
func (s *Service) Unfollow(ctx context.Context, reader, author int64) error {
	_, err := s.do(ctx, unfollowScript, arguments{change: change{UserID: reader, Followee: author}})
	return err
}

// Followers lists who follows a user, the latest first.
func (s *Service) Followers(ctx context.Context, user int64, offset, limit int) ([]int64, error) {
	return store.All(ctx, s.db, store.Value[int64],
		`SELECT follower FROM follows WHERE followee = $1 ORDER BY seq DESC LIMIT $2 OFFSET $3`, user, limit, offset)
}

// Following lists whom a user follows, the latest first.
func (s *Service) Following(ctx context.Context, user int64, offset, limit int) ([]int64, error) {
	return store.All(ctx, s.db, store.Value[int64],
		`SELECT followee FROM follows WHERE follower = $1 ORDER BY seq DESC LIMIT $2 OFFSET $3`, user, limit, offset)
}
