//go:build linux

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"hubbub/internal/dev/bench"
)

const (
	phones         = 10_000
	requestsFigure = ": requests of a first visit"
	crowdFigure    = ", 10,000 phones in 10 s: "
	servedFigure   = "% served without a failure"

	builtInStores, realStores = "built-in stores", "real stores"
)

var arrivalRates = []float64{250, 350, 500, 700, 1000, 1400, 2000}

// An occasion is an event that phones arrive at.
type occasion struct {
	name, button string
	// open returns its page, and what each phone chooses.
	open func(context.Context, node) (path string, choose func(phone int) string, err error)
}

var occasions = []occasion{
	{"Contest", "Vote for", func(ctx context.Context, n node) (string, func(int) string, error) {
		contest, err := n.OpenContest(ctx, candidates)
		return fmt.Sprint("/contests/", contest.ID), func(phone int) string {
			return fmt.Sprintf(`{"candidate_id":%d}`, contest.Candidates[phone*7919%candidates])
		}, err
	}},
	{"Rush", "Claim 京", func(ctx context.Context, n node) (string, func(int) string, error) {
		rush, err := n.OpenRush(ctx, phones/2)
		return fmt.Sprint("/rushes/", rush.ID), func(phone int) string { return rush.Claim("", 1+phone*7919%rush.Plates).Body }, err
	}},
}

// A firstVisit is what e2e/first-visit.js saw in Chromium.
type firstVisit struct {
	UsableMs, Bytes, Requests float64
	Steps                     []bench.Step
}

// recordVisit uses a site of its own. Every other gives its first event the same addresses.
func (l *lab) recordVisit(ctx context.Context, o occasion) (visit firstVisit, err error) {
	err = l.withHubbub(ctx, setup{}, func(n node) error {
		path, _, err := o.open(ctx, n)
		if err = cmp.Or(err, n.WarmPages()); err != nil {
			return err
		}
		browser := exec.CommandContext(ctx, "node", "e2e/first-visit.js", n.Admin.URL+path, o.button)
		browser.Stderr = os.Stderr
		seen, err := browser.Output()
		return cmp.Or(err, json.Unmarshal(seen, &visit))
	})
	if err == nil && !slices.ContainsFunc(visit.Steps, func(step bench.Step) bool { return step.Body != "" }) {
		err = fmt.Errorf("pressing %q sent no vote or claim: %v", o.button, visit.Steps)
	}
	if err == nil {
		l.record(o.name+requestsFigure, visit.Requests)
		l.record(o.name+": kB of a first visit", visit.Bytes/1000)
		l.record(o.name+": seconds until a slow phone can press", visit.UsableMs/1000)
	}
	return visit, err
}

// eachArrival measures each occasion on the built-in stores and on real ones, with the default rate limits.
func (l *lab) eachArrival(ctx context.Context, measure func(name string, arrive arrival) error) error {
	for _, o := range occasions {
		visit, err := l.recordVisit(ctx, o)
		on := func(name string, with setup) func() error {
			return func() error {
				return measure(o.name+", "+name, func(count int, over time.Duration) (bench.Arrived, time.Duration, error) {
					return l.arrive(ctx, with, o, bench.Arrivals{Phones: count, Over: over, Visit: visit.Steps})
				})
			}
		}
		if err == nil {
			err = l.inTurn(on(builtInStores, setup{rateLimits: true}), on(realStores, setup{redis: true, postgres: true, rateLimits: true}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// An arrival sends a crowd to a new site, and also returns the server's CPU time.
type arrival func(count int, over time.Duration) (bench.Arrived, time.Duration, error)

func (l *lab) arrive(ctx context.Context, with setup, o occasion, crowd bench.Arrivals) (result bench.Arrived, cpu time.Duration, err error) {
	err = l.withHubbub(ctx, with, func(n node) (err error) {
		if _, crowd.Choose, err = o.open(ctx, n); err != nil {
			return err
		}
		if err := n.WarmPages(); err != nil {
			return err
		}
		before := usageOf(n.process)
		crowd.Done = func() { cpu = usageOf(n.process).cpu - before.cpu }
		result = crowd.Run(ctx, n.Site)
		return ctx.Err()
	})
	return result, cpu, err
}

func (l *lab) arrivals(ctx context.Context) error {
	return l.eachArrival(ctx, func(name string, arrive arrival) error {
		result, cpu, err := arrive(phones, 10*time.Second)
		if err != nil {
			return err
		}
		name += crowdFigure
		l.record(name+"µs of the server's CPU for each", float64(cpu.Microseconds())/phones)
		l.record(name+"p99 in ms from arrival to confirmation", result.Latency.P99)
		l.record(name+"votes or plates won", float64(result.Won))
		l.record(name+servedFigure, 100*float64(phones-result.Failed)/phones)
		if result.Failed > 0 {
			fmt.Fprintln(os.Stderr, "The first failure:", result.Failure)
		}
		return nil
	})
}

func (l *lab) highestArrivals(ctx context.Context) error {
	const seconds = 5
	return l.eachArrival(ctx, func(name string, arrive arrival) error {
		rate, err := highest(arrivalRates, func(rate float64) (bool, error) {
			result, _, err := arrive(int(rate*seconds), seconds*time.Second)
			return result.Failed == 0 && result.Latency.P99 < 2000, err
		})
		return l.recordUnless(err, name+": most arrivals a second, with no failure and p99 under 2 s", rate)
	})
}
