// Package progress shows how far a long command has come.
package progress

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A Bar shows one step at a time, and leaves nothing behind.
type Bar struct {
	to    io.Writer
	step  string
	drawn *progressbar.ProgressBar
}

// New returns a bar that draws nothing until its first report.
func New(to io.Writer) *Bar { return &Bar{to: to} }

// Show reports on a step, which replaces any other.
func (b *Bar) Show(step string, done, total int64) {
	if b.drawn == nil || step != b.step {
		b.Clear()
		b.step, b.drawn = step, progressbar.NewOptions64(max(total, 1), progressbar.OptionSetWriter(b.to),
			progressbar.OptionSetDescription(step), progressbar.OptionThrottle(200*time.Millisecond),
			progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	}
	_ = b.drawn.Set64(done)
}

// Step returns Show for one step.
func (b *Bar) Step(step string) func(done, total int64) {
	return func(done, total int64) { b.Show(step, done, total) }
}

// Clear takes the bar off the screen.
func (b *Bar) Clear() {
	if b.drawn != nil {
		_ = b.drawn.Finish()
		b.drawn = nil
	}
}
