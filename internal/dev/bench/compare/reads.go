//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/dev/bench"
)

const (
	readersCPU    = "% of a core, with 12,000 candidates, 200 votes/s and 80 readers/s of sort="
	subscriberCPU = "µs of CPU for a contest's subscriber, "
)

// reads uses the built-in stores, so that the server's CPU includes the database's.
func (l *lab) reads(ctx context.Context) error {
	return l.withHubbub(ctx, setup{}, func(n node) error {
		people, err := n.Guests(ctx, 4000)
		if err != nil {
			return err
		}
		contest, err := n.OpenContest(ctx, 12_000)
		if err != nil {
			return err
		}
		err = l.inTurn(
			func() error { return l.readWhileVoting(ctx, n, contest, "votes", people[:1000]) },
			func() error { return l.readWhileVoting(ctx, n, contest, "number", people[1000:2000]) },
		)
		if err != nil {
			return err
		}
		return l.resume(ctx, n, people)
	})
}

func (l *lab) readWhileVoting(ctx context.Context, n node, contest bench.Contest, sort string, people []string) error {
	const votesPerSecond, readsPerSecond = 200, 80
	send := func(load bench.Load, want int, request func(int) bench.Request) func() error {
		return func() error {
			result, err := load.Send(ctx, nil, "", n.Admin.URL, want, request)
			return cmp.Or(err, result.Err())
		}
	}
	path := fmt.Sprint("/api/v1/contests/", contest.ID)
	// The CPU is spread over the schedule. Over the time taken, a server that falls behind would seem no costlier.
	before, schedule := usageOf(n.process), time.Duration(len(people))*time.Second/votesPerSecond
	var loads errgroup.Group
	loads.Go(send(bench.Load{Count: len(people), Rate: votesPerSecond, Connections: 64}, http.StatusCreated, func(i int) bench.Request {
		return bench.Ballot(path+"/votes", people, contest.Candidates, i)
	}))
	loads.Go(send(bench.Load{Count: len(people) * readsPerSecond / votesPerSecond, Rate: readsPerSecond, Connections: 64}, http.StatusOK, func(i int) bench.Request {
		return bench.Request{Method: http.MethodGet, Path: fmt.Sprintf("%s/candidates?per_page=24&page=%d&sort=%s", path, 1+i%5, sort)}
	}))
	err := loads.Wait()
	if err == nil {
		l.record(readersCPU+sort, 100*float64(usageOf(n.process).cpu-before.cpu)/float64(schedule))
	}
	return err
}

func (l *lab) resume(ctx context.Context, n node, people []string) error {
	const subscribers = 1000
	contest, err := n.OpenContest(ctx, candidates)
	if err != nil {
		return err
	}
	old, err := contest.Visit(ctx, 1, "")
	if err == nil {
		_, err = contest.Vote(ctx, bench.Load{Count: len(people), Connections: connections}, people)
	}
	if err != nil {
		return err
	}
	visit := func(name, cursor string) func() error {
		return func() error {
			before := usageOf(n.process)
			_, err := contest.Visit(ctx, subscribers, cursor)
			if err == nil {
				l.record(subscriberCPU+name, float64((usageOf(n.process).cpu-before.cpu).Microseconds())/subscribers)
			}
			return err
		}
	}
	return l.inTurn(visit("resuming", old), visit("arriving", ""))
}
