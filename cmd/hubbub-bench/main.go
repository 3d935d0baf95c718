// Command hubbub-bench rehearses an event against a Hubbub site, through its public API.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/progress"
)

type commands struct {
	URL   string `name:"url" required:"" env:"HUBBUB_URL" placeholder:"URL" help:"Your own site, started with --rate-limits off."`
	Token string `required:"" env:"HUBBUB_TOKEN" placeholder:"TOKEN" help:"An admin's API token."`
	JSON  bool   `name:"json" help:"Print JSON in place of a table."`

	Votes     votesCommand     `cmd:"" help:"Guests vote in a new contest."`
	Rush      rushCommand      `cmd:"" help:"Connected people go for the plates of a new rush."`
	Fanout    fanOutCommand    `cmd:"" help:"A new author posts to many subscribers."`
	Reconnect reconnectCommand `cmd:"" help:"Many subscribers drop, and all resume at once."`
}

// A rehearsal returns its figures, which are printed even when it also finds a fault.
type rehearsal interface {
	rehearse(ctx context.Context, site bench.Site) (any, error)
}

// A count is a flag that must be at least one.
type count int

// Validate is called by the parser.
func (c count) Validate() error {
	if c < 1 || c > 10_000_000 {
		return errors.New("must be from 1 to 10,000,000")
	}
	return nil
}

type votesCommand struct {
	Votes       count `default:"10000" help:"How many guests vote, once each."`
	Rate        uint  `default:"1000" help:"Votes a second; 0 sends as fast as answers come."`
	Candidates  count `default:"1200" help:"Entries in the contest."`
	Connections count `default:"512" help:"Connections that the votes share."`
}

func (c votesCommand) rehearse(ctx context.Context, site bench.Site) (any, error) {
	voters, err := site.Guests(ctx, int(c.Votes))
	if err != nil {
		return nil, err
	}
	contest, err := site.OpenContest(ctx, int(c.Candidates))
	if err != nil {
		return nil, err
	}
	defer contest.Close(ctx)
	return contest.Vote(ctx, bench.Load{Count: len(voters), Connections: int(c.Connections), Rate: float64(c.Rate), Keyed: true}, voters)
}

type rushCommand struct {
	People      count `default:"2000" help:"How many watch the board and claim."`
	Plates      count `default:"1000" help:"Plates in the rush."`
	Connections count `default:"512" help:"Connections that the claims share."`
}

func (c rushCommand) rehearse(ctx context.Context, site bench.Site) (any, error) {
	return bench.Opening{People: int(c.People), Plates: int(c.Plates), Connections: int(c.Connections)}.Run(ctx, site)
}

type audienceFlags struct {
	Subscribers count            `default:"1000" help:"Live connections."`
	Transport   client.Transport `default:"websocket" enum:"websocket,sse" help:"websocket or sse."`
}

type fanOutCommand struct {
	Audience audienceFlags `embed:""`
	Rate     count         `default:"5" help:"Posts a second."`
	Seconds  count         `default:"10" help:"How long to post for."`
	Stalled  uint16        `placeholder:"N" help:"More subscribers, which never read. One is cut after some megabytes."`
}

func (c fanOutCommand) rehearse(ctx context.Context, site bench.Site) (any, error) {
	channel, err := site.Channel(ctx, c.Audience.Transport)
	if err != nil {
		return nil, err
	}
	result, err := bench.FanOut{
		Subscribers: int(c.Audience.Subscribers), Stalled: int(c.Stalled), Rate: float64(c.Rate), Duration: time.Duration(c.Seconds) * time.Second,
	}.Run(ctx, site.Progress, channel)
	return result, cmp.Or(err, result.Err())
}

type reconnectCommand struct {
	Audience audienceFlags `embed:""`
}

func (c reconnectCommand) rehearse(ctx context.Context, site bench.Site) (any, error) {
	channel, err := site.Channel(ctx, c.Audience.Transport)
	if err != nil {
		return nil, err
	}
	result, err := bench.Reconnect(ctx, site.Progress, channel, int(c.Audience.Subscribers))
	return result, cmp.Or(err, result.Err())
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "hubbub-bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, status io.Writer) error {
	var flags commands
	parser, err := kong.New(&flags, kong.Name("hubbub-bench"), kong.Writers(out, status), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Rehearse an event against your own Hubbub site. What a rehearsal makes stays there: a "+
			"contest or rush, or an account and its posts. So use a copy of the site, or back it up first."))
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see \"hubbub-bench --help\")", err)
	}
	if !strings.HasPrefix(flags.URL, "http://") && !strings.HasPrefix(flags.URL, "https://") {
		return fmt.Errorf("--url must look like http://127.0.0.1:8080, not %q", flags.URL)
	}
	bar := progress.New(status)
	site := bench.Site{Admin: client.Client{URL: strings.TrimSuffix(flags.URL, "/"), Token: flags.Token}, Progress: bar.Show}
	// Only someone who runs the site may load it.
	if err := site.Admin.Call(ctx, http.MethodGet, "/tokens", nil, nil); err != nil {
		return fmt.Errorf("%w: check --url, and that --token is an admin's", err)
	}
	result, err := command.Selected().Target.Interface().(rehearsal).rehearse(ctx, site)
	bar.Clear()
	if ctx.Err() != nil {
		err = errors.New("interrupted; any figures are partial")
	}
	if result != nil && !reflect.ValueOf(result).IsZero() {
		err = errors.Join(err, report(out, result, flags.JSON))
	}
	if err == nil {
		_, _ = fmt.Fprintln(status, "Every answer, every delivery and the final state were as they should be.")
	}
	return err
}
