//go:build linux

// Command compare is "make bench": it starts Hubbub, Centrifugo and two baselines on loopback, loads
// them in turn, and prints the figures of docs/performance.md.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"
)

type measureCommand struct {
	Centrifugo string        `required:"" type:"existingfile" help:"Centrifugo's binary."`
	Rounds     int           `default:"3" help:"How often each figure is measured."`
	Only       []string      `default:"fanout,writes,crowds,growth,soak" enum:"fanout,writes,crowds,growth,soak" help:"The parts to run."`
	Soak       time.Duration `default:"10m" help:"How long the soak lasts."`
	Plot       string        `type:"path" help:"Draw the comparison in this SVG file."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var commands struct {
		Measure  measureCommand  `cmd:"" default:"withargs"`
		Baseline baselineCommand `cmd:"" hidden:""`
	}
	parsed := kong.Parse(&commands, kong.BindTo(ctx, (*context.Context)(nil)))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c measureCommand) Run(ctx context.Context) error {
	l, err := openLab(c.Centrifugo)
	if err != nil {
		return err
	}
	defer l.close()
	// Within a round, each figure is measured next to the one that it is compared with.
	parts := map[string]func(context.Context) error{
		"fanout": l.inRounds(c.Rounds, l.fanOut),
		"writes": l.inRounds(c.Rounds, l.writes),
		"crowds": l.inRounds(c.Rounds, l.crowds),
		"growth": func(ctx context.Context) error { return l.growth(ctx, c.Rounds) },
		"soak":   func(ctx context.Context) error { return l.soak(ctx, c.Soak) },
	}
	for _, part := range c.Only {
		if err = parts[part](ctx); err != nil {
			err = fmt.Errorf("%s: %w", part, err)
			break
		}
	}
	l.bar.Clear()
	fmt.Print(l.figures.tables())
	if err == nil && c.Plot != "" {
		err = os.WriteFile(c.Plot, []byte(l.figures.plot()), 0o644)
	}
	return err
}

func (l *lab) inRounds(rounds int, round func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		for range rounds {
			if err := round(ctx); err != nil {
				return err
			}
		}
		return nil
	}
}
