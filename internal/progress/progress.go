// Package progress shows how far a long command has come.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A log gets a line this often, and none for a step that is over sooner.
const logEvery = 5 * time.Second

// A Bar shows one step at a time. On a terminal it leaves nothing behind.
type Bar struct {
	to         io.Writer
	isTerminal bool
	step       string
	drawn      *progressbar.ProgressBar
	logged     time.Time
}

// New returns a bar that draws nothing until its first report.
func New(to io.Writer) *Bar {
	file, isFile := to.(*os.File)
	return &Bar{to: to, isTerminal: isFile && term.IsTerminal(int(file.Fd()))}
}

// Show reports on a step, which replaces any other.
func (b *Bar) Show(step string, done, total int64) {
	if step != b.step {
		b.Clear()
		b.step, b.logged = step, time.Now()
	}
	if total = max(total, 1); b.isTerminal {
		b.draw(done, total)
	} else if time.Since(b.logged) >= logEvery {
		b.logged = time.Now()
		_, _ = fmt.Fprintf(b.to, "%s: %d%%\n", step, 100*done/total)
	}
}

func (b *Bar) draw(done, total int64) {
	if b.drawn == nil {
		b.drawn = progressbar.NewOptions64(total, progressbar.OptionSetWriter(b.to),
			progressbar.OptionSetDescription(b.step), progressbar.OptionThrottle(200*time.Millisecond),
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
	}
	b.step, b.drawn = "", nil
}
