package demo

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"time"
)

// bankDelay leaves a visitor time to read how they would pay.
const bankDelay = 20 * time.Second

// priced adds the settings that both rushes have.
func priced(settings object) object {
	maps.Copy(settings, object{
		"price": "120", "currency": "CNY", "premium_pattern": premiumPattern,
		"payment_instructions": "Pay nothing: this is a demo, and a simulated bank pays for you in about 20 seconds.\n这是演示，无需付款：模拟银行会在约 20 秒后替你缴费。",
	})
	return settings
}

// A bill is what a hold asks to be paid.
type bill struct {
	Hold      int64     `json:"hold_id"`
	Code      string    `json:"payment_code"`
	Amount    string    `json:"amount"`
	CreatedAt time.Time `json:"created_at"`
}

// pay reports a deposit, as a payment system would.
func (c *crowd) pay(ctx context.Context, b bill) error {
	deposit := object{"payment_code": b.Code, "amount": b.Amount, "reference": "DEMO-" + rand.Text()[:10]}
	return c.admin.Call(ctx, http.MethodPost, "/deposits", deposit, nil)
}

// payOldHolds pays for real visitors and for the lottery's winners. The crowd's own claims do not last that long.
func (c *crowd) payOldHolds(ctx context.Context) error {
	for _, rush := range []int64{c.Rush, c.Lottery} {
		var running struct{ Holds []bill }
		if err := c.admin.Call(ctx, http.MethodGet, fmt.Sprint("/rushes/", rush, "/holds?state=held&per_page=100"), nil, &running); err != nil {
			return err
		}
		for _, b := range running.Holds {
			if time.Since(b.CreatedAt) < bankDelay {
				continue
			}
			if err := c.pay(ctx, b); err != nil {
				return err
			}
		}
	}
	return nil
}
