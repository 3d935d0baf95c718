package feedapi

import (
	"hubbub/internal/account"
	"hubbub/internal/feed"
	"hubbub/server/httpx"
)

func (h handlers) report(c *httpx.Call, id int64) error {
	var body struct {
		Reason string `json:"reason"`
		Note   string `json:"note"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.NoContent(h.feed.Report(c.Ctx, c.Request(), id, c.Who.User.ID, body.Reason, body.Note))
}

func (h handlers) dismissReports(c *httpx.Call, id int64) error {
	return c.NoContent(h.feed.Dismiss(c.Ctx, c.Request(), id))
}

func (h handlers) listReports(c *httpx.Call) error {
	page, err := c.QueryPage(20)
	if err != nil {
		return err
	}
	cases, total, err := h.feed.Queue(c.Ctx, page)
	if err != nil {
		return err
	}
	ids := make([]int64, len(cases))
	for i, waiting := range cases {
		ids[i] = waiting.Post.UserID
	}
	authors, err := h.accounts.Users(c.Ctx, ids)
	type listedCase struct {
		feed.Case
		AuthorSuspended bool         `json:"author_suspended"`
		AuthorRole      account.Role `json:"author_role"`
	}
	listed := make([]listedCase, len(cases))
	for i, waiting := range cases {
		author := authors[waiting.Post.UserID]
		listed[i] = listedCase{waiting, author.Suspended, author.Role}
	}
	return c.OK(httpx.Object{"cases": listed, "total": total}, err)
}

func (h handlers) clearPosts(c *httpx.Call, author account.User) error {
	count, err := h.feed.Clear(c.Ctx, c.Request(), author.ID)
	return c.OK(httpx.Object{"deleted": count}, err)
}
