package feed

import (
	"cmp"
	"context"
	"errors"

	"hubbub/internal/event"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

var postScript = scripts.Script("post.lua", "recent.lua", "replies.lua", "blocks.lua")

// A Post is public, whole.
type Post struct {
	ID        int64      `json:"id"`
	UserID    int64      `json:"user_id"`
	Username  string     `json:"username"`
	Content   string     `json:"content"`
	CreatedAt event.Time `json:"created_at"`
	Pictures  []Picture  `json:"pictures,omitempty"`
	Likes     int64      `json:"likes"`
	Replies   int64      `json:"replies"`

	// A reply has the post that it answers, that post's author, and the post with which the conversation began.
	ReplyTo         int64  `json:"reply_to,omitempty"`
	ReplyToUserID   int64  `json:"reply_to_user_id,omitempty"`
	ReplyToUsername string `json:"reply_to_username,omitempty"`
	Thread          int64  `json:"thread,omitempty"`

	// Deleted is seen only by a request that is repeated after its post has gone. Content is then empty.
	Deleted bool `json:"deleted,omitempty"`
}

// A Draft is a post as its author sends it. With pictures, it needs no text.
type Draft struct {
	Content  string       `json:"content"`
	ReplyTo  int64        `json:"reply_to"`
	Pictures []Attachment `json:"pictures"`
}

// Publish adds a post, exactly as it was written.
func (s *Service) Publish(ctx context.Context, request ledger.Request, author Person, draft Draft) (Post, error) {
	entry, err := s.publish(ctx, request, author.ID, draft)
	posted, err := event.Result[change](entry, err)
	if err != nil {
		return Post{}, err
	}
	posted.Username = author.Name
	if posted.ReplyTo != 0 {
		if err := s.fillNames(ctx, []mention{{posted.ReplyToUser, &posted.ReplyToUsername}}); err != nil {
			return Post{}, err
		}
	}
	return posted.post(event.At(entry.At))
}

func (s *Service) publish(ctx context.Context, request ledger.Request, author int64, draft Draft) (entry ledger.Entry, err error) {
	c := change{UserID: author, Content: draft.Content}
	if err := posting.CheckText(draft.Content); errors.Is(err, posting.ErrBlank) && len(draft.Pictures) > 0 {
		c.Content = ""
	} else if err != nil {
		return entry, err
	}
	if draft.ReplyTo != 0 {
		parent, err := everPosted(ctx, s.db, draft.ReplyTo)
		if err != nil {
			return entry, err
		}
		c.ReplyTo, c.ReplyToUser, c.Thread = parent.ID, parent.UserID, parent.conversation()
	}
	if c.Pictures, err = s.attach(ctx, author, draft.Pictures); err == nil {
		return s.do(ctx, request, postScript, arguments{change: c})
	}
	// A repeat may come when the uploads have gone.
	if earlier, found, failure := s.ledger.Earlier(ctx, Partition, request, postScript); found || failure != nil {
		return earlier, failure
	}
	return entry, err
}

// Post finds one post.
func (s *Service) Post(ctx context.Context, id int64) (Post, error) {
	post, err := livePost(ctx, s.db, id)
	if err == nil {
		err = s.fillNames(ctx, post.mentions())
	}
	return post, err
}

func livePost(ctx context.Context, q store.Querier, id int64) (Post, error) {
	post, err := everPosted(ctx, q, id)
	if err != nil || post.Deleted {
		return Post{}, cmp.Or[error](err, ErrNoPost)
	}
	return post, nil
}

// everPosted finds deleted posts too, so that a script can still recognise a repeated request.
func everPosted(ctx context.Context, q store.Querier, id int64) (Post, error) {
	post, err := scanPost(q.Row(ctx, selectPosts+` WHERE id = $1`, id))
	return post, store.OrMissing(err, ErrNoPost)
}

// conversation is the id of the post with which this one's conversation began.
func (p Post) conversation() int64 { return cmp.Or(p.Thread, p.ID) }

// subject names a post to a script, without its text.
func (p Post) subject() change {
	return change{PostID: p.ID, UserID: p.UserID, ReplyTo: p.ReplyTo, ReplyToUser: p.ReplyToUserID, Thread: p.Thread}
}

// noText is the stored text of a post that has only pictures, since the table keeps the empty text for deleted posts.
const noText = " "

const selectPosts = `SELECT id, user_id, content, created_at, deleted, pictures, likes, replies, reply_to, reply_to_user, thread FROM posts`

func scanPost(row store.Row) (Post, error) {
	post, pictures, err := scanStoredPost(row)
	if err == nil {
		post.Pictures, err = pictures.decode(post.ID)
	}
	return post, err
}

func scanStoredPost(row store.Row) (post Post, pictures pictureList, err error) {
	err = row.Scan(&post.ID, &post.UserID, &post.Content, &post.CreatedAt, &post.Deleted, &pictures, &post.Likes, &post.Replies,
		&post.ReplyTo, &post.ReplyToUserID, &post.Thread)
	if post.Content == noText {
		post.Content = ""
	}
	return post, pictures, err
}
