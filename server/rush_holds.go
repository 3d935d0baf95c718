package server

import "hubbub/internal/rush"

func (c *call) holdFilter() (filter rush.Filter, page rush.Page, err error) {
	filter = rush.Filter{State: rush.HoldState(c.query("state")), Plate: c.query("plate"), Person: c.query("person")}
	if filter.Hold, err = c.number("hold_id", 0, 1, maxID); err == nil {
		page, err = c.rushPage(50)
	}
	return filter, page, err
}

func (a rushAPI) listHolds(c *call, id int64) error {
	filter, page, err := c.holdFilter()
	if err != nil {
		return err
	}
	holds, total, err := a.rushes.Holds(c.ctx, id, filter, page)
	return c.ok(object{"holds": holds, "total": total}, err)
}

func (a rushAPI) history(c *call, id int64) error {
	filter, page, err := c.holdFilter()
	if err != nil {
		return err
	}
	events, total, err := a.rushes.History(c.ctx, id, filter, page)
	return c.ok(object{"events": events, "total": total}, err)
}

func (a rushAPI) activity(c *call, id int64) error { return c.ok(a.rushes.Activity(c.ctx, id)) }

func (a rushAPI) readHold(c *call, id, hold int64) error { return c.ok(a.rushes.Hold(c.ctx, id, hold)) }

func (a rushAPI) cancel(c *call, id, hold int64) error {
	var body rush.Cancellation
	if err := c.decodeOptional(&body); err != nil {
		return err
	}
	return c.ok(a.rushes.Cancel(c.ctx, id, hold, body))
}

func (a rushAPI) extend(c *call, id int64) error {
	var body rush.Extension
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.ok(a.rushes.Extend(c.ctx, id, body))
}

func (a rushAPI) takeCase(c *call, id int64) error {
	taken, err := a.rushes.TakeCase(c.ctx, id)
	if taken == nil {
		return c.noContent(err)
	}
	return c.ok(taken, err)
}

func (a rushAPI) listOwnCases(c *call, id int64) error {
	holds, err := a.rushes.CasesOf(c.ctx, id, c.who.Actor())
	return c.ok(object{"holds": holds}, err)
}

func (a rushAPI) returnCase(c *call, id, hold int64) error {
	return c.noContent(a.rushes.ReturnCase(c.ctx, id, hold))
}

func (a rushAPI) decide(c *call, id int64) error {
	var decision rush.Decision
	if err := c.decode(&decision); err != nil {
		return err
	}
	return c.ok(a.rushes.Decide(c.ctx, id, decision))
}
