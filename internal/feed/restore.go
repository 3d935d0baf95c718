package feed

import (
	"context"

	"hubbub/internal/feed/like"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Each of these gives the owner of a set, if it has one, and one of its members.
var restoredSets = map[string]string{
	keyDeleted:   `SELECT '', id FROM posts WHERE deleted`,
	keyFollowing: `SELECT follower, followee FROM follows ORDER BY follower`,
	keyFollower:  `SELECT followee, follower FROM follows ORDER BY followee`,
	keyBlocking:  `SELECT blocker, blocked FROM blocks ORDER BY blocker`,
	keyBlocker:   `SELECT blocked, blocker FROM blocks ORDER BY blocked`,
	keyReporters: `SELECT post_id, user_id FROM reports ORDER BY post_id`,
	keyReporting: `SELECT user_id, post_id FROM reports WHERE NOT dismissed`,
}

// Restore implements ledger.Domain. It loads follows, blocks, likes, reports and recent posts, but no timeline.
func (s *Service) Restore(ctx context.Context, tx *store.Tx, _ ledger.Partition, load *ledger.Loader) error {
	sizes := posting.Sizes{}
	if err := s.restoreRecent(ctx, tx, load, sizes); err != nil {
		return err
	}
	if err := like.Restore(ctx, tx, Partition, load); err != nil {
		return err
	}
	for prefix, query := range restoredSets {
		err := tx.Each(ctx, func(row store.Row) error {
			var owner, member string
			err := row.Scan(&owner, &member)
			load.SAdd(prefix+owner, member)
			sizes[prefix+owner]++
			return err
		}, query)
		if err != nil {
			return err
		}
	}
	sizes.Load(load)
	load.HSet(keyUnpushed, keptField, 1)
	load.HSet(keyReplies, keptField, 1)
	return load.HSetRows(ctx, tx, keyReplies, `SELECT id, replies FROM posts WHERE replies > 0`)
}

func (s *Service) restoreRecent(ctx context.Context, tx *store.Tx, load *ledger.Loader, sizes posting.Sizes) error {
	newest, err := newestPostID(ctx, tx)
	if err != nil {
		return err
	}
	gap, err := store.PostNumbers.Gap(ctx, tx, 0)
	if err != nil {
		return err
	}
	load.Set(posting.KeyID, newest)
	load.Set(keyPostFloor, gap.Floor)
	return tx.Each(ctx, func(row store.Row) error {
		post, pictures, err := scanStoredPost(row)
		hash, own := posting.PostKey(post.ID), numbered(posting.KeyPosts, post.UserID)
		load.HSet(hash, "userid", post.UserID, "time", int64(post.CreatedAt))
		if !post.Deleted {
			load.HSet(hash, "content", post.Content)
		}
		if pictures != "" {
			load.HSet(hash, "pictures", string(pictures))
		}
		if post.ReplyTo != 0 {
			load.HSet(hash, "reply_to", post.ReplyTo, "reply_to_user", post.ReplyToUserID, "thread", post.Thread)
		}
		if sizes[own] < s.options.ListLength {
			load.RPush(own, post.ID)
			sizes[own]++
		}
		return err
	}, selectPosts+` WHERE id > $1 ORDER BY id DESC`, max(gap.Floor, newest-int64(s.options.RecentPosts)))
}
