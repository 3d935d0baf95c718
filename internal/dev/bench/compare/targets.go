//go:build linux

package main

import "hubbub/internal/dev/bench"

// A target bounds the ratio of one of Hubbub's figures to a reference's.
type target struct {
	work, ours, theirs string
	// reference says what theirs is a figure of. Without them, the bounds are on ours alone.
	reference string
	// A target with neither bound only compares.
	atMost, atLeast float64
	// complete, if set, is our share of deliveries, which must be 100% in every run.
	complete string
}

func against(peer, work string, f bench.FanOut, what string, atMost float64) target {
	return target{
		work: work, ours: figure("Hubbub", f, what), theirs: figure(peer, f, what), reference: peer,
		atMost: atMost, complete: figure("Hubbub", f, deliveredFigure),
	}
}

func againstBaseline(work, name, reference string, atLeast float64) target {
	return target{work: work, ours: "Hubbub: " + name, theirs: "Baseline: " + name, reference: reference, atLeast: atLeast}
}

var targets = []target{
	against("Centrifugo", "kB per idle WebSocket, 10,000", manySlow, memoryFigure, 1.0/6),
	against("Relay", "kB per idle WebSocket, 10,000", manySlow, memoryFigure, 0),
	against("Relay", "µs of CPU per delivery, 10,000 at 5/s", manySlow, cpuFigure, 1.05),
	against("Centrifugo", "µs of CPU per delivery, 10,000 at 5/s", manySlow, cpuFigure, 0),
	against("Relay", "µs of CPU per delivery, 1,000 at 1,000/s", fewFast, cpuFigure, 1.05),
	against("Centrifugo", "µs of CPU per delivery, 1,000 at 1,000/s", fewFast, cpuFigure, 0),
	against("Relay", "p99 in ms, 1,000 at 1,000/s", fewFast, p99Figure, 1.5),
	{work: "Highest messages/s to 1,000, in full with p99 under a second", ours: "Hubbub" + highestFigure, theirs: "Relay" + highestFigure, reference: "Relay"},
	{work: "Highest messages/s to 1,000, in full with p99 under a second", ours: "Hubbub" + highestFigure, theirs: "Centrifugo" + highestFigure, reference: "Centrifugo"},
	againstBaseline("Votes/s", spreadVotes, "A transaction each", 4),
	againstBaseline("Votes/s, all for one candidate", hotVotes, "A transaction each", 12),
	againstBaseline("Refused claims/s", refusals, "An empty handler", 0.6),
	{work: "Votes/s on the built-in Redis, with rate limits", ours: limitedVotes + "built-in Redis, SQLite", theirs: limitedVotes + "Redis, SQLite", reference: "A real Redis", atLeast: 0.7},
	{work: "% of a core, with readers of `sort=votes` while votes land", ours: readersCPU + "votes", theirs: readersCPU + "number", reference: "`sort=number`", atMost: 1.5},
	{work: "µs of CPU to resume from 4,000 votes ago", ours: subscriberCPU + "resuming", theirs: subscriberCPU + "arriving", reference: "A new arrival", atMost: 2},
	{work: "Requests for a phone's first visit to a contest", ours: "Contest" + requestsFigure, atMost: 8},
	{work: "Requests for a phone's first visit to a rush", ours: "Rush" + requestsFigure, atMost: 8},
}

// ratio is not known if either side lacks its figure: it was not run, or lost messages each time.
func (f *figures) ratio(t target) (ratio float64, known bool) {
	if t.theirs == "" && f.has(t.ours) {
		return f.median(t.ours), true
	}
	if !f.has(t.ours, t.theirs) {
		return 0, false
	}
	return f.median(t.ours) / f.median(t.theirs), true
}

// misses holds nothing against Hubbub at a load that the reference could not deliver.
func (f *figures) misses(t target) bool {
	if t.atMost == 0 && t.atLeast == 0 {
		return false
	}
	if f.has(t.complete) && f.values[t.complete][0] < 100 {
		return true
	}
	ratio, known := f.ratio(t)
	return known && (ratio < t.atLeast || t.atMost > 0 && ratio > t.atMost)
}

// allTargets adds the growths, each a figure at a large size against the same at a small one. It also adds that
// no arriving phone fails, since one that does has no latency and costs little.
func allTargets() []target {
	all := targets
	for _, o := range occasions {
		for _, stores := range []string{builtInStores, realStores} {
			served := o.name + ", " + stores + crowdFigure + servedFigure
			all = append(all, target{work: served, ours: served, complete: served, atLeast: 100})
		}
	}
	for _, g := range growths {
		all = append(all, target{
			work: sized(g.name, g.large), ours: sized(g.name, g.large), theirs: sized(g.name, g.small),
			reference: round(float64(g.small)), atMost: g.limit,
		})
	}
	return all
}

// missed names the targets that were measured and not met.
func (f *figures) missed() (works []string) {
	for _, t := range allTargets() {
		if f.misses(t) {
			works = append(works, t.work)
		}
	}
	return works
}
