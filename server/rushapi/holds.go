package rushapi

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/rush"
	"hubbub/server/httpx"
)

// filtered makes the handler of a list that is filtered by hold, and answered under a name.
func filtered[Item any](name string, list func(context.Context, int64, rush.Filter, event.Page) ([]Item, int, error)) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) (err error) {
		filter := rush.Filter{State: rush.HoldState(c.Query("state")), Plate: c.Query("plate"), Person: c.Query("person")}
		if filter.Hold, err = c.QueryInt("hold_id", 0, 1, httpx.MaxID); err != nil {
			return err
		}
		page, err := c.QueryPage(50)
		if err != nil {
			return err
		}
		items, total, err := list(c.Ctx, id, filter, page)
		return c.OK(httpx.Object{name: items, "total": total}, err)
	})
}

func (h handlers) activity(c *httpx.Call, id int64) error { return c.OK(h.rushes.Activity(c.Ctx, id)) }

func (h handlers) readHold(c *httpx.Call, id, hold int64) error {
	found, err := h.rushes.Hold(c.Ctx, id, hold)
	hidePayer(c, &found.Person, &found.Name, &found.Reason)
	return c.OK(found, err)
}

func (h handlers) cancel(c *httpx.Call, id, hold int64) error {
	var body rush.Cancellation
	if err := c.DecodeOptional(&body); err != nil {
		return err
	}
	return c.OK(h.rushes.Cancel(c.Ctx, c.Request(), id, hold, body))
}

func (h handlers) takeCase(c *httpx.Call, id int64) error {
	taken, err := h.rushes.TakeCase(c.Ctx, c.Request(), id)
	if taken == nil {
		return c.NoContent(err)
	}
	return c.OK(taken, err)
}

func (h handlers) listOwnCases(c *httpx.Call, id int64) error {
	holds, err := h.rushes.CasesOf(c.Ctx, id, c.Who.Actor())
	return c.OK(httpx.Object{"holds": holds}, err)
}

func (h handlers) listOutages(c *httpx.Call, id int64, page event.Page) error {
	outages, total, err := h.rushes.Outages(c.Ctx, id, page)
	return c.OK(httpx.Object{"outages": outages, "total": total}, err)
}
