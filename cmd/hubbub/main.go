// Command hubbub runs a live feed, live votes and plate rushes.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run the site."`
	Demo    demoCommand    `cmd:"" help:"Try it: a throwaway site with a contest, a rush and a simulated crowd."`
	Backup  backupCommand  `cmd:"" help:"Copy the SQLite database, photos included, while the site runs."`
	Restore restoreCommand `cmd:"" help:"Put a backup in place of a stopped site's SQLite database."`
	Check   checkCommand   `cmd:"" help:"Recount SQL, and compare Redis with it."`
	Recover recoverCommand `cmd:"" help:"Make a user an admin, and print a link that sets a new password."`
	Health  healthCommand  `cmd:"" help:"Ask a running node whether it can take writes, as a container's health check does."`
	Version versionCommand `cmd:"" help:"Print which build this is."`
}

// A terminal is where a command talks: results on out, and logs and progress on err.
type terminal struct {
	out, err io.Writer
}

func (t terminal) say(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format+"\n", args...) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:], terminal{os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "hubbub:", strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, t terminal) error {
	parser, err := kong.New(&commands{},
		kong.Name("hubbub"),
		kong.Description("A live feed, a live vote and a plate rush, for the moments when a crowd acts at once.\n\n"+
			"Try it with \"hubbub demo\", then run your own site with \"hubbub serve\"."),
		kong.DefaultEnvars("HUBBUB"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Writers(t.out, t.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(t),
	)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see \"hubbub --help\")", err)
	}
	return command.Run()
}
