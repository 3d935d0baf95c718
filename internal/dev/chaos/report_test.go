//go:build unix

package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A report is what one or more runs did and found.
type report struct {
	injected, bit, figures map[string]int
	violations             []Violation
	// notRun says why, for each kind of fault that this machine cannot have.
	notRun map[string]error
}

const (
	allFaults, twoAtOnce                     = "total", "two at once: "
	acknowledgedWrites, resumedSubscriptions = "acknowledged writes", "subscriptions resumed by cursor"
)

func newReport() *report {
	return &report{injected: map[string]int{}, bit: map[string]int{}, figures: map[string]int{}, notRun: map[string]error{}}
}

func (r *report) noteFault(name string, bit bool) {
	rows := []string{name, allFaults}
	if strings.HasPrefix(name, twoAtOnce) {
		rows = append(rows, twoAtOnce+"all pairs")
	}
	for _, row := range rows {
		r.injected[row]++
		if bit {
			r.bit[row]++
		}
	}
}

func (r *report) noteVerdict(verdict Verdict, lotteries int) {
	r.violations, r.figures["lotteries drawn and verified"] = verdict.Violations, lotteries
	const excused = "refusals excused by a limit"
	r.figures[excused] = 0
	for ground, count := range verdict.Grounds {
		r.figures["refusals checked"] += count
		r.figures["refusals checked: "+ground] = count
		if ground == RivalWasLost || ground == DepositWasLost || ground == RedisWasBehind {
			r.figures[excused] += count
		}
	}
}

func (r *report) noteHistory(history History, resumed, unserved int64) {
	r.figures[resumedSubscriptions], r.figures["answers of 503"] = int(resumed), int(unserved)
	keys := map[string]bool{}
	for _, w := range history.Writes {
		switch {
		case keys[w.Key]:
			r.figures["writes repeated later"]++
		case w.Refusal != "":
			r.figures["writes refused"]++
		default:
			r.figures[acknowledgedWrites]++
			r.figures[acknowledgedWrites+": "+string(w.Kind)]++
			if strings.HasPrefix(string(w.Kind), "edit") {
				r.figures[acknowledgedWrites+": all edits"]++
			}
		}
		if keys[w.Key] = true; w.Retried {
			r.figures["writes retried"]++
		}
	}
	for _, viewer := range history.Viewers {
		for _, frame := range viewer.Frames {
			r.figures[map[bool]string{true: "snapshots checked", false: "events checked"}[frame.Snapshot]]++
		}
	}
}

func (r *report) add(other *report) {
	sum := func(into, from map[string]int) {
		for name, count := range from {
			into[name] += count
		}
	}
	sum(r.injected, other.injected)
	sum(r.bit, other.bit)
	sum(r.figures, other.figures)
	maps.Copy(r.notRun, other.notRun)
	r.violations = append(r.violations, other.violations...)
}

func (r *report) String() string {
	lines := []string{fmt.Sprintf("%-96s %8s %8s", "", "injected", "bit")}
	for _, name := range slices.Sorted(maps.Keys(r.injected)) {
		lines = append(lines, fmt.Sprintf("%-96s %8d %8d", name, r.injected[name], r.bit[name]))
	}
	fewest := r.bit[allFaults]
	for name, bites := range r.bit {
		if !strings.HasPrefix(name, twoAtOnce) {
			fewest = min(fewest, bites)
		}
	}
	lines = append(lines, fmt.Sprintf("%-96s %17d", "fewest of any single kind", fewest))
	for _, name := range slices.Sorted(maps.Keys(r.notRun)) {
		lines = append(lines, fmt.Sprintf("COULD NOT RUN %q: %v", name, r.notRun[name]))
	}
	lines = append(lines, "")
	for _, name := range slices.Sorted(maps.Keys(r.figures)) {
		lines = append(lines, fmt.Sprintf("%-96s %8d", name, r.figures[name]))
	}
	return strings.Join(append(lines, fmt.Sprintf("%-96s %8d", "violations", len(r.violations))), "\n")
}

// wantClean fails the test with the first few violations of each rule.
func (r *report) wantClean(t *testing.T) {
	t.Helper()
	shown := map[Rule]int{}
	for _, violation := range r.violations {
		if shown[violation.Rule]++; shown[violation.Rule] <= 5 {
			t.Errorf("seed %d: %s", *seed, violation)
		}
	}
}
