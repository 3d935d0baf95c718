package realtime

import (
	"runtime"
	"time"
)

const (
	// frameEvery is the least time between the starts of fan-outs that send frames. The events in between
	// share one frame, which is where a busy topic saves its system calls.
	frameEvery = 50 * time.Millisecond
	// maxSummaryRest keeps a scoreboard moving, unless a fan-out itself takes longer.
	maxSummaryRest = 500 * time.Millisecond
)

// fanOutCores leaves half of the cores to other work, so that writes go on during a fan-out.
func fanOutCores() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// restAfter is the pause after a fan-out. If that held up other work, the work gets as long for itself.
// Summaries leave more, since a later frame of counts replaces an earlier one.
func restAfter(fanOut time.Duration, heldUp, summaries bool) time.Duration {
	switch {
	case summaries:
		return max(frameEvery, fanOut, min(8*fanOut, maxSummaryRest))
	case heldUp:
		return max(frameEvery, fanOut)
	default:
		return max(frameEvery-fanOut, 0)
	}
}

// holdsUpWork reports whether a fan-out takes every core, or keeps a crowd of arrivals from its reads.
func (p *partition) holdsUpWork() bool {
	takesEveryCore := runtime.GOMAXPROCS(0) == 1 || p.hub.indirect.Load()
	return takesEveryCore || p.sharedReads.hasQueue() || p.privateReads.hasQueue() || p.accessChecks.hasQueue()
}
