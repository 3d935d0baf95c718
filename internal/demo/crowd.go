package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/captcha"
	"hubbub/internal/client"
)

// MaxCrowd is about what the in-process Redis serves without slowing the pages.
const MaxCrowd = 500

const (
	simulatedPrefix = "simulated-"
	// Only a few have accounts, so that the feed stays readable however large the crowd is.
	maxAuthors = 8
	// So that a demo that is left running does not fill the disk.
	maxPicturedPosts = 200
	// Past this many sales the crowd only holds and gives up, so the rush never sells out.
	maxSales = plateCount / 4
)

// Run keeps the pages moving with a crowd of a size, until the context ends.
func (s *Stage) Run(ctx context.Context, size int) error {
	transport := &http.Transport{MaxIdleConnsPerHost: MaxCrowd}
	defer transport.CloseIdleConnections()
	c := s.newCrowd(transport)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return repeat(ctx, 3*time.Second, c.payOldHolds) })
	if size > 0 {
		c.fillRoom(ctx, group, size)
	}
	authors := min(size, maxAuthors)
	for i := range size {
		group.Go(func() error { return repeat(ctx, 2*time.Second, c.vote) })
		group.Go(func() error { return repeat(ctx, time.Second, c.claim) })
		group.Go(func() error { return repeat(ctx, 40*time.Second, c.takeTicket) })
		if i < authors {
			author := &author{crowd: c, name: fmt.Sprintf("%s%02d", simulatedPrefix, i+1)}
			group.Go(func() error { return repeat(ctx, time.Duration(authors)*3*time.Second, author.act) })
		}
	}
	<-ctx.Done()
	return group.Wait()
}

type crowd struct {
	// The Stage's admin, who has no rate limit, makes the guests. The crowd shares its address with the real
	// visitor, and would otherwise use up that visitor's turns to join and log in.
	Stage
	started time.Time
	sales   atomic.Int64
	posts   atomic.Int64
	remarks remarks
}

func (s *Stage) newCrowd(transport http.RoundTripper) *crowd {
	c := &crowd{Stage: *s, started: time.Now()}
	c.admin.HTTP = &http.Client{Transport: transport}
	return c
}

// repeat acts again and again. Refusals are part of a crowd's day: the admin may pause an event or
// suspend an author, and another person may get a plate first.
func repeat(ctx context.Context, averagePause time.Duration, act func(context.Context) error) error {
	for {
		err := act(ctx)
		if _, refused := errors.AsType[*client.Error](err); err != nil && !refused && ctx.Err() == nil {
			return fmt.Errorf("the simulated crowd cannot go on: %w", err)
		}
		if !pause(ctx, averagePause) {
			return nil
		}
	}
}

func pause(ctx context.Context, average time.Duration) bool {
	select {
	case <-time.After(average/2 + rand.N(average)):
		return true
	case <-ctx.Done():
		return false
	}
}

// vote mostly picks among a category's first few, whose luck comes in waves, so that the leaders change.
func (c *crowd) vote(ctx context.Context) error {
	if rand.IntN(6) == 0 {
		return c.voteFor(ctx, c.LargeContest, nomineeCount+1+int(candidateCount*math.Pow(rand.Float64(), 6)))
	}
	wave := int(time.Since(c.started)/(5*time.Second)) % 3
	place := (wave + int(rand.ExpFloat64()*3)) % nomineesPerCategory
	return c.voteFor(ctx, c.Contest, 1+rand.IntN(len(awardCategories))*nomineesPerCategory+place)
}

func (c *crowd) voteFor(ctx context.Context, contest int64, candidate int) error {
	return postAsGuest(ctx, c.admin, fmt.Sprint("/contests/", contest), "/votes", object{"candidate_id": candidate})
}

// postAsGuest has a new guest send a body to one of a contest's routes, with the proof of work that the contest asks for.
func postAsGuest(ctx context.Context, admin client.Client, contest, route string, body object) error {
	person, err := admin.NewGuest(ctx)
	if err != nil {
		return err
	}
	var offered struct{ Challenge json.RawMessage }
	if err := person.Call(ctx, http.MethodGet, contest+"/captcha", nil, &offered); err != nil {
		return err
	}
	if work := (captcha.Pow{}); json.Unmarshal(offered.Challenge, &work) == nil {
		body["captcha"] = captcha.Solve(work)
	}
	return person.Call(ctx, http.MethodPost, contest+route, body, nil)
}

// claim holds a plate for a moment, and then buys it or gives it up.
func (c *crowd) claim(ctx context.Context) error {
	person, err := c.admin.NewGuest(ctx)
	if err != nil {
		return err
	}
	path := fmt.Sprint("/rushes/", c.Rush)
	var hold bill
	wanted := 1 + int(plateCount*math.Pow(rand.Float64(), 4)) // the first pages are the busiest
	if err := person.Call(ctx, http.MethodPost, path+"/claims", object{"plate": plate(wanted)}, &hold); err != nil {
		return err
	}
	pause(ctx, 2*time.Second)
	if wanted > 30 && rand.IntN(5) == 0 && c.sales.Add(1) <= maxSales {
		if rand.IntN(50) == 0 {
			hold.Amount = "12" // a slip, for the clerk's list of wrong amounts
		}
		if c.pay(ctx, hold) == nil {
			return nil
		}
	}
	return person.Call(ctx, http.MethodDelete, fmt.Sprint(path, "/holds/", hold.Hold), nil, nil)
}
