package eventapi

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/server/httpx"
)

// Write makes the handler of a write to an event, which takes the request's body and gives the answer.
func Write[Body, Answer any](write func(ctx context.Context, request ledger.Request, id int64, body Body) (Answer, error)) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		var body Body
		if err := c.Decode(&body); err != nil {
			return err
		}
		return c.OK(write(c.Ctx, c.Request(), id, body))
	})
}

// WritePart is Write for something within an event, whose id the path has under a name.
func WritePart[Body, Answer any](name string, write func(ctx context.Context, request ledger.Request, id, part int64, body Body) (Answer, error)) httpx.Handler {
	return httpx.WithPart(name, func(c *httpx.Call, id, part int64) error {
		var body Body
		if err := c.Decode(&body); err != nil {
			return err
		}
		return c.OK(write(c.Ctx, c.Request(), id, part, body))
	})
}

// Remove makes the handler that removes something within an event.
func Remove(name string, remove func(ctx context.Context, request ledger.Request, id, part int64) error) httpx.Handler {
	return httpx.WithPart(name, func(c *httpx.Call, id, part int64) error { return c.NoContent(remove(c.Ctx, c.Request(), id, part)) })
}

// RemoveWithReason is Remove for the reason that the call gives.
func RemoveWithReason(name string, remove func(ctx context.Context, request ledger.Request, id, part int64, reason string) error) httpx.Handler {
	return httpx.WithPart(name, func(c *httpx.Call, id, part int64) error {
		reason, err := c.Reason()
		if err != nil {
			return err
		}
		return c.NoContent(remove(c.Ctx, c.Request(), id, part, reason))
	})
}

// WithPage is httpx.WithID for a list within an event, which has 50 to a page unless the call says otherwise.
func WithPage(handle func(c *httpx.Call, id int64, page event.Page) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		page, err := c.QueryPage(50)
		if err != nil {
			return err
		}
		return handle(c, id, page)
	})
}
