package rushapi

import (
	"hubbub/internal/label"
	"hubbub/internal/rush"
	"hubbub/server/httpx"
)

func (h handlers) listPlates(c *httpx.Call, id int64) (err error) {
	query := rush.PlateQuery{
		Search: label.Search{Contains: c.Query("q"), Ends: c.Query("ends"), Without: c.Query("without")},
		Tier:   c.Query("tier"), State: c.Query("state"),
	}
	if query.Page, err = c.QueryPage(10); err != nil {
		return err
	}
	if query.Spread, err = c.QueryBool("spread"); err != nil {
		return err
	}
	return c.OK(h.rushes.Plates(c.Ctx, id, query))
}

func (h handlers) importPlates(c *httpx.Call, id int64) error {
	releaseAt, err := c.QueryTime("release_at")
	if err != nil {
		return err
	}
	upload, err := c.UploadSheet()
	if err != nil {
		return err
	}
	resell, err := c.QueryBool("resell")
	if err != nil {
		return err
	}
	decimal, err := readDecimalMark(c)
	if err != nil {
		return err
	}
	return c.OK(h.rushes.ImportPlates(c.Ctx, c.Request(), id, upload, rush.PlateOptions{ReleaseAt: releaseAt, Resell: resell, Decimal: decimal}))
}

func (h handlers) clearPlates(c *httpx.Call, id int64) error {
	return c.NoContent(h.rushes.ClearPlates(c.Ctx, c.Request(), id))
}

func (h handlers) listBatches(c *httpx.Call, id int64) error {
	batches, err := h.rushes.Batches(c.Ctx, id)
	return c.OK(httpx.Object{"batches": batches}, err)
}
