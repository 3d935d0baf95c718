package rushapi

import (
	"encoding/json"

	"hubbub/internal/event"
	"hubbub/internal/rush"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

func (h handlers) correctionRoutes() []httpx.Route {
	return []httpx.Route{
		httpx.Slow(httpx.Patch("/rushes/{id}/plates/{plate}", httpx.Operator, httpx.WithPart("plate", h.correctPlate))),
		httpx.Slow(httpx.Delete("/rushes/{id}/plates/{plate}", httpx.Operator, eventapi.RemoveWithReason("plate", h.rushes.WithdrawPlate))),
		httpx.Delete("/rushes/{id}/holds/{hold}/deposit", httpx.Operator, httpx.WithPart("hold", h.takeBackDeposit)),
		httpx.Post("/rushes/{id}/deposits/{deposit}/accept", httpx.Operator, h.decideAmount(true)),
		httpx.Post("/rushes/{id}/deposits/{deposit}/refund", httpx.Operator, h.decideAmount(false)),
		httpx.Patch("/rushes/{id}/refunds/{deposit}", httpx.Operator, httpx.WithPart("deposit", h.markRefund)),
		httpx.Get("/rushes/{id}/line", httpx.Operator, eventapi.WithPage(h.listLine)),
		httpx.Delete("/rushes/{id}/line/{wait}", httpx.Operator, eventapi.RemoveWithReason("wait", h.rushes.RemoveWaiter)),
	}
}

func (h handlers) correctPlate(c *httpx.Call, id, plate int64) error {
	resell, err := c.QueryBool("resell")
	if err != nil {
		return err
	}
	var body json.RawMessage
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.rushes.CorrectPlate(c.Ctx, c.Request(), id, plate, func(correction *rush.PlateCorrection) error {
		correction.Resell = resell
		return httpx.DecodeJSON(body, correction)
	}))
}

func (h handlers) takeBackDeposit(c *httpx.Call, id, hold int64) error {
	how := rush.TakeBack{Reference: c.Query("reference"), Reason: c.Query("reason")}
	if err := c.DecodeOptional(&how); err != nil {
		return err
	}
	return c.NoContent(h.rushes.TakeBackDeposit(c.Ctx, c.Request(), id, hold, how))
}

func (h handlers) decideAmount(accept bool) httpx.Handler {
	return httpx.WithPart("deposit", func(c *httpx.Call, id, deposit int64) error {
		reason, err := c.Reason()
		if err != nil {
			return err
		}
		return answerDeposit(c)(h.rushes.DecideAmount(c.Ctx, c.Request(), id, deposit, accept, reason))
	})
}

func (h handlers) markRefund(c *httpx.Call, id, deposit int64) error {
	var body struct {
		Status string `json:"status"`
		Reason string `json:"reason"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return answerDeposit(c)(h.rushes.MarkRefund(c.Ctx, c.Request(), id, deposit, body.Status, body.Reason))
}

func (h handlers) listLine(c *httpx.Call, id int64, page event.Page) error {
	waiters, total, err := h.rushes.Line(c.Ctx, id, c.Query("person"), page)
	return c.OK(httpx.Object{"waiters": waiters, "total": total}, err)
}
