//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
)

// A write's cost is the time that it takes of the whole machine at full load: all processes count.
const (
	voteByCandidates = "µs per vote, with %s candidates"
	claimByPlates    = "µs per claim, with %s plates"
	postByFollowers  = "µs per post, with %s followers"
	voteByBallots    = "µs per vote, with %s ballots"
	rebuildByBallots = "seconds to rebuild %s ballots"
	memoryByPeriod   = "MB resident, in fifth %s of the soak"
)

// A growth is one figure at two sizes.
type growth struct {
	name         string
	small, large int
	// limit is the most that the figure may grow by.
	limit float64
}

var growths = []growth{
	{voteByCandidates, 1200, 12_000, 1.5},
	{claimByPlates, 5000, 50_000, 1.5},
	{postByFollowers, 200, 20_000, 1.5},
	{voteByBallots, 100_000, 1_000_000, 1.5},
	{rebuildByBallots, 100_000, 1_000_000, 15}, // linear, with the same allowance
	{memoryByPeriod, 2, 5, 1.2},
}

func sized(name string, size int) string { return fmt.Sprintf(name, round(float64(size))) }

func (l *lab) growth(ctx context.Context, rounds int) error {
	for _, measure := range []func(context.Context, node, int) error{l.growEvents, l.growFollowers, l.growBallots} {
		if err := l.withHubbub(ctx, production, func(n node) error { return measure(ctx, n, rounds) }); err != nil {
			return err
		}
	}
	return nil
}

func (l *lab) growEvents(ctx context.Context, n node, rounds int) error {
	people, err := n.Guests(ctx, 20_000)
	for i := 0; i < 2*rounds && err == nil; i++ {
		times := []int{1, 10}[i%2]
		var perSecond float64
		if perSecond, err = vote(ctx, n, 1200*times, 1200*times, people); err != nil {
			return err
		}
		l.record(sized(voteByCandidates, 1200*times), 1e6/perSecond)
		if perSecond, err = claim(ctx, n, 5000*times, people[:5000]); err == nil {
			l.record(sized(claimByPlates, 5000*times), 1e6/perSecond)
		}
	}
	return err
}

func claim(ctx context.Context, n node, plates int, people []string) (perSecond float64, err error) {
	rush, err := n.OpenRush(ctx, plates)
	if err != nil {
		return 0, err
	}
	defer rush.Close(ctx)
	result, err := rush.ClaimEach(ctx, connections, people)
	return result.PerSecond, err
}

// growFollowers gives two authors 200 followers who read their timelines, and one of them 19,800 more
// straight in SQL, since signing so many up would take minutes of hashing.
func (l *lab) growFollowers(ctx context.Context, n node, rounds int) error {
	channels := map[int]bench.Channel{}
	for _, followers := range []int{200, 20_000} { // their authors are the site's users 1 and 2
		channel, err := n.Channel(ctx, client.WebSocket)
		if err != nil {
			return err
		}
		channels[followers] = channel
	}
	err := n.execute(ctx, `INSERT INTO follows (follower, followee, seq) SELECT generate_series(1000001, 1019800), 2, 0`)
	if err = errors.Join(err, emptyRedis(ctx, n)); err != nil {
		return err
	}
	for range 200 {
		reader, err := n.Author(ctx)
		for _, step := range [][2]string{{http.MethodPut, "/users/1/follow"}, {http.MethodPut, "/users/2/follow"}, {http.MethodGet, "/timelines/home"}} {
			err = cmp.Or(err, n.Admin.As(reader.Token).Call(ctx, step[0], step[1], nil, nil))
		}
		if err != nil {
			return err
		}
	}
	for i := range 2 * rounds {
		followers := []int{200, 20_000}[i%2]
		channel := channels[followers]
		result, err := bench.Load{Count: 3000, Connections: connections}.Send(ctx, l.bar.Show, "posting", channel.URL, channel.Published,
			func(int) bench.Request { return channel.Publish("") })
		if err = cmp.Or(err, result.Err()); err != nil {
			return err
		}
		l.record(sized(postByFollowers, followers), 1e6/result.PerSecond)
	}
	return nil
}

// growBallots fills one contest with real votes, each from a guest of its own.
func (l *lab) growBallots(ctx context.Context, n node, rounds int) error {
	const sample = 10_000
	contest, err := n.OpenContest(ctx, candidates)
	if err != nil {
		return err
	}
	cast := 0
	castMore := func(count int) (perSecond float64, err error) {
		people, err := n.Guests(ctx, count)
		if err != nil {
			return 0, err
		}
		cast += count
		result, err := contest.Vote(ctx, bench.Load{Count: count, Connections: connections, Keyed: true}, people)
		return result.PerSecond, err
	}
	for _, size := range []int{100_000, 1_000_000} {
		for cast < size {
			rest := size - cast - rounds*sample
			perSecond, err := castMore(min(max(rest, sample), 300_000))
			if err != nil {
				return err
			}
			if rest <= 0 {
				l.record(sized(voteByBallots, size), 1e6/perSecond)
			}
		}
		for range rounds {
			took, err := timeRebuild(ctx, n, contest)
			if err != nil {
				return err
			}
			l.record(sized(rebuildByBallots, size), took.Seconds())
		}
	}
	return nil
}

// timeRebuild is how long tallies are not answered after Redis is emptied.
func timeRebuild(ctx context.Context, n node, contest bench.Contest) (time.Duration, error) {
	err, start := emptyRedis(ctx, n), time.Now()
	for try := 0; try < 30 && err == nil; try++ {
		var answer client.Response
		answer, err = n.Admin.Send(ctx, http.MethodGet, fmt.Sprintf("/contests/%d/tallies?ids=%d", contest.ID, contest.Candidates[0]), nil)
		if err == nil && answer.Status != http.StatusServiceUnavailable {
			return time.Since(start), answer.Err()
		}
	}
	return 0, cmp.Or(err, errors.New("the contest was not rebuilt"))
}

func emptyRedis(ctx context.Context, n node) error {
	conn := redis.NewClient(&redis.Options{Addr: n.redis.Addr(), ReadTimeout: time.Minute})
	return errors.Join(conn.FlushAll(ctx).Err(), conn.Close())
}
