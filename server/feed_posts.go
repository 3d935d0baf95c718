package server

import (
	"math"

	"hubbub/internal/feed"
)

func (c *call) feedPerson() feed.Person {
	return feed.Person{ID: c.who.User.ID, Name: c.who.User.Username}
}

func (f feedAPI) publish(c *call) error {
	var body struct {
		Content string `json:"content"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.created(f.feed.Publish(c.ctx, c.feedPerson(), body.Content))
}

func (f feedAPI) showPost(c *call, id int64) error { return c.ok(f.feed.Post(c.ctx, id)) }

func (f feedAPI) deletePost(c *call, id int64) error {
	if c.who.IsOperator() {
		c.audit()
	}
	return c.noContent(f.feed.Delete(c.ctx, id, c.who.User.ID, c.who.IsOperator()))
}

func (f feedAPI) timeline(c *call, timeline feed.Timeline) error {
	before, err := c.number("before", 0, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	limit, err := c.number("limit", feed.PageSize, 1, feed.MaxPageSize)
	if err != nil {
		return err
	}
	return c.ok(f.feed.Read(c.ctx, timeline, min(before, maxID), int(limit)))
}
