package feedapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/event"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/server/httpx"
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

func viewerOf(who account.Identity) feed.Viewer {
	return feed.Viewer{ID: who.User.ID, Operator: who.IsOperator()}
}

func seesAllOf(c *httpx.Call, user int64) bool { return c.Who.IsOperator() || c.Who.User.ID == user }

func (h handlers) profiles(c *httpx.Call, users []account.User) ([]profile, error) {
	ids := make([]int64, len(users))
	for i, u := range users {
		ids[i] = u.ID
	}
	inFeed, err := h.feed.Profiles(c.Ctx, viewerOf(c.Who), ids)
	profiles := make([]profile, len(users))
	for i, u := range users {
		profiles[i] = profile{ID: u.ID, Username: u.Username, Profile: inFeed[u.ID]}
		if seesAllOf(c, u.ID) {
			profiles[i].Role, profiles[i].Suspended = u.Role, &u.Suspended
		}
	}
	return profiles, err
}

// withProfile is withUser for routes to which a private person does not exist.
func (h handlers) withProfile(handle func(*httpx.Call, profile) error) httpx.Handler {
	return h.withUser(func(c *httpx.Call, u account.User) error {
		profiles, err := h.profiles(c, []account.User{u})
		switch {
		case err != nil:
			return err
		case !profiles[0].Public && !seesAllOf(c, u.ID):
			return account.ErrUserNotFound
		default:
			return handle(c, profiles[0])
		}
	})
}

func (h handlers) findPeople(c *httpx.Call) error {
	page, err := c.QueryPage(peoplePerPage)
	if err != nil {
		return err
	}
	search := account.Search{Name: c.Query("q"), Suspended: new(false), Page: page}
	if !c.Who.IsOperator() {
		search.Among = feed.PublicPeople
	}
	users, total, err := h.accounts.Search(c.Ctx, search)
	if err != nil {
		return err
	}
	profiles, err := h.profiles(c, users)
	return c.OK(httpx.Object{"users": profiles, "total": total}, err)
}

type followList func(ctx context.Context, viewer feed.Viewer, user int64, page event.Page) ([]int64, int, error)

func (h handlers) listFollows(list followList) func(*httpx.Call, profile) error {
	return func(c *httpx.Call, p profile) error {
		page, err := c.QueryPage(peoplePerPage)
		if err != nil {
			return err
		}
		ids, total, err := list(c.Ctx, viewerOf(c.Who), p.ID, page)
		if err != nil {
			return err
		}
		byID, err := h.accounts.Users(c.Ctx, ids)
		if err != nil {
			return err
		}
		var users []account.User
		for _, id := range ids {
			if user, exists := byID[id]; exists { // someone who is being erased keeps their follows for a while
				users = append(users, user)
			}
		}
		profiles, err := h.profiles(c, users)
		return c.OK(httpx.Object{"users": profiles, "total": total}, err)
	}
}

func (h handlers) listBlocked(c *httpx.Call) error {
	page, err := c.QueryPage(peoplePerPage)
	if err != nil {
		return err
	}
	people, total, err := h.feed.Blocked(c.Ctx, c.Who.User.ID, page)
	return c.OK(httpx.Object{"users": people, "total": total}, err)
}

// changeRelation makes the handler of a follow or a block, or of the end of one.
func changeRelation(change func(ctx context.Context, request ledger.Request, user, other int64) error) func(*httpx.Call, account.User) error {
	return func(c *httpx.Call, other account.User) error {
		return c.NoContent(change(c.Ctx, c.Request(), c.Who.User.ID, other.ID))
	}
}
