package server

import "hubbub/internal/contest"

func (h contestAPI) listCandidates(c *call, id int64) (err error) {
	if c.values.Has("ids") {
		return h.lookUpCandidates(c, id)
	}
	listing := contest.Listing{Sort: contest.Sort(c.query("sort")), Search: c.query("q")}
	if listing.Window, err = c.window(50); err != nil {
		return err
	}
	if listing.All, err = c.flag("all"); err != nil {
		return err
	}
	return c.tagged(h.service.Candidates(c.ctx, id, c.audience(), listing))
}

func (h contestAPI) lookUpCandidates(c *call, id int64) error {
	ids, err := c.idList()
	if err != nil {
		return err
	}
	found, err := h.service.Lookup(c.ctx, id, c.audience(), ids)
	return c.tagged(contest.Page{Candidates: found, Total: int64(len(found))}, err)
}

func (h contestAPI) showCandidate(c *call, id, candidate int64) error {
	found, err := h.service.Lookup(c.ctx, id, c.audience(), []int64{candidate})
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return contest.ErrUnknownCandidate
	default:
		return c.tagged(found[0], nil)
	}
}

func (h contestAPI) addCandidate(c *call, id int64) error {
	var edit contest.Edit
	if err := c.decode(&edit); err != nil {
		return err
	}
	return c.created(h.service.AddCandidate(c.ctx, id, edit))
}

func (h contestAPI) editCandidate(c *call, id, candidate int64) error {
	var edit contest.Edit
	if err := c.decode(&edit); err != nil {
		return err
	}
	return c.ok(h.service.EditCandidate(c.ctx, id, candidate, edit))
}

func (h contestAPI) removeCandidate(c *call, id, candidate int64) error {
	return c.noContent(h.service.RemoveCandidate(c.ctx, id, candidate))
}

func (h contestAPI) importCandidates(c *call, id int64) error {
	replace, err := c.flag("replace")
	if err != nil {
		return err
	}
	upload, err := c.uploadSheet()
	if err != nil {
		return err
	}
	return c.ok(h.service.Import(c.ctx, id, contest.Import{File: upload.data, Options: upload.options, Replace: replace, DryRun: upload.dryRun}))
}
