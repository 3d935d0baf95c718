package server

import (
	"hubbub/internal/rush"
	"hubbub/internal/rush/label"
)

func (a rushAPI) listPlates(c *call, id int64) (err error) {
	query := rush.PlateQuery{
		Search: label.Search{Contains: c.query("q"), Ends: c.query("ends"), Without: c.query("without")},
		Tier:   c.query("tier"), State: c.query("state"),
	}
	if query.Page, err = c.rushPage(10); err != nil {
		return err
	}
	if query.Spread, err = c.flag("spread"); err != nil {
		return err
	}
	return c.ok(a.rushes.Plates(c.ctx, id, query))
}

func (c *call) rushUpload() (rush.Upload, error) {
	upload, err := c.uploadSheet()
	return rush.Upload{Data: upload.data, Options: upload.options, DryRun: upload.dryRun}, err
}

func (a rushAPI) importPlates(c *call, id int64) error {
	releaseAt, err := c.moment("release_at")
	if err != nil {
		return err
	}
	upload, err := c.rushUpload()
	if err != nil {
		return err
	}
	if upload.Resell, err = c.flag("resell"); err != nil {
		return err
	}
	return c.ok(a.rushes.ImportPlates(c.ctx, id, upload, releaseAt))
}

func (a rushAPI) clearPlates(c *call, id int64) error {
	return c.noContent(a.rushes.ClearPlates(c.ctx, id))
}

func (a rushAPI) listBatches(c *call, id int64) error {
	batches, err := a.rushes.Batches(c.ctx, id)
	return c.ok(object{"batches": batches}, err)
}

func (a rushAPI) withdrawBatch(c *call, id, batch int64) error {
	return c.noContent(a.rushes.WithdrawBatch(c.ctx, id, batch))
}
