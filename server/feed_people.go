package server

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/feed"
)

const peoplePerPage = 30

// A profile is public. Its fields are named one by one, so that a new one in accounts is not.
type profile struct {
	ID       int64  `json:"id"`
	Username string `json:"username"`
	// Role and Suspended are told to operators, and to the person.
	Role      account.Role `json:"role,omitempty"`
	Suspended *bool        `json:"suspended,omitempty"`
	feed.Profile
}

func (c *call) feedViewer() feed.Viewer {
	return feed.Viewer{ID: c.who.User.ID, Operator: c.who.IsOperator()}
}

func (c *call) seesAllOf(user int64) bool { return c.who.IsOperator() || c.who.User.ID == user }

func (f feedAPI) profiles(c *call, users []account.User) ([]profile, error) {
	ids := make([]int64, len(users))
	for i, u := range users {
		ids[i] = u.ID
	}
	inFeed, err := f.feed.Profiles(c.ctx, c.feedViewer(), ids)
	profiles := make([]profile, len(users))
	for i, u := range users {
		profiles[i] = profile{ID: u.ID, Username: u.Username, Profile: inFeed[u.ID]}
		if c.seesAllOf(u.ID) {
			profiles[i].Role, profiles[i].Suspended = u.Role, &u.Suspended
		}
	}
	return profiles, err
}

// withProfile is withUser for routes to which a private person does not exist.
func (f feedAPI) withProfile(handle func(*call, profile) error) func(*call) error {
	return f.withUser(func(c *call, u account.User) error {
		profiles, err := f.profiles(c, []account.User{u})
		switch {
		case err != nil:
			return err
		case !profiles[0].Public && !c.seesAllOf(u.ID):
			return account.ErrUserNotFound
		default:
			return handle(c, profiles[0])
		}
	})
}

func (f feedAPI) findPeople(c *call) error {
	offset, limit, err := c.page(peoplePerPage)
	if err != nil {
		return err
	}
	search := account.Search{Name: c.query("q"), Suspended: new(false), Offset: offset, Limit: limit}
	if !c.who.IsOperator() {
		search.Among = feed.PublicPeople
	}
	users, total, err := f.accounts.Search(c.ctx, search)
	if err != nil {
		return err
	}
	profiles, err := f.profiles(c, users)
	return c.ok(object{"users": profiles, "total": total}, err)
}

type followList func(ctx context.Context, viewer feed.Viewer, user int64, offset, limit int) ([]int64, int64, error)

func (f feedAPI) listFollows(list followList) func(*call, profile) error {
	return func(c *call, p profile) error {
		offset, limit, err := c.page(peoplePerPage)
		if err != nil {
			return err
		}
		ids, total, err := list(c.ctx, c.feedViewer(), p.ID, offset, limit)
		if err != nil {
			return err
		}
		byID, err := f.accounts.Users(c.ctx, ids)
		if err != nil {
			return err
		}
		users := make([]account.User, len(ids))
		for i, id := range ids {
			users[i] = byID[id]
		}
		profiles, err := f.profiles(c, users)
		return c.ok(object{"users": profiles, "total": total}, err)
	}
}

func changeFollow(change func(ctx context.Context, reader, author int64) error) func(*call, account.User) error {
	return func(c *call, author account.User) error {
		return c.noContent(change(c.ctx, c.who.User.ID, author.ID))
	}
}
