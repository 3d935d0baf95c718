// Package outboxapi has the handlers of what leaves the site: the webhook of every kind of event, and mail.
package outboxapi

import (
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/server/httpx"
)

// Webhooks makes the routes of each kind of event that the API has so far, and delivers their messages.
func Webhooks(api *httpx.API) httpx.Feature {
	h := webhookHandlers{outbox.NewWebhooks(api.Ledger)}
	var routes []httpx.Route
	for _, kind := range api.Kinds() {
		path := "/" + kind.Table + "/{id}/webhook"
		routes = append(routes,
			httpx.Get(path, httpx.Operator, withPartition(kind, h.read)),
			httpx.Put(path, httpx.Operator, withPartition(kind, h.set)),
			httpx.Delete(path, httpx.Operator, withPartition(kind, h.remove)),
			httpx.Post(path+"/retry", httpx.Operator, withPartition(kind, h.retry)),
			httpx.Post(path+"/skip", httpx.Operator, withPartition(kind, h.skip)))
	}
	return httpx.Feature{Routes: routes, Run: h.webhooks.Run}
}

func withPartition(kind event.Kind, handle func(*httpx.Call, ledger.Partition) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error { return handle(c, kind.Partition(id)) })
}

type webhookHandlers struct{ webhooks *outbox.Webhooks }

func (h webhookHandlers) read(c *httpx.Call, p ledger.Partition) error {
	return c.OK(h.webhooks.Status(c.Ctx, p))
}

func (h webhookHandlers) set(c *httpx.Call, p ledger.Partition) error {
	var body struct {
		URL       string `json:"url"`
		NewSecret bool   `json:"new_secret"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	c.FingerprintSecret("webhook", fmt.Append(nil, body)) // an address may hold a password
	return c.OK(h.webhooks.Set(c.Ctx, c.Request(), p, body.URL, body.NewSecret))
}

func (h webhookHandlers) remove(c *httpx.Call, p ledger.Partition) error {
	return c.NoContent(h.webhooks.Remove(c.Ctx, c.Request(), p))
}

func (h webhookHandlers) retry(c *httpx.Call, p ledger.Partition) error {
	return c.OK(h.webhooks.Retry(c.Ctx, p))
}

func (h webhookHandlers) skip(c *httpx.Call, p ledger.Partition) error {
	var body struct {
		EventID int64 `json:"event_id"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.webhooks.Skip(c.Ctx, c.Request(), p, body.EventID))
}
