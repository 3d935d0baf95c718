package server

import (
	"hubbub/internal/account"
	"hubbub/internal/feed"
)

func (f feedAPI) report(c *call, id int64) error {
	var body struct {
		Reason string `json:"reason"`
		Note   string `json:"note"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.noContent(f.feed.Report(c.ctx, id, c.feedPerson(), body.Reason, body.Note))
}

func (f feedAPI) dismissReports(c *call, id int64) error {
	return c.noContent(f.feed.Dismiss(c.ctx, id))
}

func (f feedAPI) listReports(c *call) error {
	offset, limit, err := c.page(20)
	if err != nil {
		return err
	}
	cases, total, err := f.feed.Queue(c.ctx, offset, limit)
	if err != nil {
		return err
	}
	ids := make([]int64, len(cases))
	for i, waiting := range cases {
		ids[i] = waiting.Post.UserID
	}
	authors, err := f.accounts.Users(c.ctx, ids)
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
	return c.ok(object{"cases": listed, "total": total}, err)
}
