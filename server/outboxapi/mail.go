package outboxapi

import (
	"net/http"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/server/httpx"
)

type mailHandlers struct {
	api    *httpx.API
	mailer *outbox.Mailer
	codes  *outbox.RosterCodes
}

// Mail makes the routes by which operators watch over mail and mail a roster, and sends it.
func Mail(api *httpx.API, mailer *outbox.Mailer) httpx.Feature {
	h := mailHandlers{api, mailer, outbox.NewRosterCodes(api.Ledger, mailer, api.Kinds())}
	routes := []httpx.Route{
		httpx.Get("/mail", httpx.Operator, h.withEvent(h.status)),
		httpx.Post("/mail/retry", httpx.Operator, h.withEvent(h.retry)),
		httpx.Delete("/mail/unsent", httpx.Operator, h.withEvent(h.dismiss)),
		httpx.Post("/mail/test", httpx.Operator, h.test),
	}
	for _, kind := range api.Kinds() {
		routes = append(routes, httpx.Slow(httpx.Post("/"+kind.Table+"/{id}/roster/mail", httpx.Operator, withPartition(kind, h.mailCodes))))
	}
	return httpx.Feature{Routes: routes, Run: mailer.Run}
}

func (h mailHandlers) mailCodes(c *httpx.Call, p ledger.Partition) error {
	var mailing outbox.Mailing
	if err := c.Decode(&mailing); err != nil {
		return err
	}
	mailed, err := h.codes.Send(c.Ctx, c.Request(), p, mailing)
	return c.Reply(http.StatusAccepted, mailed, err)
}

// withEvent reads the parameter event, which is empty for all.
func (h mailHandlers) withEvent(handle func(*httpx.Call, ledger.Partition) error) httpx.Handler {
	return func(c *httpx.Call) error {
		p := ledger.Partition(c.Query("event"))
		for _, kind := range h.api.Kinds() {
			if p == "" || kind.Partition(p.Number()) == p {
				return handle(c, p)
			}
		}
		return fault.InvalidField("event", "must be such as rush:3 or contest:1")
	}
}

func (h mailHandlers) status(c *httpx.Call, p ledger.Partition) error {
	page, err := c.QueryPage(50)
	if err != nil {
		return err
	}
	return c.OK(h.mailer.Status(c.Ctx, p, page))
}

func (h mailHandlers) retry(c *httpx.Call, p ledger.Partition) error {
	count, err := h.mailer.Retry(c.Ctx, p)
	return c.OK(httpx.Object{"queued": count}, err)
}

func (h mailHandlers) dismiss(c *httpx.Call, p ledger.Partition) error {
	return c.NoContent(h.mailer.Dismiss(c.Ctx, p))
}

// test answers 200 for a failure too, since finding one is what it is for.
func (h mailHandlers) test(c *httpx.Call) error {
	var body struct {
		Email    string `json:"email"`
		Language string `json:"language"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	to, err := httpx.ParseEmail(body.Email)
	if err != nil {
		return err
	}
	failure, err := h.mailer.Test(c.Ctx, to, c.Language(body.Language))
	if failure == nil {
		return c.OK(httpx.Object{"sent": true}, err)
	}
	return c.OK(httpx.Object{"sent": false, "cause": failure.Cause, "error": failure.Text}, err)
}
