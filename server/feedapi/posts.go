package feedapi

import (
	"math"

	"hubbub/internal/feed"
	"hubbub/server/httpx"
)

func personOf(c *httpx.Call) feed.Person {
	return feed.Person{ID: c.Who.User.ID, Name: c.Who.User.Username}
}

func (h handlers) publish(c *httpx.Call) error {
	var body struct {
		Content string `json:"content"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.Created(h.feed.Publish(c.Ctx, c.Request(), personOf(c), body.Content))
}

func (h handlers) showPost(c *httpx.Call, id int64) error { return c.OK(h.feed.Post(c.Ctx, id)) }

func (h handlers) deletePost(c *httpx.Call, id int64) error {
	if c.Who.IsOperator() {
		c.Audit()
	}
	return c.NoContent(h.feed.Delete(c.Ctx, c.Request(), id, c.Who.User.ID, c.Who.IsOperator()))
}

func (h handlers) timeline(c *httpx.Call, timeline feed.Timeline) error {
	before, err := c.QueryInt("before", 0, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	limit, err := c.QueryInt("limit", feed.PageSize, 1, feed.MaxPageSize)
	if err != nil {
		return err
	}
	return c.OK(h.feed.Read(c.Ctx, timeline, min(before, httpx.MaxID), int(limit)))
}
