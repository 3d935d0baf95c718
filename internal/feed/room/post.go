package room

import (
	"context"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

// MaxNameLength is in characters.
const MaxNameLength = 60

var (
	postScript     = scripts.Script("post.lua", "posts.lua", "people.lua").InBatches()
	likeScript     = scripts.Script("like.lua", "posts.lua", "people.lua").InBatches()
	withdrawScript = scripts.Script("withdraw.lua", "posts.lua")
)

// A State is what has become of a post.
type State string

// Only a post that is Shown is public. Its author and operators see the others.
const (
	Waiting   State = "waiting"
	Shown     State = "shown"
	Rejected  State = "rejected"
	Withdrawn State = "withdrawn"
)

// A Text is what an author writes. It passes through the journal, and is stored only in the post's row.
type Text struct {
	Content string `json:"content"`
	// Name is the only thing that anyone, operators included, is told of the author. It may be empty.
	Name string `json:"name"`
}

// check also tidies the name.
func (t *Text) check() error {
	t.Name = strings.Join(strings.Fields(t.Name), " ")
	if !event.IsLine(t.Name, MaxNameLength) {
		return fault.InvalidField("name", "must be text of at most %d characters", MaxNameLength)
	}
	return posting.CheckText(t.Content)
}

// A Post is one question or remark.
type Post struct {
	ID int64 `json:"id"`
	Text
	CreatedAt event.Time `json:"created_at"`
	State     State      `json:"state"`
	Likes     int64      `json:"likes"`
	Pinned    bool       `json:"pinned"`
	Answered  bool       `json:"answered"`
	// Silenced tells operators that its author is.
	Silenced bool `json:"silenced,omitempty"`
}

// postArgs name a post to a script that the crowd runs.
type postArgs struct {
	participant.Caller
	PostID int64 `json:"post_id"`
	On     bool  `json:"on"`
}

// Publish adds a post, which waits for a moderator if the room asks for approval.
func (s *Service) Publish(ctx context.Context, request ledger.Request, id int64, by participant.Caller, text Text, proof ledger.Proof) (Post, error) {
	if err := text.check(); err != nil {
		return Post{}, err
	}
	publish := command(request, id, postScript, struct {
		participant.Caller
		Text   string `json:"text"`
		Limits Limits `json:"limits"`
	}{by, string(event.Encode(text)), s.limits})
	publish.Proof, publish.IfRetired = proof, event.ErrNotOpen
	entry, err := s.ledger.Do(ctx, publish)
	posted, err := event.Result[change](entry, err)
	return Post{ID: posted.PostID, Text: text, CreatedAt: event.At(entry.At), State: posted.State}, err
}

// Withdraw takes back the caller's own post, and erases its text and its likes.
func (s *Service) Withdraw(ctx context.Context, request ledger.Request, id, post int64, by participant.Caller) error {
	_, err := s.ledger.Do(ctx, command(request, id, withdrawScript, postArgs{Caller: by, PostID: post}))
	return err
}

// Like gives a post the caller's one like, or takes it back.
func (s *Service) Like(ctx context.Context, request ledger.Request, id, post int64, by participant.Caller, on bool) error {
	like := command(request, id, likeScript, postArgs{Caller: by, PostID: post, On: on})
	like.IfRetired = event.ErrNotOpen
	_, err := s.ledger.Do(ctx, like)
	return err
}
