package feed

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
)

// Usernames looks up the names of some users. The feed stores only their ids.
type Usernames func(ctx context.Context, ids []int64) (map[int64]string, error)

// A mention is a place for a user's name.
type mention struct {
	id   int64
	name *string
}

func (s *Service) fillNames(ctx context.Context, mentions []mention) error {
	if len(mentions) == 0 {
		return nil
	}
	ids := make([]int64, len(mentions))
	for i, m := range mentions {
		ids[i] = m.id
	}
	names, err := s.usernames(ctx, ids)
	for _, m := range mentions {
		*m.name = names[m.id]
	}
	return err
}

func (a *Actor) mention() mention { return mention{a.ID, &a.Username} }

func (p *Post) mentions() []mention {
	if p.ReplyTo == 0 {
		return []mention{{p.UserID, &p.Username}}
	}
	return []mention{{p.UserID, &p.Username}, {p.ReplyToUserID, &p.ReplyToUsername}}
}

func mentionsIn(posts []Post) (mentions []mention) {
	for i := range posts {
		mentions = append(mentions, posts[i].mentions()...)
	}
	return mentions
}

func (s *Service) nameCases(ctx context.Context, cases []Case) error {
	var mentions []mention
	for i := range cases {
		c := &cases[i]
		mentions = append(mentions, c.Post.mentions()...)
		for j := range c.Reports {
			mentions = append(mentions, mention{c.Reports[j].UserID, &c.Reports[j].Username})
		}
	}
	return s.fillNames(ctx, mentions)
}

// Name implements ledger.Namer: subscribers are sent a new post with the names of its author and of whom it answers.
func (s *Service) Name(ctx context.Context, entries []ledger.Entry) ([]ledger.Entry, error) {
	posted := map[int]*change{}
	var mentions []mention
	for i, entry := range entries {
		if entry.Kind != kindPosted {
			continue
		}
		c, err := ledger.Decode[change](entry)
		if err != nil {
			return nil, err
		}
		posted[i], mentions = &c, append(mentions, mention{c.UserID, &c.Username})
		if c.ReplyTo != 0 {
			mentions = append(mentions, mention{c.ReplyToUser, &c.ReplyToUsername})
		}
	}
	if err := s.fillNames(ctx, mentions); err != nil {
		return nil, err
	}
	named := slices.Clone(entries)
	for i, c := range posted {
		named[i].Data = event.Encode(c)
	}
	return named, nil
}
