//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/progress"
)

// A lab has the programs under test, and a PostgreSQL with its default, durable settings.
// Each measurement gets new server processes, an empty Redis and an empty database.
type lab struct {
	dir, hubbub, centrifugo, bun string
	round                        int
	postgres                     *daemon.Postgres
	figures                      figures
	bar                          *progress.Bar
}

func openLab(c measureCommand) (_ *lab, err error) {
	l := &lab{hubbub: c.Hubbub, centrifugo: c.Centrifugo, bun: c.Bun, bar: progress.New(os.Stderr)}
	if l.dir, err = os.MkdirTemp("", "hubbub-bench-"); err != nil {
		return nil, err
	}
	if l.hubbub == "" {
		l.hubbub, err = daemon.BuildHubbub(l.dir)
	}
	if err == nil {
		l.postgres, err = daemon.StartPostgres()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(l.dir))
	}
	return l, nil
}

func (l *lab) close() {
	l.postgres.Close()
	_ = os.RemoveAll(l.dir)
}

// inOrder stops at the first step that fails.
func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// inTurn runs the steps that are compared. Each round starts with another, so that none gains by its place.
func (l *lab) inTurn(steps ...func() error) error {
	first := l.round % len(steps)
	return inOrder(slices.Concat(steps[first:], steps[:first])...)
}

// record keeps one measurement, and shows it at once.
func (l *lab) record(name string, value float64) {
	l.bar.Clear()
	fmt.Fprintf(os.Stderr, "%s: %s\n", name, round(value))
	l.figures.add(name, value)
}

// recordUnless keeps a measurement unless making it failed, and passes that error on.
func (l *lab) recordUnless(err error, name string, value float64) error {
	if err == nil {
		l.record(name, value)
	}
	return err
}

// A node is a running Hubbub.
type node struct {
	bench.Site
	process     *daemon.Process
	redis       *daemon.Redis
	databaseURL string
}

// execute runs statements straight on the node's database.
func (n node) execute(ctx context.Context, statements ...string) error {
	conn, err := pgx.Connect(ctx, n.databaseURL)
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if err == nil {
			_, err = conn.Exec(ctx, statement)
		}
	}
	return errors.Join(err, conn.Close(ctx))
}

// A setup is how a node is started.
type setup struct{ redis, postgres, rateLimits bool }

var production = setup{redis: true, postgres: true}

func (l *lab) withHubbub(ctx context.Context, with setup, use func(n node) error) (err error) {
	var n node
	token := rand.Text()
	cmd := exec.Command(l.hubbub, "serve", "--listen=127.0.0.1:0", "--admin-token", token, "--data", l.dir+"/"+token)
	cmd.Env = []string{} // Like its peers, it runs on its defaults, whatever GOGC or HUBBUB_REDIS_URL the shell has.
	if !with.rateLimits {
		cmd.Args = append(cmd.Args, "--rate-limits=off")
	}
	if with.redis {
		if n.redis, err = daemon.StartRedis(); err != nil {
			return err
		}
		defer n.redis.Close()
		cmd.Args = append(cmd.Args, "--redis-url", n.redis.URL())
	}
	if with.postgres {
		if n.databaseURL, err = l.postgres.NewDatabase(ctx); err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, "--database-url", n.databaseURL)
	}
	server, err := daemon.StartHubbub(cmd)
	if err != nil {
		return err
	}
	defer server.Kill()
	n.process, n.Site = server.Process, bench.Site{Admin: client.Client{URL: server.URL, Token: token}, Progress: l.bar.Show}
	return use(n)
}

// usage is what a process has used so far.
type usage struct {
	cpu      time.Duration
	resident int
}

func usageOf(process *daemon.Process) usage {
	proc, err := procfs.NewProc(process.PID())
	var stat procfs.ProcStat
	if err == nil {
		stat, err = proc.Stat()
	}
	if err != nil {
		panic(fmt.Sprintf("a server died while it was measured: %v\n%s", err, process.Output()))
	}
	return usage{cpu: time.Duration(stat.CPUTime() * float64(time.Second)), resident: stat.ResidentMemory()}
}
