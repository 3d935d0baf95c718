// Package feedapi has the handlers of posts, likes, pictures, timelines, follows, blocks, notifications and reports.
package feedapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/feed"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

// handlers join what the feed knows of people with what accounts know.
type handlers struct {
	feed     *feed.Service
	accounts *account.Service
}

// New makes the feed's routes and topics. See feed.Options for the push limit.
func New(api *httpx.API, pushLimit int) httpx.Feature {
	h := handlers{feed: feed.New(api.Ledger, feed.Options{PushLimit: pushLimit}, api.Accounts.Usernames), accounts: api.Accounts}
	return httpx.Feature{
		Routes: []httpx.Route{
			httpx.Post("/posts", httpx.User, h.publish),
			httpx.Get("/posts/{id}", httpx.Anyone, httpx.WithID(h.showPost)),
			httpx.Delete("/posts/{id}", httpx.Identified, httpx.WithID(h.deletePost)),
			httpx.Get("/posts/{id}/thread", httpx.Anyone, httpx.WithID(h.showThread)),
			httpx.Put("/posts/{id}/like", httpx.User, changeLike(h.feed.Like)),
			httpx.Delete("/posts/{id}/like", httpx.User, changeLike(h.feed.Unlike)),
			httpx.Get("/likes", httpx.User, h.listLiked),
			httpx.Download(httpx.Post("/pictures", httpx.User, h.upload)),
			httpx.Get("/posts/{id}/pictures/{picture}", httpx.Anyone, httpx.WithID(h.showPicture)),
			httpx.Get("/timelines/public", httpx.Anyone, func(c *httpx.Call) error { return h.timeline(c, feed.Public().For(viewerOf(c.Who))) }),
			httpx.Get("/timelines/home", httpx.User, func(c *httpx.Call) error { return h.timeline(c, feed.Home(c.Who.User.ID)) }),
			httpx.Get("/users/{id}/posts", httpx.Anyone, h.withUser(h.authorTimeline)),

			httpx.Get("/users", httpx.Anyone, h.findPeople),
			httpx.Get("/users/{id}", httpx.Anyone, h.withProfile(func(c *httpx.Call, p profile) error { return c.OK(p, nil) })),
			httpx.Get("/users/{id}/followers", httpx.Anyone, h.withProfile(h.listFollows(h.feed.Followers))),
			httpx.Get("/users/{id}/following", httpx.Anyone, h.withProfile(h.listFollows(h.feed.Following))),
			httpx.Put("/users/{id}/follow", httpx.User, h.withUser(changeRelation(h.feed.Follow))),
			httpx.Delete("/users/{id}/follow", httpx.User, h.withUser(changeRelation(h.feed.Unfollow))),
			httpx.Put("/users/{id}/block", httpx.User, h.withUser(changeRelation(h.feed.Block))),
			httpx.Delete("/users/{id}/block", httpx.User, h.withUser(changeRelation(h.feed.Unblock))),
			httpx.Get("/blocks", httpx.User, h.listBlocked),
			httpx.Get("/notifications", httpx.User, h.listNotifications),
			httpx.Put("/notifications/read", httpx.User, h.markRead),

			httpx.Post("/posts/{id}/reports", httpx.User, httpx.WithID(h.report)),
			httpx.Delete("/posts/{id}/reports", httpx.Operator, httpx.WithID(h.dismissReports)),
			httpx.Get("/reports", httpx.Operator, h.listReports),
			httpx.Slow(httpx.Delete("/users/{id}/posts", httpx.Operator, h.withUser(h.clearPosts))),
		},
		Topics: []httpx.Topic{
			{Pattern: "public", Access: httpx.Anyone, Find: func(ctx context.Context, who account.Identity, _ int64) (realtime.Topic, error) {
				return h.feed.Topic(ctx, feed.Public().For(viewerOf(who)))
			}},
			{Pattern: "home", Access: httpx.User, Find: func(ctx context.Context, who account.Identity, _ int64) (realtime.Topic, error) {
				return h.feed.Topic(ctx, feed.Home(who.User.ID))
			}},
			{Pattern: "post:{id}", Access: httpx.Anyone, Find: func(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
				return h.feed.ThreadTopic(ctx, viewerOf(who), id)
			}},
			{Pattern: "notifications", Access: httpx.User, Find: func(_ context.Context, who account.Identity, _ int64) (realtime.Topic, error) {
				return h.feed.NotificationsTopic(who.User.ID), nil
			}},
			{Pattern: "user:{id}", Access: httpx.Anyone, Find: h.authorTopic},
			{Pattern: "user:{id}/follows", Access: httpx.Anyone, Find: func(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
				return h.feed.FollowsTopic(id), nil
			}},
			{Pattern: "reports", Access: httpx.Operator, Find: func(context.Context, account.Identity, int64) (realtime.Topic, error) {
				return h.feed.QueueTopic(), nil
			}},
		},
		Previews:   []httpx.PagePreview{{Route: "/posts/:id", Find: h.previewPost}},
		Recount:    h.feed.Recount,
		MemberData: new(h.feed.MemberData()),
	}
}

// withUser makes a handler of one that takes the user whom the path names.
func (h handlers) withUser(handle func(*httpx.Call, account.User) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		found, err := h.accounts.Member(c.Ctx, id)
		if err != nil {
			return err
		}
		return handle(c, found)
	})
}

// authorTopic looks the author up with the snapshot, which a crowd of subscribers shares.
func (h handlers) authorTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	found, err := h.feed.Topic(ctx, feed.By(id).For(viewerOf(who)))
	open := found.Open
	found.Open = func(ctx context.Context) (realtime.View, error) {
		if _, err := h.accounts.Member(ctx, id); err != nil {
			return realtime.View{}, err
		}
		return open(ctx)
	}
	return found, err
}
