package rushapi

import (
	"fmt"

	"hubbub/internal/payment"
	"hubbub/server/httpx"
)

func (h handlers) deposit(c *httpx.Call, id, hold int64) error {
	var body struct {
		Reference string `json:"reference"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.rushes.Deposit(c.Ctx, c.Request(), id, hold, body.Reference))
}

func (h handlers) importDeposits(c *httpx.Call, id int64) error {
	upload, err := c.UploadSheet()
	if err != nil {
		return err
	}
	return c.OK(h.rushes.ImportDeposits(c.Ctx, c.Request(), id, upload, payment.Answers{Paid: c.Values["paid"], Unpaid: c.Values["unpaid"]}))
}

func (h handlers) listRefunds(c *httpx.Call, id int64) error {
	page, err := c.QueryPage(50)
	if err != nil {
		return err
	}
	refunds, total, err := h.rushes.Refunds(c.Ctx, id, page)
	return c.OK(httpx.Object{"refunds": refunds, "total": total}, err)
}

func (h handlers) readWebhook(c *httpx.Call, id int64) error {
	return c.OK(h.rushes.Webhook(c.Ctx, id))
}

func (h handlers) setWebhook(c *httpx.Call, id int64) error {
	var body struct {
		URL       string `json:"url"`
		NewSecret bool   `json:"new_secret"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	c.FingerprintSecret("webhook", fmt.Append(nil, body)) // an address may hold a password
	return c.OK(h.rushes.SetWebhook(c.Ctx, c.Request(), id, body.URL, body.NewSecret))
}

func (h handlers) removeWebhook(c *httpx.Call, id int64) error {
	return c.NoContent(h.rushes.RemoveWebhook(c.Ctx, c.Request(), id))
}

func (h handlers) retryWebhook(c *httpx.Call, id int64) error {
	return c.OK(h.rushes.RetryWebhook(c.Ctx, id))
}

func (h handlers) skipEvent(c *httpx.Call, id int64) error {
	var body struct {
		EventID int64 `json:"event_id"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.rushes.SkipEvent(c.Ctx, c.Request(), id, body.EventID))
}
