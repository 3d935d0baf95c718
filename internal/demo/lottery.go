package demo

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"hubbub/internal/client"
)

// DrawAfter leaves a visitor time to take a ticket, and is soon enough to wait for.
const DrawAfter = 3 * time.Minute

const lotteryPlates = 60

func lotteryPlate(id int) string { return fmt.Sprintf("沪B·%05d", id*1111%100_000) }

// launchLottery names no beacon, so that the draw needs nobody at the console.
func launchLottery(ctx context.Context, admin client.Client) (int64, error) {
	return admin.Launch(ctx, "rushes", priced(object{
		"title": "Plate lottery · 号牌摇号", "start": "lottery", "opens_at": time.Now().Add(DrawAfter).Truncate(time.Second),
		"entry": "guests", "captcha": "none",
	}), plateSheet(lotteryPlates, lotteryPlate))
}

// takeTicket ranks a few plates, mostly from the top of the list.
func (c *crowd) takeTicket(ctx context.Context) error {
	if time.Since(c.started) > DrawAfter {
		return nil
	}
	person, err := c.admin.NewGuest(ctx)
	if err != nil {
		return err
	}
	choices := []string{}
	for range rand.IntN(5) {
		if plate := lotteryPlate(1 + int(lotteryPlates*math.Pow(rand.Float64(), 2))); !slices.Contains(choices, plate) {
			choices = append(choices, plate)
		}
	}
	return person.Call(ctx, http.MethodPost, fmt.Sprint("/rushes/", c.Lottery, "/tickets"), object{"choices": choices}, nil)
}
