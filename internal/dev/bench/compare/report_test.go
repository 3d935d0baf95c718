//go:build linux

package main

import (
	"os"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
)

func TestFiguresKeepThreeDigits(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.6123: "0.612", 1.5: "1.5", 16.44: "16.4", 99.99: "99.9", 100: "100", 9432: "9,430", 1e6: "1,000,000"} {
		testkit.Equal(t, "rounded", round(value), want)
	}
}

func TestATargetIsMissedByTheMedianOrByOneLostDelivery(t *testing.T) {
	for want, run := range map[string]struct{ cpu, delivered, peer []float64 }{
		"| 0.9 (0.5–5) | Relay: 1 | 0.9 | at most 1.05 | met |":        {[]float64{5, 0.5, 0.9}, []float64{100}, []float64{1}},
		"| 1.1 (0.5–5) | Relay: 1 | 1.1 | at most 1.05 | **missed** |": {[]float64{5, 0.5, 1.1}, []float64{100}, []float64{1}},
		"| 0.5 | Relay: 1 | 0.5 | at most 1.05 | **missed** |":         {[]float64{0.5}, []float64{100, 99.99}, []float64{1}},
		"| not delivered | Relay: 1 |  | at most 1.05 | **missed** |":  {nil, []float64{40}, []float64{1}},
		"| 2 | Relay: not delivered |  | at most 1.05 |  |":            {[]float64{2}, []float64{100}, nil},
	} {
		var f figures
		for name, values := range map[string][]float64{
			figure("Hubbub", fewFast, cpuFigure): run.cpu, figure("Hubbub", fewFast, deliveredFigure): run.delivered, figure("Relay", fewFast, cpuFigure): run.peer,
		} {
			for _, value := range values {
				f.add(name, value)
			}
		}
		if tables := f.tables(); !strings.Contains(tables, want) {
			t.Errorf("the tables lack %q:\n%s", want, tables)
		}
		testkit.Equal(t, want+" fails the run", len(f.missed()) > 0, strings.Contains(want, "missed"))
	}
}

func TestOnePhoneThatFailsInOneRoundIsAMiss(t *testing.T) {
	const served = "Rush, real stores" + crowdFigure + servedFigure
	var f figures
	f.add(served, 100)
	f.add(served, 100)
	testkit.Equal(t, "misses", len(f.missed()), 0)
	f.add(served, 99.99)
	testkit.Equal(t, "misses", f.missed(), []string{served})
}

func TestHubbubIsNotTunedByTheShell(t *testing.T) {
	t.Setenv("GOGC", "800")
	l := lab{dir: t.TempDir()}
	l.hubbub = l.dir + "/hubbub"
	testkit.Check(t, os.WriteFile(l.hubbub, []byte("#!/bin/sh\necho Hubbub is listening on gogc-${GOGC-default}\nexec sleep 60\n"), 0o700))
	testkit.Check(t, l.withHubbub(t.Context(), setup{}, func(n node) error {
		testkit.Equal(t, "what it saw", n.Admin.URL, "gogc-default")
		return nil
	}))
}

func TestTheHighestRateIsTheLastThatIsHeld(t *testing.T) {
	for limit, want := range map[float64]float64{10: 0, 50: 50, 1000: 800, 1e6: 6400} {
		testkit.Equal(t, "the rate", testkit.Must(highest(ladder, func(rate float64) (bool, error) { return rate <= limit, nil })), want)
	}
}

func TestEachRoundStartsWithAnother(t *testing.T) {
	var l lab
	var order string
	step := func(name string) func() error { return func() error { order += name; return nil } }
	for l.round = range 3 {
		testkit.Check(t, l.inTurn(step("a"), step("b"), step("c")))
	}
	testkit.Equal(t, "the order", order, "abcbcacab")
}
