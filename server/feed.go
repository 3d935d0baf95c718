package server

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/feed"
	"hubbub/realtime"
)

// feedAPI translates for the feed, and joins what it knows of people with what accounts know.
type feedAPI struct {
	feed     *feed.Service
	accounts *account.Service
}

func (s *Server) feedFeature() feature {
	f := feedAPI{feed: feed.New(s.ledger, feed.Options{PushLimit: s.config.PushLimit}), accounts: s.accounts}
	return feature{
		routes: []route{
			post("/posts", user, f.publish),
			get("/posts/{id}", anyone, withID(f.showPost)),
			remove("/posts/{id}", identified, withID(f.deletePost)),
			get("/timelines/public", anyone, func(c *call) error { return f.timeline(c, feed.Public()) }),
			get("/timelines/home", user, func(c *call) error { return f.timeline(c, feed.Home(c.who.User.ID)) }),
			get("/users/{id}/posts", anyone, f.withUser(func(c *call, u account.User) error { return f.timeline(c, feed.By(u.ID)) })),

			get("/users", anyone, f.findPeople),
			get("/users/{id}", anyone, f.withProfile(func(c *call, p profile) error { return c.ok(p, nil) })),
			get("/users/{id}/followers", anyone, f.withProfile(f.listFollows(f.feed.Followers))),
			get("/users/{id}/following", anyone, f.withProfile(f.listFollows(f.feed.Following))),
			put("/users/{id}/follow", user, f.withUser(changeFollow(f.feed.Follow))),
			remove("/users/{id}/follow", user, f.withUser(changeFollow(f.feed.Unfollow))),

			post("/posts/{id}/reports", user, withID(f.report)),
			remove("/posts/{id}/reports", operator, withID(f.dismissReports)),
			get("/reports", operator, f.listReports),
			get("/audit", operator, siteAudit),
		},
		topics: []topic{
			{"public", anyone, func(context.Context, account.Identity, int64) (realtime.Topic, error) {
				return f.feed.Topic(feed.Public()), nil
			}},
			{"home", user, func(_ context.Context, who account.Identity, _ int64) (realtime.Topic, error) {
				return f.feed.Topic(feed.Home(who.User.ID)), nil
			}},
			{"user:{id}", anyone, f.authorTopic},
			{"user:{id}/follows", anyone, func(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
				return f.feed.FollowsTopic(id), nil
			}},
			{"reports", operator, func(context.Context, account.Identity, int64) (realtime.Topic, error) {
				return f.feed.QueueTopic(), nil
			}},
		},
		recount: f.feed.Recount,
	}
}

// withUser makes a handler of one that takes the user whom the path names.
func (f feedAPI) withUser(handle func(*call, account.User) error) func(*call) error {
	return withID(func(c *call, id int64) error {
		found, err := f.accounts.User(c.ctx, id)
		if err != nil {
			return err
		}
		return handle(c, found)
	})
}

// authorTopic looks the author up with the snapshot, which a crowd of subscribers shares.
func (f feedAPI) authorTopic(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
	found := f.feed.Topic(feed.By(id))
	open := found.Open
	found.Open = func(ctx context.Context) (realtime.View, error) {
		if _, err := f.accounts.User(ctx, id); err != nil {
			return realtime.View{}, err
		}
		return open(ctx)
	}
	return found, nil
}
