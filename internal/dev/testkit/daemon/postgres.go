package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// Postgres is a PostgreSQL cluster in a temporary folder.
type Postgres struct {
	*Process
	Port      int
	dir       string
	settings  []string
	databases atomic.Int64
}

// StartPostgres makes and starts a cluster, with extra settings such as "fsync=off".
func StartPostgres(settings ...string) (*Postgres, error) { return StartPostgresIn("", settings...) }

// StartPostgresIn is StartPostgres with the cluster's folder inside another.
func StartPostgresIn(parent string, settings ...string) (*Postgres, error) {
	return makePostgres(parent, settings, "initdb", "--auth=trust", "--encoding=UTF8", "--no-locale")
}

// StartStandby starts a copy of the cluster that follows it until Promote, through its own port or a proxy's.
func (p *Postgres) StartStandby(port int) (*Postgres, error) {
	return makePostgres(filepath.Dir(p.dir), p.settings, "pg_basebackup",
		"--host=127.0.0.1", "--port="+strconv.Itoa(port), "--write-recovery-conf", "--checkpoint=fast", "--no-manifest")
}

// RequireStandby makes each commit wait until a standby has it. It returns when one has all that came before.
func (p *Postgres) RequireStandby(ctx context.Context) error {
	if err := errors.Join(p.Exec(ctx, `ALTER SYSTEM SET synchronous_standby_names = '*'`), p.Exec(ctx, `SELECT pg_reload_conf()`)); err != nil {
		return err
	}
	// The checkpointer is what tells the other processes to wait.
	return p.Await(func(ctx context.Context) error {
		if err := p.Exec(ctx, `SELECT 1 / count(*) FROM pg_stat_replication WHERE sync_state = 'sync'`); err != nil {
			return err
		}
		return errors.Join(p.Exec(ctx, `CHECKPOINT`), p.Exec(ctx, `COMMENT ON DATABASE postgres IS 'replicated'`))
	})
}

// Promote makes a standby take writes.
func (p *Postgres) Promote(ctx context.Context) error { return p.Exec(ctx, "SELECT pg_promote()") }

// Demote starts the cluster again as a standby, which follows nobody.
func (p *Postgres) Demote() error {
	p.Crash()
	if err := os.WriteFile(filepath.Join(p.dir, "data", "standby.signal"), nil, 0o644); err != nil {
		return err
	}
	return p.Start()
}

// makePostgres has a program fill a new cluster's folder, and starts it.
func makePostgres(parent string, settings []string, program string, args ...string) (*Postgres, error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "hubbub-postgres-")
	if err != nil {
		return nil, err
	}
	p := &Postgres{Port: port, dir: dir, settings: settings}
	if err = p.initialise(program, args); err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return p, nil
}

func (p *Postgres) initialise(program string, args []string) error {
	cmd, err := p.command(program, append(args, "--username=hubbub", "--no-sync")...)
	if err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// Start runs the cluster again after Crash.
func (p *Postgres) Start() error {
	args := []string{"-h", "127.0.0.1", "-p", strconv.Itoa(p.Port), "-k", "", "-N", "400"}
	for _, setting := range p.settings {
		args = append(args, "-c", setting)
	}
	cmd, err := p.command("postgres", args...)
	if err != nil {
		return err
	}
	if p.Process, err = Start(cmd); err != nil {
		return err
	}
	return p.Await(func(ctx context.Context) error { return p.Exec(ctx, "SELECT 1") })
}

// FindPostgresProgram looks where Debian keeps the server's programs, then on the PATH.
func FindPostgresProgram(program string) (string, error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + program); len(found) > 0 {
		return Find(found[len(found)-1], "postgresql")
	}
	return Find(program, "postgresql")
}

func (p *Postgres) command(program string, args ...string) (*exec.Cmd, error) {
	path, err := FindPostgresProgram(program)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, append([]string{"-D", filepath.Join(p.dir, "data")}, args...)...)
	cmd.Dir = p.dir
	return cmd, dropRoot(cmd)
}

// NewDatabase makes an empty database, and returns the value for --database-url.
func (p *Postgres) NewDatabase(ctx context.Context) (string, error) {
	name := "site" + strconv.FormatInt(p.databases.Add(1), 10)
	return p.url(name), p.Exec(ctx, "CREATE DATABASE "+name)
}

func (p *Postgres) url(database string) string {
	return "postgres://hubbub@" + Loopback(p.Port) + "/" + database + "?sslmode=disable"
}

// Exec runs a statement outside any site's database.
func (p *Postgres) Exec(ctx context.Context, statement string) error {
	conn, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// Crash stops the cluster at once, so that it must recover when it starts again.
func (p *Postgres) Crash() {
	p.Signal(syscall.SIGQUIT)
	_ = p.Wait()
}

// Close stops the cluster and removes its files.
func (p *Postgres) Close() {
	p.Crash()
	_ = os.RemoveAll(p.dir)
}
