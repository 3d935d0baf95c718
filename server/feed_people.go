package server

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/feed"
)

const peoplePerPage = 30

// A profile is public. Its fields are named one by one, so that a new one in accounts is not.
type profile struct {
	ID        int64        `json:"id"`
	Username  string       `json:"username"`
	Role      account.Role `json:"role"`
	Suspended bool         `json:"suspended"`
	feed.Profile
}

func (f feedAPI) profiles(c *call, users []account.User) ([]profile, error) {
	ids := make([]int64, len(users))
	for i, u := range users {
		ids[i] = u.ID
	}
	inFeed, err := f.feed.Profiles(c.ctx, c.who.User.ID, ids)
	profiles := make([]profile, len(users))
	for i, u := range users {
		profiles[i] = profile{ID: u.ID, Username: u.Username, Role: u.Role, Suspended: u.Suspended, Profile: inFeed[u.ID]}
	}
	return profiles, err
}

func (f feedAPI) showProfile(c *call, u account.User) error {
	profiles, err := f.profiles(c, []account.User{u})
	return c.ok(profiles[0], err)
}

func (f feedAPI) findPeople(c *call) error {
	offset, limit, err := c.page(peoplePerPage)
	if err != nil {
		return err
	}
	users, total, err := f.accounts.Search(c.ctx, account.Search{Name: c.query("q"), Suspended: new(false), Offset: offset, Limit: limit})
	if err != nil {
		return err
	}
	profiles, err := f.profiles(c, users)
	return c.ok(object{"users": profiles, "total": total}, err)
}

func (f feedAPI) listFollows(list func(ctx context.Context, user int64, offset, limit int) ([]int64, int64, error)) func(*call, account.User) error {
	return func(c *call, u account.User) error {
		offset, limit, err := c.page(peoplePerPage)
		if err != nil {
			return err
		}
		ids, total, err := list(c.ctx, u.ID, offset, limit)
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
