// Package demo fills an empty site with a readers' award, a large contest, a rush, a lottery and a room, and keeps
// it moving with a simulated crowd. It uses only the public API.
package demo

import (
	"context"
	"fmt"
	"net/http"

	"hubbub/internal/client"
)

// AdminName is the username of the demo's admin.
const AdminName = "admin"

const (
	candidateCount = 1200
	plateCount     = 5000
)

type object = map[string]any

// A Stage is a prepared site.
type Stage struct {
	Contest, LargeContest, Rush, Lottery, Room int64

	admin client.Client
}

// Prepare makes the admin, then the site's look and its events.
func Prepare(ctx context.Context, site client.Client, setupToken, password string) (*Stage, error) {
	var session client.Session
	err := site.Call(ctx, http.MethodPost, "/setup", object{"token": setupToken, "username": AdminName, "password": password}, &session)
	if err != nil {
		return nil, err
	}
	admin := site.As(session.Token)
	stage := &Stage{admin: admin}
	if err := brand(ctx, admin); err != nil {
		return nil, err
	}
	if stage.Contest, err = launchAward(ctx, admin); err != nil {
		return nil, err
	}
	stage.LargeContest, err = admin.Launch(ctx, "contests", object{
		"title": "Every stall in town · 全城小店人气榜", "votes_per_voter": 10, "votes_per_candidate": 3,
		"listed": false, // so that the award leads the front page
	}, candidateSheet())
	if err != nil {
		return nil, err
	}
	stage.Rush, err = admin.Launch(ctx, "rushes", priced(object{
		"title": "Plate release · 号牌抢选", "entry": "guests", "captcha": "none", "hold_seconds": 120,
	}), plateSheet(plateCount, plate))
	if err != nil {
		return nil, err
	}
	if stage.Room, err = admin.Launch(ctx, "rooms", object{"title": "Ask the finalists · 向入围店主提问"}, nil); err != nil {
		return nil, err
	}
	if stage.Lottery, err = launchLottery(ctx, admin); err != nil {
		return nil, err
	}
	return stage, admin.Call(ctx, http.MethodPost, "/posts", object{
		"content": fmt.Sprintf("Welcome to the demo. Everyone whose name begins with %q is simulated; "+
			"sign up in two browsers and watch your own posts arrive.", simulatedPrefix),
	}, nil)
}
