// Command hubbub runs live votes, plate rushes, rooms for questions and a feed.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"hubbub/internal/https"
)

// exitDoNotRestart is EX_CONFIG, after which deploy/hubbub.service waits for a person.
const exitDoNotRestart = 78

type commands struct {
	Demo    demoCommand    `cmd:"" help:"Try it on a throwaway site with a simulated crowd."`
	Serve   serveCommand   `cmd:"" help:"Run your site."`
	Backup  backupCommand  `cmd:"" help:"Copy a site to a file, while it runs."`
	Restore restoreCommand `cmd:"" help:"Put a backup in place of a stopped site."`
	Copy    copyCommand    `cmd:"" help:"Move a stopped site from SQLite to PostgreSQL."`
	Check   checkCommand   `cmd:"" help:"Recount SQL, and compare Redis with it."`
	Verify  verifyCommand  `cmd:"" help:"Check the draw of any site's lottery."`
	Recover recoverCommand `cmd:"" help:"Get back in when no admin can log in."`
	Health  healthCommand  `cmd:"" help:"Ask a running node whether it can take writes."`
	Version versionCommand `cmd:"" help:"Print which build this is."`
}

// A terminal is where a command talks: results on out, and logs and progress on err.
type terminal struct {
	out, err io.Writer
}

func (t terminal) say(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format+"\n", args...) }

func main() {
	defer raiseHeapFloor()()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:], terminal{os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "hubbub:", strings.ReplaceAll(err.Error(), "\n", "; "))
		if errors.Is(err, https.ErrRefused) {
			os.Exit(exitDoNotRestart)
		}
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, t terminal) error {
	parser, err := kong.New(&commands{},
		kong.Name("hubbub"),
		kong.Description(description),
		kong.DefaultEnvars("HUBBUB"),
		kong.ValueFormatter(func(value *kong.Value) string { return value.Help }), // without its variable
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Writers(t.out, t.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(t),
	)
	if err != nil {
		return err
	}
	parser.Model.HelpFlag.Help = "Show this help."
	command, err := parser.Parse(respell(args))
	if err != nil {
		return fmt.Errorf("%w (see \"%s --help\")", err, commandOf(err))
	}
	return command.Run()
}

// raiseHeapFloor makes collections rarer until release is called. Under a crowd's requests a small
// heap is collected dozens of times a second, each time with every connection's stack. The block
// counts as live, but is never touched and so takes no memory itself.
func raiseHeapFloor() (release func()) {
	block := make([]byte, 16<<20)
	return func() { runtime.KeepAlive(block) }
}
