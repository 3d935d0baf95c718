package feed

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// One script deletes this many posts, so that clearing thousands holds up nobody's write.
const clearStep = 100

var (
	deleteScript = scripts.Script("delete.lua", "replies.lua", "close_reports.lua", "delete_post.lua")
	clearScript  = scripts.Script("clear.lua", "replies.lua", "close_reports.lua", "delete_post.lua")
)

// Delete removes a post at its author's wish, or any post for a moderator. Its replies stay.
func (s *Service) Delete(ctx context.Context, request ledger.Request, id, by int64, moderator bool) error {
	post, err := everPosted(ctx, s.db, id)
	switch {
	case err != nil:
		return err
	case post.UserID == by:
		// Whatever their role, this is no act of moderation.
		request.Actor = ""
	case !moderator && post.Deleted:
		return ErrNoPost
	case !moderator:
		return ErrNotAuthor
	}
	_, err = s.do(ctx, request, deleteScript, arguments{Posts: []change{post.subject()}})
	return err
}

// Clear deletes all that an author has posted so far, as one act in the audit log, and says how many posts that was.
// A repeat of the request finishes what a failure left, and spares later posts.
func (s *Service) Clear(ctx context.Context, request ledger.Request, author int64) (int64, error) {
	act := change{UserID: author}
	err := s.db.Row(ctx, `SELECT count(*), coalesce(max(id), 0) FROM posts WHERE user_id = $1 AND NOT deleted`, author).Scan(&act.Count, &act.Through)
	if err != nil {
		return 0, err
	}
	if act, err = event.Result[change](s.do(ctx, request, clearScript, arguments{change: act})); err != nil {
		return 0, err
	}
	for {
		step, err := store.All(ctx, s.db, func(row store.Row) (change, error) {
			post, err := scanPost(row)
			return post.subject(), err
		}, selectPosts+` WHERE user_id = $1 AND NOT deleted AND id <= $2 ORDER BY id DESC LIMIT $3`, author, act.Through, clearStep)
		if err != nil || len(step) == 0 {
			return act.Count, err
		}
		if _, err := s.do(ctx, ledger.Request{}, clearScript, arguments{Posts: step}); err != nil {
			return 0, err
		}
	}
}

// deletePost erases a post's text and pictures from every place in SQL that has them.
func (w *writer) deletePost(ctx context.Context, c change) error {
	if err := w.flush(ctx); err != nil {
		return err
	}
	var seq int64
	var pictures pictureList
	if err := w.tx.Row(ctx, `SELECT seq, pictures FROM posts WHERE id = $1 AND NOT deleted`, c.PostID).Scan(&seq, &pictures); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE posts SET deleted = TRUE, content = '', pictures = '', likes = 0 WHERE id = $1`,
		`DELETE FROM reports WHERE post_id = $1`,
	} {
		if _, err := w.tx.Exec(ctx, statement, c.PostID); err != nil {
			return err
		}
	}
	if err := like.Drop(ctx, w.tx, Partition, c.PostID); err != nil {
		return err
	}
	if err := deletePictures(ctx, w.tx, c, pictures); err != nil {
		return err
	}
	w.notifications.remove(c.UserID, notifiedLike, c.PostID)
	if c.ReplyTo != 0 {
		w.notifications.remove(c.ReplyToUser, notifiedReply, c.PostID)
		w.replies[c.ReplyTo] = c.ParentReplies
	}
	return ledger.Redact(ctx, w.tx, Partition, seq, change{PostID: c.PostID, UserID: c.UserID})
}
