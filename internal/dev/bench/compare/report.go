//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// figures keeps every measurement, by name and in order of first appearance.
type figures struct {
	names  []string
	values map[string][]float64
}

func (f *figures) add(name string, value float64) {
	if f.values == nil {
		f.values = map[string][]float64{}
	}
	if f.values[name] == nil {
		f.names = append(f.names, name)
	}
	f.values[name] = append(f.values[name], value)
	slices.Sort(f.values[name])
}

func (f *figures) median(name string) float64 {
	values := f.values[name]
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// spread is the median, with the lowest and highest.
func (f *figures) spread(name string) string {
	values := f.values[name]
	if values[0] == values[len(values)-1] {
		return round(values[0])
	}
	return fmt.Sprintf("%s (%s–%s)", round(f.median(name)), round(values[0]), round(values[len(values)-1]))
}

// round keeps three digits, and never rounds a share up to all.
func round(value float64) string {
	if value > 99.9 && value < 100 {
		value = 99.9
	}
	return message.NewPrinter(language.English).Sprint(number.Decimal(value, number.Precision(3), number.MaxFractionDigits(-1)))
}

// A target sets Hubbub's figure against a reference's.
type target struct {
	work, ours, theirs string
	lowerIsBetter      bool
	// advantage is how many times better ours must be.
	advantage float64
	// complete, if set, is a share that must be 100% in every run.
	complete string
}

var targets = []target{
	{"Memory per idle connection, 10,000 (kB)", figure("Hubbub", manySlow, memoryFigure), figure("Centrifugo", manySlow, memoryFigure), true, 3, ""},
	{"CPU per delivery, 10,000 subscribers, 5 messages/s (µs)", figure("Hubbub", manySlow, cpuFigure), figure("Centrifugo", manySlow, cpuFigure), true, 1.3, figure("Hubbub", manySlow, deliveredFigure)},
	{"CPU per delivery, 1,000 subscribers, 1,000 messages/s (µs)", figure("Hubbub", fewFast, cpuFigure), figure("Centrifugo", fewFast, cpuFigure), true, 3, figure("Hubbub", fewFast, deliveredFigure)},
	{"p99, 10,000 subscribers: Hubbub at 100 messages/s, Centrifugo at 5 (ms)", figure("Hubbub", manyFast, p99Figure), figure("Centrifugo", manySlow, p99Figure), true, 0.5, figure("Hubbub", manyFast, deliveredFigure)},
	{"Votes/s, against a transaction per vote", "Hubbub: " + spreadVotes, "Baseline: " + spreadVotes, false, 2.5, ""},
	{"The same, all for one candidate", "Hubbub: " + hotVotes, "Baseline: " + hotVotes, false, 6, ""},
	{"Refused claims/s, against an empty handler", "Hubbub: " + refusals, "Baseline: " + refusals, false, 0.6, ""},
}

func (f *figures) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return f.values[name] == nil })
}

func (f *figures) advantage(t target) float64 {
	if t.lowerIsBetter {
		return f.median(t.theirs) / f.median(t.ours)
	}
	return f.median(t.ours) / f.median(t.theirs)
}

func (f *figures) meets(t target) bool {
	return f.advantage(t) >= t.advantage && (t.complete == "" || f.values[t.complete][0] == 100)
}

func verdict(met bool) string { return map[bool]string{true: "met", false: "**missed**"}[met] }

// tables prints each figure once, as Markdown.
func (f *figures) tables() string {
	var out strings.Builder
	shown := map[string]bool{}
	out.WriteString("| Work | Hubbub | Reference | Times better | Target | |\n|---|---|---|---|---|---|\n")
	for _, t := range targets {
		if f.has(t.ours, t.theirs) {
			shown[t.ours], shown[t.theirs] = true, true
			fmt.Fprintf(&out, "| %s | %s | %s | %s | %s | %s |\n", t.work, f.spread(t.ours), f.spread(t.theirs),
				round(f.advantage(t)), round(t.advantage), verdict(f.meets(t)))
		}
	}
	out.WriteString("\n| Growth | Small | Large | Ratio | At most | |\n|---|---|---|---|---|---|\n")
	for _, g := range growths {
		if small, large := sized(g.name, g.small), sized(g.name, g.large); f.has(small, large) {
			shown[small], shown[large] = true, true
			ratio := f.median(large) / f.median(small)
			fmt.Fprintf(&out, "| %s | %s | %s | %s | %s | %s |\n", fmt.Sprintf(g.name, round(float64(g.small))+" and "+round(float64(g.large))),
				f.spread(small), f.spread(large), round(ratio), round(g.limit), verdict(ratio <= g.limit))
		}
	}
	out.WriteString("\n| Figure | Measured |\n|---|---|\n")
	for _, name := range f.names {
		if !shown[name] {
			fmt.Fprintf(&out, "| %s | %s |\n", name, f.spread(name))
		}
	}
	return out.String()
}
