package room

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
)

var (
	decideScript  = scripts.Script("decide.lua", "posts.lua")
	markScript    = scripts.Script("mark.lua", "posts.lua")
	silenceScript = scripts.Script("silence.lua", "posts.lua")
)

// A Decision makes a post Shown or Rejected.
type Decision struct {
	PostID int64 `json:"post_id"`
	State  State `json:"state"`
	// From is the state in which the moderator saw the post. Only by naming it can they overrule an earlier decision.
	From State `json:"from,omitempty"`
	// Reason goes in the audit log.
	Reason string `json:"reason,omitempty"`
}

// Decide approves or rejects a post.
func (s *Service) Decide(ctx context.Context, request ledger.Request, id int64, decision Decision) (Post, error) {
	if err := posting.CheckField("reason", decision.Reason); err != nil {
		return Post{}, err
	}
	if decision.From != "" {
		if err := event.OneOf("from", decision.From, Waiting, Shown, Rejected); err != nil {
			return Post{}, err
		}
	}
	return s.moderate(ctx, command(request, id, decideScript, decision))
}

// Marks are what a moderator says of a post that is shown. Those that are nil stay as they are.
type Marks struct {
	Pinned *bool `json:"pinned,omitempty"`
	// Current takes the place of any other current question.
	Current *bool `json:"current,omitempty"`
	// Answered also ends the other two.
	Answered *bool `json:"answered,omitempty"`
}

// Mark changes a post's marks.
func (s *Service) Mark(ctx context.Context, request ledger.Request, id, post int64, marks Marks) (Post, error) {
	return s.moderate(ctx, command(request, id, markScript, map[string]any{"post_id": post, "marks": marks}))
}

// moderate answers with the post as the script left it.
func (s *Service) moderate(ctx context.Context, c ledger.Command) (Post, error) {
	done, err := event.Result[change](s.ledger.Do(ctx, c))
	if err != nil {
		return Post{}, err
	}
	post, err := loadPost(ctx, s.db, c.Partition.Number(), done.PostID)
	return done.onto(post), err
}

// A Silence is the entry that stops the author of a post, or lets them go on.
type Silence struct {
	PostID int64 `json:"post_id"`
	// Rejected is how many of their posts had been waiting.
	Rejected int64 `json:"rejected"`
}

// Silence stops a post's author from posting and liking, and rejects all that they have waiting; or it lifts that.
func (s *Service) Silence(ctx context.Context, request ledger.Request, id, post int64, on bool) (Silence, error) {
	done, err := event.Result[Silence](s.ledger.Do(ctx, command(request, id, silenceScript, postArgs{PostID: post, On: on})))
	done.PostID = post
	return done, err
}
