package contestapi

import (
	"cmp"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/server/httpx"
)

// withSelection makes a handler of one that takes the path's {id} and the query's filters.
func withSelection(handle func(c *httpx.Call, id int64, selection contest.Selection) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		candidate, candidateErr := c.QueryInt("candidate_id", 0, 1, httpx.MaxID)
		from, fromErr := c.QueryTime("from")
		to, toErr := c.QueryTime("to")
		if err := cmp.Or(candidateErr, fromErr, toErr); err != nil {
			return err
		}
		return handle(c, id, contest.Selection{CandidateID: candidate, Address: c.Query("address"), Voter: c.Query("voter"), From: from, To: to})
	})
}

func (h handlers) listBallots(c *httpx.Call, id int64, selection contest.Selection) error {
	page, err := c.QueryPage(100)
	if err != nil {
		return err
	}
	return c.OK(h.contests.Ballots(c.Ctx, id, selection, page))
}

func (h handlers) timeline(c *httpx.Call, id int64, selection contest.Selection) error {
	ids, err := c.QueryIDs()
	if err != nil {
		return err
	}
	return c.OK(h.contests.Timeline(c.Ctx, id, selection, ids))
}

func (h handlers) bursts(c *httpx.Call, id int64, selection contest.Selection) error {
	return c.OK(h.contests.Bursts(c.Ctx, id, selection))
}

func (h handlers) listVoids(c *httpx.Call, id int64) error {
	voids, err := h.contests.Voids(c.Ctx, id)
	return c.OK(httpx.Object{"voids": voids}, err)
}

func (h handlers) void(c *httpx.Call, id int64) error {
	var body struct {
		contest.Selection
		Reason string `json:"reason"`
	}
	dryRun, err := c.DecodeOrPreview(&body)
	switch {
	case err != nil:
		return err
	case dryRun:
		return c.OK(h.contests.PreviewVoid(c.Ctx, id, body.Selection))
	default:
		return c.Created(h.contests.Void(c.Ctx, c.Request(), id, body.Selection, body.Reason))
	}
}

func (h handlers) undoVoid(c *httpx.Call, id, void int64) error {
	return c.OK(h.contests.UndoVoid(c.Ctx, c.Request(), id, void))
}

func (h handlers) recount(c *httpx.Call, id int64) error { return c.OK(h.contests.Recount(c.Ctx, id)) }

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

// findReceipt takes the receipt in the query, which reaches no log of ours.
func (h handlers) findReceipt(c *httpx.Call, id int64) error {
	return c.OK(h.contests.FindReceipt(c.Ctx, id, c.Query("receipt")))
}

func (h handlers) listReceipts(c *httpx.Call, id int64) error {
	count, err := h.contests.PublicCount(c.Ctx, id)
	if err == nil {
		c.SendCSV(fmt.Sprintf("contest-%d-receipts", id), count.Tag, count.CSV)
	}
	return err
}

func (h handlers) publicVoids(c *httpx.Call, id int64) error {
	count, err := h.contests.PublicCount(c.Ctx, id)
	if err != nil {
		return err
	}
	return c.OK(count.PublicVoids, nil)
}
