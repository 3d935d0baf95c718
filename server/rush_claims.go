package server

import (
	"net/http"

	"hubbub/internal/account"
	"hubbub/internal/rush"
)

func rushCaller(who account.Identity) rush.Caller {
	return rush.Caller{ID: who.Person(), Name: who.User.Username, Guest: !who.IsUser(), Account: who.Account(), Browser: who.Browser()}
}

func (a rushAPI) claim(c *call, id int64) error {
	var body struct {
		Plate   string `json:"plate"`
		Captcha string `json:"captcha"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	proof, err := c.proof(rush.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	return c.created(a.rushes.Claim(c.ctx, id, rushCaller(c.who), body.Plate, proof))
}

func (a rushAPI) draw(c *call, id int64) error {
	var body struct {
		Captcha string `json:"captcha"`
	}
	if err := c.decodeOptional(&body); err != nil {
		return err
	}
	proof, err := c.proof(rush.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	hold, position, err := a.rushes.Draw(c.ctx, id, rushCaller(c.who), proof)
	if hold == nil {
		return c.reply(http.StatusAccepted, object{"position": position}, err)
	}
	return c.created(hold, err)
}

func (a rushAPI) leave(c *call, id int64) error {
	return c.noContent(a.rushes.Leave(c.ctx, id, rushCaller(c.who)))
}

func (a rushAPI) standing(c *call, id int64) error {
	return c.ok(a.rushes.Standing(c.ctx, id, rushCaller(c.who)))
}

func (a rushAPI) confirm(c *call, id, hold int64) error {
	return c.ok(a.rushes.Confirm(c.ctx, id, hold, rushCaller(c.who)))
}

func (a rushAPI) release(c *call, id, hold int64) error {
	if c.who.IsOperator() {
		c.audit()
	}
	return c.noContent(a.rushes.Release(c.ctx, id, hold, rushCaller(c.who), c.who.IsOperator()))
}
