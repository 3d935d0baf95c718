//go:build linux

package main

import (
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
	for want, run := range map[string]struct{ cpu, delivered []float64 }{
		"| 0.9 (0.5–5) | 3 | 3.33 | 3 | met |":        {[]float64{5, 0.5, 0.9}, []float64{100, 100, 100}},
		"| 1.1 (0.5–5) | 3 | 2.73 | 3 | **missed** |": {[]float64{5, 0.5, 1.1}, []float64{100, 100, 100}},
		"| 0.5 | 3 | 6 | 3 | **missed** |":            {[]float64{0.5, 0.5, 0.5}, []float64{100, 99.99, 100}},
	} {
		var f figures
		for i := range run.cpu {
			f.add(figure("Hubbub", fewFast, cpuFigure), run.cpu[i])
			f.add(figure("Hubbub", fewFast, deliveredFigure), run.delivered[i])
			f.add(figure("Centrifugo", fewFast, cpuFigure), 3)
		}
		if tables := f.tables(); !strings.Contains(tables, want) {
			t.Errorf("the tables lack %q:\n%s", want, tables)
		}
	}
}
