//go:build unix

package chaos

import (
	"math/rand/v2"
	"slices"
	"time"

	"hubbub/internal/dev/testkit"
)

// A plan is the shape of one site's run.
type plan struct {
	seed   uint64
	faults []fault
	// Before each fault and after the last, this many more writes must be acknowledged.
	writesBetween       int
	plates, holdSeconds int
	candidates, members int
	act                 func(*member)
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

// A fault that misses is injected again, up to so many times.
const maxMisses = 30

// A run is a site under a crowd and an audience.
type run struct {
	*audience
	random *rand.Rand
}

// endure opens a site, injects the plan's faults under load, and checks what is left.
func endure(s *site, nodes int, p plan) *report {
	s.open(nodes, p)
	r := &run{audience: seatAudience(gather(s, p)), random: rand.New(rand.NewPCG(p.seed, 0))}
	result := newReport()
	r.recover()
	for _, f := range p.faults {
		for bit, misses := false, 0; !bit; misses++ {
			if misses == maxMisses {
				s.t.Fatalf("%q missed %d times", f.name, misses)
			}
			started := time.Now()
			bit = f.inject(r)
			result.noteFault(f.name, bit)
			s.t.Logf("%s: bit %t, %v, %d writes so far", f.name, bit, time.Since(started).Round(time.Millisecond), r.count())
			r.recover()
		}
	}
	r.disperse()
	r.conclude(result)
	return result
}

// recover waits until every node is ready, without a restart, and the crowd has made headway.
func (r *run) recover() {
	for _, n := range r.nodes {
		obtain(r.site, n.name+" is ready", func() (string, error) { return r.get("http://" + n.address + "/readyz") })
	}
	for goal := r.count() + r.plan.writesBetween; r.count() < goal; {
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
	testkit.Equal(r.t, "plates", len(kept.Plates), r.plan.plates)
	// Subscribers are given time to catch up. One that never does stays among the violations.
	_ = within(testkit.Deadline, holds(func() bool {
		result.violations = Check(r.recorded(), kept)
		return !slices.ContainsFunc(result.violations, func(v Violation) bool { return v.Rule == Behind })
	}))
	result.noteHistory(r.recorded(), r.resumed.Load(), r.unserved.Load())
	if output, err := r.command("check", "check").CombinedOutput(); err != nil {
		r.t.Errorf("hubbub check: %v\n%s", err, output)
	}
}

func pick[T any](r *run, choices []T) T { return choices[r.random.IntN(len(choices))] }
