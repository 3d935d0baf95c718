package server

import (
	"fmt"

	"hubbub/internal/rush"
)

// enter throttles wrong codes by person, so neighbours on one address do not hold each other up.
func (a rushAPI) enter(c *call, id int64) error {
	var body struct {
		Person string `json:"person"`
		Code   string `json:"code"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	err := c.guessFor(fmt.Sprint("roster:", id), rush.RosterKey(body.Person), func() error {
		return a.rushes.Enter(c.ctx, id, rushCaller(c.who), body.Person, body.Code)
	})
	if err != nil {
		return err
	}
	return a.standing(c, id)
}

func (a rushAPI) exit(c *call, id int64) error {
	return c.noContent(a.rushes.Exit(c.ctx, id, rushCaller(c.who)))
}

func (a rushAPI) listRoster(c *call, id int64) error {
	page, err := c.rushPage(50)
	if err != nil {
		return err
	}
	people, total, err := a.rushes.Roster(c.ctx, id, c.query("q"), page)
	return c.ok(object{"people": people, "total": total}, err)
}

func (a rushAPI) importRoster(c *call, id int64) error {
	upload, err := c.rushUpload()
	if err != nil {
		return err
	}
	c.fingerprint(append(c.server.store.Secret("roster"), upload.Data...)) // keyed, since the file holds codes
	return c.ok(a.rushes.ImportRoster(c.ctx, id, upload))
}

func (a rushAPI) clearRoster(c *call, id int64) error {
	return c.noContent(a.rushes.ClearRoster(c.ctx, id))
}
