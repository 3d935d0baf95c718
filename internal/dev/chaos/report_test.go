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
}

const allFaults, acknowledgedWrites = "total", "acknowledged writes"

func newReport() *report {
	return &report{injected: map[string]int{}, bit: map[string]int{}, figures: map[string]int{}}
}

func (r *report) noteFault(name string, bit bool) {
	for _, row := range []string{name, allFaults} {
		r.injected[row]++
		if bit {
			r.bit[row]++
		}
	}
}

func (r *report) noteHistory(history History, resumed, unserved int64) {
	r.figures["subscriptions resumed by cursor"], r.figures["answers of 503"] = int(resumed), int(unserved)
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
	r.violations = append(r.violations, other.violations...)
}

func (r *report) String() string {
	lines := []string{fmt.Sprintf("%-52s %8s %8s", "", "injected", "bit")}
	for _, name := range slices.Sorted(maps.Keys(r.injected)) {
		lines = append(lines, fmt.Sprintf("%-52s %8d %8d", name, r.injected[name], r.bit[name]))
	}
	lines = append(lines, "")
	for _, name := range slices.Sorted(maps.Keys(r.figures)) {
		lines = append(lines, fmt.Sprintf("%-52s %8d", name, r.figures[name]))
	}
	return strings.Join(append(lines, fmt.Sprintf("%-52s %8d", "violations", len(r.violations))), "\n")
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
