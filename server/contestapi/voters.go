package contestapi

import (
	"cmp"

	"hubbub/server/httpx"
)

func (h handlers) listVoters(c *httpx.Call, id int64) error {
	page, pageErr := c.QueryPage(100)
	voted, votedErr := c.QueryBool("voted")
	if err := cmp.Or(pageErr, votedErr); err != nil {
		return err
	}
	if c.Query("voted") == "" {
		return c.OK(h.contests.Voters(c.Ctx, id, nil, page))
	}
	return c.OK(h.contests.Voters(c.Ctx, id, &voted, page))
}
