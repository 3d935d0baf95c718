package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"

	"hubbub/internal/client"
)

// A Contest is one that a rehearsal opened.
type Contest struct {
	ID int64
	// Candidates are the ids of those that votes go to.
	Candidates []int64

	site Site
}

// OpenContest opens a contest for guests, who have a vote each.
func (s Site) OpenContest(ctx context.Context, candidates int) (Contest, error) {
	id, err := s.Admin.Launch(ctx, "contests",
		map[string]any{"title": "Rehearsal", "captcha": "none"},
		numberedSheet("name", candidates, func(row int) string { return "Entry " + strconv.Itoa(row) }))
	contest := Contest{ID: id, site: s}
	for page := 1; err == nil && page <= (candidates+999)/1000; page++ {
		var listed struct{ Candidates []struct{ ID int64 } }
		err = s.get(ctx, &listed, "/contests/%d/candidates?per_page=1000&page=%d", id, page)
		for _, candidate := range listed.Candidates {
			contest.Candidates = append(contest.Candidates, candidate.ID)
		}
	}
	return contest, err
}

// Close ends the contest.
func (c Contest) Close(ctx context.Context) { c.site.finish(ctx, "contests", c.ID) }

// Ballot is the i-th vote of a load: each voter has one, and the candidates take turns.
func Ballot(path string, voters []string, candidates []int64, i int) Request {
	return Request{Path: path, Authorization: bearer(voters[i]), Body: `{"candidate_id":` + strconv.FormatInt(candidates[i*7919%len(candidates)], 10) + `}`}
}

// Vote sends a load of votes while a scoreboard watches. It then checks that the scoreboard and a
// recount of the stored ballots have both grown by the votes that were acknowledged.
func (c Contest) Vote(ctx context.Context, load Load, voters []string) (Throughput, error) {
	var total atomic.Int64
	watch := func(int) (client.Subscriber, error) {
		return c.site.live("").Subscribe(ctx, client.WebSocket, "", fmt.Sprint("contest:", c.ID))
	}
	scoreboard, err := gather(ctx, nil, 1, 1, watch, func(_ int, frame []byte) {
		var board struct {
			Snapshot struct{ Total int64 }
			Events   []struct{ Total int64 }
		}
		_ = json.Unmarshal(frame, &board) // a frame that cannot be read leaves the total wrong
		shown := max(total.Load(), board.Snapshot.Total)
		for _, event := range board.Events {
			shown = max(shown, event.Total)
		}
		total.Store(shown)
	})
	if err != nil {
		return Throughput{}, err
	}
	defer scoreboard.leave()

	before, path := total.Load(), fmt.Sprintf("/api/v1/contests/%d/votes", c.ID)
	result, err := load.Send(ctx, c.site.Progress, "voting", c.site.Admin.URL, http.StatusCreated,
		func(i int) Request { return Ballot(path, voters, c.Candidates, i) })
	if err = cmp.Or(err, result.Err()); err != nil {
		return result, err
	}
	want := before + int64(result.Statuses[http.StatusCreated])
	if !await(ctx, deliveryPatience, func() bool { return total.Load() == want }) {
		return result, fmt.Errorf("the scoreboard shows %d votes, but %d were acknowledged", total.Load(), want)
	}
	return result, c.recount(ctx, want)
}

// Visit has subscribers come and go, a few at a time, each staying for its first frame. It returns a cursor that they got.
func (c Contest) Visit(ctx context.Context, count int, cursor string) (latest string, err error) {
	err = c.site.Progress.each(ctx, "visiting", count, 8, func(_, i int) error {
		subscriber, err := c.site.live("").Subscribe(ctx, client.WebSocket, cursor, fmt.Sprint("contest:", c.ID))
		if err != nil {
			return err
		}
		defer subscriber.Close()
		return subscriber.Read(func(frame []byte) {
			if i == 0 {
				latest = string(field(frame, "cursor"))
			}
		})
	})
	if err == nil && latest == "" {
		err = errors.New("a first frame had no cursor")
	}
	return latest, err
}

func (c Contest) recount(ctx context.Context, want int64) error {
	var recount struct {
		Counted int64
		Matches bool
	}
	if err := c.site.get(ctx, &recount, "/contests/%d/recount", c.ID); err != nil {
		return err
	}
	if !recount.Matches || recount.Counted != want {
		return fmt.Errorf("a recount finds %d votes of %d, and its matching the board is %t", recount.Counted, want, recount.Matches)
	}
	return nil
}
