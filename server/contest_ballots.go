package server

import (
	"cmp"

	"hubbub/internal/contest"
	"hubbub/internal/sheet"
)

// withSelection makes a handler of one that takes the path's {id} and the query's filters.
func withSelection(handle func(c *call, id int64, selection contest.Selection) error) func(*call) error {
	return withID(func(c *call, id int64) error {
		candidate, candidateErr := c.number("candidate_id", 0, 1, maxID)
		from, fromErr := c.moment("from")
		to, toErr := c.moment("to")
		if err := cmp.Or(candidateErr, fromErr, toErr); err != nil {
			return err
		}
		return handle(c, id, contest.Selection{CandidateID: candidate, Address: c.query("address"), Voter: c.query("voter"), From: from, To: to})
	})
}

func (h contestAPI) listBallots(c *call, id int64, selection contest.Selection) error {
	window, err := c.window(100)
	if err != nil {
		return err
	}
	return c.ok(h.service.Ballots(c.ctx, id, selection, window))
}

func (h contestAPI) timeline(c *call, id int64, selection contest.Selection) error {
	ids, err := c.idList()
	if err != nil {
		return err
	}
	return c.ok(h.service.Timeline(c.ctx, id, selection, ids))
}

func (h contestAPI) bursts(c *call, id int64, selection contest.Selection) error {
	return c.ok(h.service.Bursts(c.ctx, id, selection))
}

func (h contestAPI) listVoids(c *call, id int64) error {
	voids, err := h.service.Voids(c.ctx, id)
	return c.ok(object{"voids": voids}, err)
}

func (h contestAPI) void(c *call, id int64) error {
	var body struct {
		contest.Selection
		Reason string `json:"reason"`
	}
	dryRun, err := c.decodeOrPreview(&body)
	switch {
	case err != nil:
		return err
	case dryRun:
		return c.ok(h.service.PreviewVoid(c.ctx, id, body.Selection))
	default:
		return c.created(h.service.Void(c.ctx, id, body.Selection, body.Reason))
	}
}

func (h contestAPI) undoVoid(c *call, id, void int64) error {
	return c.ok(h.service.UndoVoid(c.ctx, id, void))
}

func (h contestAPI) recount(c *call, id int64) error { return c.ok(h.service.Recount(c.ctx, id)) }

func (h contestAPI) exportBallots(c *call, id int64, out sheet.Writer) error {
	return h.service.ExportBallots(c.ctx, id, out)
}

func (h contestAPI) exportResults(c *call, id int64, out sheet.Writer) error {
	return h.service.ExportResults(c.ctx, id, out)
}
