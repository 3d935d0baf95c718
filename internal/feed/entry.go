package feed

import "hubbub/internal/event"

// The kinds of entry that the scripts record, besides those of package like.
const (
	kindPosted     = "posted"
	kindDeleted    = "post_deleted"
	kindCleared    = "posts_cleared"
	kindFollowed   = "followed"
	kindUnfollowed = "unfollowed"
	kindBlocked    = "blocked"
	kindUnblocked  = "unblocked"
	kindReported   = "reported"
	kindDismissed  = "reports_dismissed"
	kindMarkedRead = "notifications_read"
)

// A change is the data of an entry. Its user is the follower in a follow, the blocker in a block, the
// reporter in a report, the reader of notifications, and otherwise the post's author.
type change struct {
	PostID int64 `json:"post_id,omitempty"`
	UserID int64 `json:"user_id,omitempty"`
	// These two are in no stored entry. Name adds them.
	Username        string `json:"username,omitempty"`
	ReplyToUsername string `json:"reply_to_username,omitempty"`
	// These two are only in a posted entry, and only until the post is deleted.
	Content  string      `json:"content,omitempty"`
	Pictures pictureList `json:"pictures,omitempty"`

	ReplyTo     int64 `json:"reply_to,omitempty"`
	ReplyToUser int64 `json:"reply_to_user,omitempty"`
	Thread      int64 `json:"thread,omitempty"`
	// ParentReplies is how many replies the post ReplyTo has, now that this one has come or gone.
	ParentReplies int64 `json:"parent_replies,omitempty"`

	Liker    int64 `json:"liker,omitempty"`
	Followee int64 `json:"followee,omitempty"`
	Blocked  int64 `json:"blocked,omitempty"`
	// Known says that the blocker could see the name of the blocked.
	Known  bool   `json:"known,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Reports is how many waiting reports a deletion or dismissal closed.
	Reports int64 `json:"reports,omitempty"`
	// Through is the last post that is cleared, or notification that is read. Count is how many posts.
	Through int64 `json:"through,omitempty"`
	Count   int64 `json:"count,omitempty"`
}

func (c change) post(at event.Time) (post Post, err error) {
	post = Post{
		ID: c.PostID, UserID: c.UserID, Username: c.Username, Content: c.Content, CreatedAt: at, Deleted: c.Content == "" && c.Pictures == "",
		ReplyTo: c.ReplyTo, ReplyToUserID: c.ReplyToUser, ReplyToUsername: c.ReplyToUsername, Thread: c.Thread,
	}
	post.Pictures, err = c.Pictures.decode(c.PostID)
	return post, err
}
