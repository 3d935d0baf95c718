package contestapi

import (
	"hubbub/internal/contest"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

func (h handlers) listCandidates(c *httpx.Call, id int64) (err error) {
	if c.Values.Has("ids") {
		return h.lookUpCandidates(c, id)
	}
	query := contest.GalleryQuery{Sort: contest.Sort(c.Query("sort")), Search: c.Query("q"), Category: c.Query("category")}
	if c.Query("category_id") != "" {
		category, err := c.QueryInt("category_id", 0, 0, httpx.MaxID)
		if err != nil {
			return err
		}
		query.CategoryID = &category
	}
	if query.Page, err = c.QueryPage(50); err != nil {
		return err
	}
	if query.All, err = c.QueryBool("all"); err != nil {
		return err
	}
	return c.OKWithETag(h.contests.Candidates(c.Ctx, id, eventapi.AudienceOf(c), query))
}

func (h handlers) lookUpCandidates(c *httpx.Call, id int64) error {
	ids, err := c.QueryIDs()
	if err != nil {
		return err
	}
	found, err := h.contests.Lookup(c.Ctx, id, eventapi.AudienceOf(c), ids)
	return c.OKWithETag(contest.CandidatePage{Candidates: found, Total: int64(len(found))}, err)
}

func (h handlers) showCandidate(c *httpx.Call, id, candidate int64) error {
	found, err := h.contests.Lookup(c.Ctx, id, eventapi.AudienceOf(c), []int64{candidate})
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return contest.ErrUnknownCandidate
	default:
		return c.OKWithETag(found[0], nil)
	}
}

func (h handlers) addCandidate(c *httpx.Call, id int64) error {
	var edit contest.CandidateEdit
	if err := c.Decode(&edit); err != nil {
		return err
	}
	return c.Created(h.contests.AddCandidate(c.Ctx, c.Request(), id, edit))
}

func (h handlers) renameCategory(c *httpx.Call, id, category int64) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.contests.RenameCategory(c.Ctx, c.Request(), id, category, body.Name))
}

func (h handlers) importCandidates(c *httpx.Call, id int64) error {
	replace, err := c.QueryBool("replace")
	if err != nil {
		return err
	}
	upload, err := c.UploadSheet()
	if err != nil {
		return err
	}
	return c.OK(h.contests.Import(c.Ctx, c.Request(), id, upload, replace))
}
