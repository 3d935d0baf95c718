package feed

import (
	"context"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// MaxLikeLookups is how many posts one may ask about at once.
const MaxLikeLookups = 200

var likeScript = scripts.Script("like_post.lua", "blocks.lua").InBatches()

// likeArguments are kept short, since a crowd sends them.
type likeArguments struct {
	change
	Person string `json:"person"`
	Undo   bool   `json:"undo,omitempty"`
}

// Like adds a user's like to a post, unless it has one already.
func (s *Service) Like(ctx context.Context, request ledger.Request, post, user int64) error {
	return s.setLike(ctx, request, post, user, false)
}

// Unlike takes it back.
func (s *Service) Unlike(ctx context.Context, request ledger.Request, post, user int64) error {
	return s.setLike(ctx, request, post, user, true)
}

// setLike asks SQL about the post only if Redis does not have it.
func (s *Service) setLike(ctx context.Context, request ledger.Request, id, user int64, undo bool) error {
	args := likeArguments{change: change{PostID: id, Liker: user}, Person: participant.UserID(user), Undo: undo}
	command := ledger.Command{Partition: Partition, Script: likeScript, Request: request, Keys: scriptKeys, Args: args}
	entry, err := s.ledger.Do(ctx, command)
	if isReply := entry.Kind == ""; err != nil || !isReply {
		return err
	}
	post, err := everPosted(ctx, s.db, id)
	if err != nil {
		return err
	}
	args.UserID, args.Thread = post.UserID, post.Thread
	command.Args = args
	_, err = s.ledger.Do(ctx, command)
	return err
}

// Liked gives those of some posts that a user likes.
func (s *Service) Liked(ctx context.Context, user int64, posts []int64) ([]int64, error) {
	if len(posts) > MaxLikeLookups {
		return nil, fault.InvalidField("ids", "must be at most %d ids", MaxLikeLookups)
	}
	return store.All(ctx, s.db, store.Value[int64], `SELECT post_id FROM likes WHERE part = $1 AND post_id = ANY($2) AND person = $3 ORDER BY post_id`,
		string(Partition), append([]int64{}, posts...), participant.UserID(user))
}
