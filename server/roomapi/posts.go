package roomapi

import (
	"hubbub/internal/event"
	"hubbub/internal/feed/room"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

func (h handlers) me(c *httpx.Call, id int64) error {
	return c.OK(h.rooms.Me(c.Ctx, id, eventapi.AudienceOf(c), c.Caller()))
}

func (h handlers) listPosts(c *httpx.Call, id int64, page event.Page) error {
	return c.OK(h.rooms.Posts(c.Ctx, id, eventapi.AudienceOf(c), room.Query{State: room.State(c.Query("state")), Sort: room.Sort(c.Query("sort")), Page: page}))
}

func (h handlers) showPost(c *httpx.Call, id, post int64) error {
	return c.OK(h.rooms.Post(c.Ctx, id, post, eventapi.AudienceOf(c)))
}

func (h handlers) publish(c *httpx.Call, id int64) error {
	var body struct {
		room.Text
		Captcha string `json:"captcha"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	proof, err := c.VerifyCaptcha(room.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	return c.Created(h.rooms.Publish(c.Ctx, c.Request(), id, c.Caller(), body.Text, proof))
}

func (h handlers) withdraw(c *httpx.Call, id, post int64) error {
	return c.NoContent(h.rooms.Withdraw(c.Ctx, c.Request(), id, post, c.Caller()))
}

func (h handlers) like(on bool) httpx.Handler {
	return httpx.WithPart("post", func(c *httpx.Call, id, post int64) error {
		return c.NoContent(h.rooms.Like(c.Ctx, c.Request(), id, post, c.Caller(), on))
	})
}

func (h handlers) decide(state room.State) httpx.Handler {
	return httpx.WithPart("post", func(c *httpx.Call, id, post int64) error {
		var body struct {
			From   room.State `json:"from"`
			Reason string     `json:"reason"`
		}
		if err := c.DecodeOptional(&body); err != nil {
			return err
		}
		return c.OK(h.rooms.Decide(c.Ctx, c.Request(), id, room.Decision{PostID: post, State: state, From: body.From, Reason: body.Reason}))
	})
}

func (h handlers) silence(on bool) httpx.Handler {
	return httpx.WithPart("post", func(c *httpx.Call, id, post int64) error {
		return c.OK(h.rooms.Silence(c.Ctx, c.Request(), id, post, on))
	})
}

func (h handlers) listSilenced(c *httpx.Call, id int64, page event.Page) error {
	return c.OK(h.rooms.Silenced(c.Ctx, id, page))
}
