package server

import (
	"fmt"

	"hubbub/internal/payment"
)

func (a rushAPI) deposit(c *call, id, hold int64) error {
	var body struct {
		Reference string `json:"reference"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.ok(a.rushes.Deposit(c.ctx, id, hold, body.Reference))
}

func (a rushAPI) importDeposits(c *call, id int64) error {
	upload, err := c.rushUpload()
	if err != nil {
		return err
	}
	return c.ok(a.rushes.ImportDeposits(c.ctx, id, upload, payment.Answers{Paid: c.values["paid"], Unpaid: c.values["unpaid"]}))
}

func (a rushAPI) listRefunds(c *call, id int64) error {
	page, err := c.rushPage(50)
	if err != nil {
		return err
	}
	refunds, total, err := a.rushes.Refunds(c.ctx, id, page)
	return c.ok(object{"refunds": refunds, "total": total}, err)
}

func (a rushAPI) readWebhook(c *call, id int64) error { return c.ok(a.rushes.Webhook(c.ctx, id)) }

func (a rushAPI) setWebhook(c *call, id int64) error {
	var body struct {
		URL       string `json:"url"`
		NewSecret bool   `json:"new_secret"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	// The fingerprint is keyed, since an address may hold a password.
	c.fingerprint(fmt.Append(c.server.store.Secret("webhook"), body))
	return c.ok(a.rushes.SetWebhook(c.ctx, id, body.URL, body.NewSecret))
}

func (a rushAPI) removeWebhook(c *call, id int64) error {
	return c.noContent(a.rushes.RemoveWebhook(c.ctx, id))
}

func (a rushAPI) retryWebhook(c *call, id int64) error { return c.ok(a.rushes.RetryWebhook(c.ctx, id)) }

func (a rushAPI) skipEvent(c *call, id int64) error {
	var body struct {
		EventID int64 `json:"event_id"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.ok(a.rushes.SkipEvent(c.ctx, id, body.EventID))
}
