package server

import (
	"cmp"
	"strconv"

	"hubbub/internal/contest"
	"hubbub/internal/fault"
	"hubbub/internal/schedule"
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

// moment reads a time that is none when absent.
func (c *call) moment(name string) (at schedule.Time, _ error) {
	if text := c.query(name); text != "" && at.UnmarshalJSON([]byte(strconv.Quote(text))) != nil {
		return 0, fault.InvalidField(name, "must be a time such as 2030-05-01T02:00:00Z, with any + written as %%2B")
	}
	return at, nil
}

func (h contests) listBallots(c *call, id int64, selection contest.Selection) error {
	window, err := c.window(100)
	if err != nil {
		return err
	}
	return c.ok(h.service.Ballots(c.ctx, id, selection, window))
}

func (h contests) timeline(c *call, id int64, selection contest.Selection) error {
	ids, err := c.idList()
	if err != nil {
		return err
	}
	return c.ok(h.service.Timeline(c.ctx, id, selection, ids))
}

func (h contests) bursts(c *call, id int64, selection contest.Selection) error {
	return c.ok(h.service.Bursts(c.ctx, id, selection))
}

func (h contests) listVoids(c *call, id int64) error {
	voids, err := h.service.Voids(c.ctx, id)
	return c.ok(object{"voids": voids}, err)
}

func (h contests) void(c *call, id int64) error {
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

func (h contests) undoVoid(c *call, id int64) error {
	void, err := c.pathID("void")
	if err != nil {
		return err
	}
	return c.ok(h.service.UndoVoid(c.ctx, id, void))
}

func (h contests) recount(c *call, id int64) error { return c.ok(h.service.Recount(c.ctx, id)) }

func (h contests) exportBallots(c *call, id int64, out sheet.Writer) error {
	return h.service.ExportBallots(c.ctx, id, out)
}

func (h contests) exportResults(c *call, id int64, out sheet.Writer) error {
	return h.service.ExportResults(c.ctx, id, out)
}
