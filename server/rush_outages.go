package server

func (a rushAPI) listOutages(c *call, id int64) error {
	page, err := c.rushPage(50)
	if err != nil {
		return err
	}
	outages, total, err := a.rushes.Outages(c.ctx, id, page)
	return c.ok(object{"outages": outages, "total": total}, err)
}
