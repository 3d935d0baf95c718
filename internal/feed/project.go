package feed

import (
	"cmp"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/ledger"
	"hubbub/realtime"
)

// The routes of events. Those that end in a colon are followed by a user's or a post's id.
const (
	routePublic  = "public"
	routeAuthor  = "author:"
	routeThread  = "thread:"
	routeFollows = "follows:"
	routeBlocks  = "blocks:"
	routeReports = "reports"
	// Unlike routeFollows, this is told at both ends of a follow, and of a block.
	routeFollowCounts  = "follow-counts:"
	routeNotifications = "notifications:"
)

// A postEvent is what subscribers to a timeline or a thread are sent, besides the totals of likes.
type postEvent struct {
	Type    string          `json:"type"`
	Post    *Post           `json:"post,omitempty"`
	PostID  int64           `json:"post_id,omitempty"`
	Replies map[int64]int64 `json:"replies,omitempty"`
}

// Project implements ledger.Domain.
func (s *Service) Project(entry ledger.Entry) ([]realtime.Event, error) {
	c, err := ledger.Decode[change](entry)
	if err != nil {
		return nil, err
	}
	switch entry.Kind {
	case kindPosted:
		post, err := c.post(event.At(entry.At))
		if err != nil || post.Deleted {
			return nil, err
		}
		return c.announce(postEvent{Type: "post.created", Post: &post}), nil
	case kindDeleted:
		events := c.announce(postEvent{Type: "post.deleted", PostID: c.PostID})
		if c.Reports > 0 {
			events = append(events, realtime.Invalidate(routeReports))
		}
		return append(events, invalidate(routeNotifications, c.UserID)), nil
	case like.KindLiked, like.KindUnliked:
		events, err := like.Events(entry, c.routes(c.UserID)...)
		return append(events, invalidate(routeNotifications, c.UserID)), err
	case kindFollowed, kindUnfollowed:
		return []realtime.Event{
			invalidate(routeFollows, c.UserID), invalidate(routeFollowCounts, c.UserID),
			invalidate(routeFollowCounts, c.Followee), invalidate(routeNotifications, c.Followee),
		}, nil
	case kindBlocked, kindUnblocked:
		var events []realtime.Event
		for _, route := range []string{routeBlocks, routeFollowCounts, routeNotifications} {
			events = append(events, invalidate(route, c.UserID), invalidate(route, c.Blocked))
		}
		return events, nil
	case kindMarkedRead:
		return []realtime.Event{invalidate(routeNotifications, c.UserID)}, nil
	case kindReported, kindDismissed:
		return []realtime.Event{realtime.Invalidate(routeReports)}, nil
	}
	return nil, nil
}

func invalidate(route string, user int64) realtime.Event {
	return realtime.Invalidate(numbered(route, user))
}

// routes are those that show an author's post in the change's conversation.
func (c change) routes(author int64) []string {
	return []string{routePublic, numbered(routeAuthor, author), numbered(routeThread, cmp.Or(c.Thread, c.PostID))}
}

// announce tells of a post's coming or going, and of what that does to the post that it answers.
func (c change) announce(e postEvent) []realtime.Event {
	events := e.on(c.routes(c.UserID))
	if c.ReplyTo == 0 {
		return events
	}
	totals := postEvent{Type: "replies.changed", Replies: map[int64]int64{c.ReplyTo: c.ParentReplies}}.on(c.routes(c.ReplyToUser))
	return append(append(events, totals...), invalidate(routeNotifications, c.ReplyToUser))
}

func (e postEvent) on(routes []string) []realtime.Event {
	data, events := event.Encode(e), make([]realtime.Event, len(routes))
	for i, route := range routes {
		events[i] = realtime.Event{Route: route, Data: data}
	}
	return events
}
