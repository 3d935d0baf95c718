//go:build unix

package chaos

import (
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"hubbub/internal/dev/testkit"
)

// A plan is the shape of one site's run.
type plan struct {
	seed   uint64
	faults []fault
	// Before each fault and after the last, writesBetween more must be acknowledged, and writesEach for every fault so far.
	writesBetween, writesEach int
	plates, holdSeconds       int
	candidates, members       int
	lotteries                 bool
	act                       func(*member)
	// pause is the mean time between one member's acts.
	pause time.Duration
}

func gentlePlan(faults ...fault) plan {
	return plan{
		seed: *seed, faults: faults, writesBetween: 60, plates: 650, holdSeconds: 3,
		candidates: 20, members: 16, act: (*member).doAnything, pause: 150 * time.Millisecond,
	}
}

// A fault breaks something and puts it back. It reports whether it bit: whether it was seen to land
// where it hurts.
type fault struct {
	name   string
	inject func(*run) (bit bool)
}

// An outage is a fault that lasts, so that another can come meanwhile.
type outage struct {
	name   string
	inject func(r *run, meanwhile func()) (bit bool)
}

func (o outage) alone() fault {
	return fault{o.name, func(r *run) bool { return o.inject(r, func() {}) }}
}

// and bites if both do.
func (o outage) and(second fault) fault {
	return fault{twoAtOnce + o.name + " + " + second.name, func(r *run) bool {
		var secondBit bool
		firstBit := o.inject(r, func() { secondBit = second.inject(r) })
		return firstBit && secondBit
	}}
}

// Each node compares Redis with SQL once a second. This leaves it as long again for being busy.
const checkedWithin = 2 * time.Second

// A fault that misses is injected again, up to so many times.
const maxMisses = 30

// A run is a site under a crowd and an audience.
type run struct {
	*audience
	random *rand.Rand
	// rewound says that the present fault has let a Redis without some committed writes answer.
	rewound      bool
	disturbances []Disturbance
	lotteries    []Lottery
}

// endure opens a site, injects the plan's faults under load, and checks what is left.
func endure(s *site, nodes int, p plan) *report {
	defer s.wantStoresAlive()
	s.open(nodes, p)
	r := &run{audience: seatAudience(gather(s, p)), random: rand.New(rand.NewPCG(p.seed, 0))}
	result := newReport()
	r.awaitHeadway(0)
	for i, f := range p.faults {
		if s.disk == nil && strings.Contains(f.name, fillDisk.name) {
			result.notRun[f.name] = s.noDisk
			continue
		}
		for bit, misses := false, 0; !bit; misses++ {
			if misses == maxMisses {
				s.t.Fatalf("%q missed %d times", f.name, misses)
			}
			started := time.Now()
			bit = f.inject(r)
			result.noteFault(f.name, bit)
			injected := time.Now()
			r.awaitReadiness()
			r.disturbances, r.rewound = append(r.disturbances, Disturbance{Span{started, time.Now().Add(checkedWithin)}, r.rewound}), false
			r.awaitHeadway((i + 1) * p.writesEach)
			s.t.Logf("%s, %s: bit %t in %.1f s, recovered in %.1f s, %d writes so far",
				path.Base(s.t.Name()), f.name, bit, injected.Sub(started).Seconds(), time.Since(injected).Seconds(), r.count())
		}
	}
	r.disperse()
	r.conclude(result)
	return result
}

// awaitReadiness waits until every node is ready, without a restart.
func (r *run) awaitReadiness() {
	for _, n := range r.nodes {
		obtain(r.site, n.name+" is ready", func() (string, error) { return r.get("http://" + n.address + "/readyz") })
	}
}

func (r *run) awaitHeadway(total int) {
	for goal := max(r.count()+r.plan.writesBetween, total); r.count() < goal; {
		r.awaitWrite()
	}
}

// awaitWrite waits until one more write is acknowledged, of some kinds or of any.
func (r *run) awaitWrite(kinds ...Kind) {
	before := r.count(kinds...)
	r.await("a write is acknowledged", holds(func() bool { return r.count(kinds...) > before }))
}

func (r *run) conclude(result *report) {
	kept := r.readKept()
	kept.Lotteries = r.lotteries
	if rush := r.undrawn.Load(); rush != 0 {
		kept.Lotteries = append(kept.Lotteries, Lottery{Rush: rush, Tickets: r.readTickets(rush)})
	}
	var verdict Verdict
	// Subscribers are given time to catch up. One that never does stays among the violations.
	_ = within(testkit.Deadline, holds(func() bool {
		history := r.recorded()
		history.Disturbances = r.disturbances
		verdict = Check(history, kept)
		return !slices.ContainsFunc(verdict.Violations, func(v Violation) bool { return v.Rule == Behind })
	}))
	result.noteVerdict(verdict, len(r.lotteries))
	result.noteHistory(r.recorded(), r.resumed.Load(), r.unserved.Load())
	if output, err := r.command("check", "check").CombinedOutput(); err != nil {
		r.t.Errorf("hubbub check: %v\n%s", err, output)
	}
}

// watchFor503 returns a function that says whether the crowd has had one since.
func (r *run) watchFor503() func() bool {
	before := r.unserved.Load()
	return func() bool { return r.unserved.Load() > before }
}

func pick[T any](r *run, choices []T) T { return choices[r.random.IntN(len(choices))] }
