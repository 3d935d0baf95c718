package feed

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"hubbub/internal/feed/like"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// A postsReader reads a topic of posts, without those of some authors. Its View's routes are those of the posts.
type postsReader func(ctx context.Context, tx *store.Tx, hidden []int64) (realtime.View, error)

// Topic is a timeline, live. The caller guards a home timeline with its reader's session.
func (s *Service) Topic(ctx context.Context, t Timeline) (realtime.Topic, error) {
	key := t.kind
	if t.kind != timelinePublic {
		key = numbered(t.kind+":", t.user)
	}
	return s.postsTopic(ctx, key, t.viewer, func(ctx context.Context, tx *store.Tx, hidden []int64) (realtime.View, error) {
		authors, err := t.authors(ctx, tx)
		if err != nil {
			return realtime.View{}, err
		}
		posts, err := selectPage(ctx, tx, authors, hidden, beforeAll, PageSize)
		view := realtime.View{Snapshot: &Page{posts}}
		for _, author := range authors {
			view.Routes = append(view.Routes, numbered(routeAuthor, author))
		}
		switch t.kind {
		case timelinePublic:
			view.Routes = []string{routePublic}
		case timelineHome:
			view.Routes = append(view.Routes, numbered(routeFollows, t.user))
		}
		return view, err
	})
}

// ThreadTopic sends a post's Thread, and then the events of its whole conversation.
func (s *Service) ThreadTopic(ctx context.Context, viewer Viewer, id int64) (realtime.Topic, error) {
	return s.postsTopic(ctx, numbered("post:", id), viewer, func(ctx context.Context, tx *store.Tx, hidden []int64) (realtime.View, error) {
		thread, err := selectThread(ctx, tx, id, 0, hidden)
		return realtime.View{Snapshot: &thread, Routes: []string{numbered(routeThread, thread.Post.conversation())}}, err
	})
}

// postsTopic lets all viewers share one snapshot and one frame, but for those on either side of a block.
func (s *Service) postsTopic(ctx context.Context, key string, viewer Viewer, read postsReader) (realtime.Topic, error) {
	shared := s.topicFor(key, Viewer{}, read)
	if viewer.ID == 0 {
		return shared, nil
	}
	switch hides, err := viewer.hidesAnyone(ctx, s.db); {
	case err != nil:
		return realtime.Topic{}, err
	case hides:
		return s.topicFor(fmt.Sprintf("%s/for:%d:%t", key, viewer.ID, viewer.Operator), viewer, read), nil
	}
	shared.Guard = &realtime.Guard{
		Partition: string(Partition), Route: numbered(routeBlocks, viewer.ID), Outdates: true,
		Check: func(ctx context.Context) error {
			hides, err := viewer.hidesAnyone(ctx, s.db)
			if hides {
				return realtime.ErrOutdated
			}
			return err
		},
	}
	return shared, nil
}

func (s *Service) topicFor(key string, viewer Viewer, read postsReader) realtime.Topic {
	return s.topic(key, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		hidden, err := viewer.hidden(ctx, tx)
		if err != nil {
			return realtime.View{}, err
		}
		view, err := read(ctx, tx, hidden)
		for _, route := range view.Routes {
			view.Routes = append(view.Routes, like.Route(route))
		}
		view.Render = like.Merge
		if viewer.ID != 0 {
			view.Routes, view.Render = append(view.Routes, numbered(routeBlocks, viewer.ID)), renderWithout(hidden)
		}
		return view, err
	})
}

// renderWithout drops the new posts of some authors.
func renderWithout(hidden []int64) realtime.Renderer {
	return func(events []realtime.Event) ([]any, error) {
		shown := make([]realtime.Event, 0, len(events))
		for _, e := range events {
			var told postEvent
			if bytes.Contains(e.Data, []byte(`"post.created"`)) { // which spares a crowd's likes the decoding
				if err := json.Unmarshal(e.Data, &told); err != nil {
					return nil, err
				}
			}
			if told.Post == nil || !slices.Contains(hidden, told.Post.UserID) {
				shown = append(shown, e)
			}
		}
		return like.Merge(shown)
	}
}

// QueueTopic sends the length of the moderators' queue, as a new snapshot, whenever the queue changes.
func (s *Service) QueueTopic() realtime.Topic {
	return s.topic(routeReports, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		total, err := countCases(ctx, tx)
		return realtime.View{Snapshot: map[string]int{"total": total}, Routes: []string{routeReports}}, err
	})
}

// NotificationsTopic sends how many of a user's notifications are unread, as a new snapshot, whenever they may have changed.
func (s *Service) NotificationsTopic(user int64) realtime.Topic {
	route := numbered(routeNotifications, user)
	return s.topic(route, func(ctx context.Context, tx *store.Tx) (realtime.View, error) {
		unread, err := countUnread(ctx, tx, user)
		return realtime.View{Snapshot: map[string]int{"unread": unread}, Routes: []string{route}}, err
	})
}

// FollowsTopic sends an empty snapshot whenever a user's followers, or those they follow, may have changed.
func (s *Service) FollowsTopic(user int64) realtime.Topic {
	route := numbered(routeFollowCounts, user)
	return s.topic(route, func(context.Context, *store.Tx) (realtime.View, error) {
		return realtime.View{Snapshot: struct{}{}, Routes: []string{route}}, nil
	})
}

func (s *Service) topic(key string, read func(context.Context, *store.Tx) (realtime.View, error)) realtime.Topic {
	return realtime.Topic{Partition: string(Partition), Key: key, Open: func(ctx context.Context) (realtime.View, error) {
		view, err := s.ledger.View(ctx, Partition, func(tx *store.Tx) (realtime.View, error) { return read(ctx, tx) })
		// Outside the transaction, since names may take a connection of their own.
		if posts, hasNames := view.Snapshot.(interface{ mentions() []mention }); hasNames && err == nil {
			err = s.fillNames(ctx, posts.mentions())
		}
		return view, err
	}}
}
