package room

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// The routes of events. The last is followed by a person's id.
const (
	routeRoom     = "room"
	routePosts    = "posts"
	routeOperator = "operator"
	routePeople   = "people"
	routePerson   = "person:"
)

// A Board is the snapshot of a room's topic. It has only posts that are shown.
type Board struct {
	Room    Room   `json:"room"`
	Posts   []Post `json:"posts"`
	Top     []Post `json:"top"`
	Current *Post  `json:"current"`
}

// Topic is a room's posts, live. That for operators also has a draft, and says when the queue has changed.
func (s *Service) Topic(id int64, audience event.Audience) realtime.Topic {
	suffix, routes := "", []string{routeRoom, routePosts, like.Route(routePosts)}
	if audience == event.Operators {
		suffix, routes = "/queue", append(routes, routeOperator)
	}
	return s.topic(id, suffix, audience, func(ctx context.Context, tx *store.Tx, r Room) (realtime.View, error) {
		board, err := readBoard(ctx, tx, r)
		return realtime.View{Snapshot: board, Routes: routes, Render: like.Merge}, err
	})
}

func readBoard(ctx context.Context, tx *store.Tx, r Room) (b Board, err error) {
	b.Room = r
	if b.Posts, err = selectPage(ctx, tx, r.ID, Shown, Newest, event.Page{Limit: PageSize}); err != nil {
		return b, err
	}
	if b.Top, err = selectPage(ctx, tx, r.ID, Shown, Top, event.Page{Limit: PageSize}); err != nil || r.Current == 0 {
		return b, err
	}
	current, err := loadPost(ctx, tx, r.ID, r.Current)
	b.Current = &current
	return b, err
}

// MyTopic sends Me as a new snapshot whenever one of the caller's posts changes.
func (s *Service) MyTopic(id int64, caller participant.Caller) realtime.Topic {
	topic := s.topic(id, "/me/"+caller.ID+"/"+caller.Browser, event.Public, func(ctx context.Context, tx *store.Tx, r Room) (realtime.View, error) {
		me, err := readMe(ctx, tx, r, caller)
		view := realtime.View{Snapshot: me, Routes: []string{routePeople}}
		for _, id := range me.ids {
			view.Routes = append(view.Routes, routePerson+id)
		}
		return view, err
	})
	topic.Private = true
	return topic
}

func (s *Service) topic(id int64, suffix string, audience event.Audience, open func(context.Context, *store.Tx, Room) (realtime.View, error)) realtime.Topic {
	return Kind.Topic(s.ledger, id, suffix, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		r, err := loadRoom(ctx, tx, id, audience)
		if err != nil {
			return realtime.View{}, err
		}
		return open(ctx, tx, r)
	})
}

// Name implements ledger.Namer. It gives each entry about a post the author, and the text if that is still
// public, so that no replay shows what has since been rejected or withdrawn.
func (s *Service) Name(ctx context.Context, entries []ledger.Entry) ([]ledger.Entry, error) {
	var room int64
	changes, ids := map[int]change{}, []int64{}
	for i, entry := range entries {
		if changesPost(entry.Kind) || entry.Kind == kindSilenced || entry.Kind == kindLifted {
			c, err := ledger.Decode[change](entry)
			if err != nil {
				return nil, err
			}
			room, changes[i], ids = c.RoomID, c, append(ids, c.PostID)
		}
	}
	if len(ids) == 0 {
		return entries, nil
	}
	posts, authors := map[int64]Post{}, map[int64]arrival{}
	err := s.db.Each(ctx, func(row store.Row) error {
		var post Post
		var by arrival
		err := row.Scan(append(post.targets(), &by.Person, &by.Browser)...)
		posts[post.ID], authors[post.ID] = post, by
		return err
	}, `SELECT `+postColumns+`, author, browser FROM room_posts WHERE room = $1 AND id = ANY($2)`, room, ids)
	named := slices.Clone(entries)
	for i, c := range changes {
		if c.arrival = authors[c.PostID]; c.State == Shown && posts[c.PostID].State == Shown {
			c.Post = new(c.onto(posts[c.PostID]))
		}
		named[i].Data = event.Encode(c)
	}
	return named, err
}

// Project implements ledger.Domain.
func (s *Service) Project(entry ledger.Entry) ([]realtime.Event, error) {
	switch kind := entry.Kind; {
	case kind == like.KindLiked, kind == like.KindUnliked:
		return like.Events(entry, routePosts)
	case changesPost(kind), kind == kindSilenced, kind == kindLifted:
		c, err := ledger.Decode[change](entry)
		return c.events(), err
	case kind == event.KindStateChanged:
		change, err := ledger.Decode[event.Change](entry)
		return []realtime.Event{{Route: routeRoom, Data: change.Event()}}, err
	case kind == participant.KindPassChanged:
		pass, err := ledger.Decode[participant.Pass](entry)
		return []realtime.Event{realtime.Invalidate(routePerson + pass.Caller)}, err
	case kind == kindSettingsChanged, kind == participant.KindAddressRules:
		return []realtime.Event{realtime.Invalidate(routeRoom), realtime.Invalidate(routePeople)}, nil
	case participant.IsEdit(kind):
		return []realtime.Event{realtime.Invalidate(routeOperator), realtime.Invalidate(routePeople)}, nil
	default:
		return nil, nil
	}
}

type postEvent struct {
	Type    string `json:"type"`
	Post    *Post  `json:"post,omitempty"`
	PostID  int64  `json:"post_id"`
	Shown   int64  `json:"shown"`
	Current int64  `json:"current"`
}

type queueChanged struct {
	Type    string `json:"type"`
	Waiting *int64 `json:"waiting,omitempty"`
}

func (c change) events() []realtime.Event {
	queue := queueChanged{Type: "queue.changed"}
	if c.State != "" { // a silence's entry has no counts
		queue.Waiting = &c.Waiting
	}
	events := []realtime.Event{realtime.Invalidate(routePerson + c.Person), {Route: routeOperator, Data: event.Encode(queue)}}
	if c.Browser != "" {
		events = append(events, realtime.Invalidate(routePerson+c.Browser))
	}
	public := postEvent{Post: c.Post, PostID: c.PostID, Shown: c.Shown, Current: c.Current}
	switch {
	case c.Post != nil && c.Was == Shown:
		public.Type = "post.changed"
	case c.Post != nil:
		public.Type = "post.created"
	case c.Was == Shown && c.State != Shown:
		public.Type = "post.deleted"
	default:
		return events
	}
	return append(events, realtime.Event{Route: routePosts, Data: event.Encode(public)})
}
