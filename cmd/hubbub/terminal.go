package main

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A terminal is where a command talks: results on out, and logs and progress on err.
type terminal struct {
	out, err io.Writer
}

func (t terminal) say(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format+"\n", args...) }

// A bar shows a long command's progress, from its first report on.
type bar struct {
	to    io.Writer
	label string
	drawn *progressbar.ProgressBar
}

func (t terminal) progress(label string) *bar { return &bar{to: t.err, label: label} }

func (b *bar) show(done, total int64) {
	if b.drawn == nil {
		b.drawn = progressbar.NewOptions64(max(total, 1), progressbar.OptionSetWriter(b.to),
			progressbar.OptionSetDescription(b.label), progressbar.OptionThrottle(200*time.Millisecond),
			progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	}
	_ = b.drawn.Set64(done)
}

func (b *bar) finish() {
	if b.drawn != nil {
		_ = b.drawn.Finish()
	}
}
