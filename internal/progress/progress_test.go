package progress_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hubbub/internal/progress"
)

func TestALogGetsAFewPlainLinesAndOnlyOfLongSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		bar := progress.New(&log)
		for _, step := range []struct {
			name    string
			seconds int64
		}{{"Quick", 4}, {"Slow", 10}} {
			for second := range step.seconds + 1 {
				bar.Show(step.name, second, step.seconds)
				time.Sleep(time.Second)
			}
		}
		bar.Clear()
		if want := "Slow: 50%\nSlow: 100%\n"; log.String() != want {
			t.Errorf("the log has %q, want %q", log.String(), want)
		}
	})
}
