package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// A postgresSite is backed up and restored by PostgreSQL's own programs.
type postgresSite struct {
	// db has no migrations run on it.
	db            *DB
	url, password string
}

func reachPostgres(ctx context.Context, address string) (*postgresSite, error) {
	config, err := pgx.ParseConfig(address)
	parsed, urlErr := url.Parse(address)
	if err != nil || urlErr != nil || !strings.HasPrefix(address, "postgres") {
		return nil, errDatabaseURL
	}
	// Anyone on the machine can read a program's arguments, so the password goes by the environment.
	if parsed.User != nil {
		parsed.User = url.User(parsed.User.Username())
	}
	query := parsed.Query()
	query.Del("password")
	parsed.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")

	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(1)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(unreachable(err), pool.Close())
	}
	return &postgresSite{db: newDB(pool, pool, postgresDialect{}), url: parsed.String(), password: config.Password}, nil
}

func (p *postgresSite) exists(ctx context.Context) (bool, error) {
	return Value[bool](p.db.Row(ctx, `SELECT to_regclass('site') IS NOT NULL AND to_regclass('partitions') IS NOT NULL`))
}

// run runs one of PostgreSQL's programs to its end.
func (p *postgresSite) run(ctx context.Context, in io.Reader, out io.Writer, program string, args ...string) error {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &complaints
	cmd.Env = append(os.Environ(), "PGPASSWORD="+p.password)
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is not on the PATH: install PostgreSQL's client programs", program)
	case err != nil && complaints.Len() > 0:
		return errors.New(oneLine(errors.New(complaints.String())))
	default:
		return err
	}
}

func (p *postgresSite) dump(ctx context.Context, target string, progress Progress) error {
	size, err := Value[int64](p.db.Row(ctx, `SELECT pg_database_size(current_database())`))
	if err != nil {
		return err
	}
	return writeBackup(target, size, progress, func(file *os.File) error {
		return p.run(ctx, nil, file, "pg_dump", "--format=custom", "--no-password", "--dbname="+p.url)
	})
}

// BackupPostgres writes one committed moment of a site to a new file in pg_dump's format, while the site runs.
func BackupPostgres(ctx context.Context, databaseURL, target string, progress Progress) error {
	p, err := reachPostgres(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer func() { _ = p.db.close() }()
	switch exists, err := p.exists(ctx); {
	case err != nil:
		return err
	case !exists:
		return errors.New("there is no site in that database: correct --database-url")
	}
	return p.dump(ctx, target, progress)
}

// RestorePostgres puts a dump in place of a stopped site's database, whole or not at all.
// A site that was there is kept in the data folder.
func RestorePostgres(ctx context.Context, site Config, backup string, progress Progress) (done Restored, err error) {
	source, err := openBackup(backup)
	if err != nil {
		return done, err
	}
	defer source.Close()
	p, err := reachPostgres(ctx, site.DatabaseURL)
	if err != nil {
		return done, err
	}
	defer func() { _ = p.db.close() }()
	if err := p.requireStopped(ctx); err != nil {
		return done, err
	}
	kept, err := p.keep(ctx, site.DataDir, progress)
	if err != nil {
		return done, err
	}
	var before *replaced
	if kept.Kept != "" {
		if before, err = readReplacedPostgres(ctx, site.DatabaseURL); err != nil {
			_ = os.Remove(kept.Kept)
			return done, fmt.Errorf("the site that is there cannot be read, and nothing was changed (%s): try again, or restore into an empty database", oneLine(err))
		}
	}
	wasKept := isKeptSQLite(source)
	if wasKept {
		done, err = restoreKept(ctx, site.DatabaseURL, backup, before, progress)
	} else {
		err = p.load(ctx, source)
	}
	if err != nil {
		_, _ = os.Remove(kept.Kept), os.Remove(site.DataDir) // the folder only if it is empty
		return Restored{}, refuseBackup(backup, err)
	}
	if !wasKept {
		done, err = finishLoad(ctx, site, before)
	}
	if done.Kept, done.KeptAsDump = kept.Kept, kept.KeptAsDump; err != nil && done.Kept != "" {
		err = fmt.Errorf("%w; to go back, restore %s", err, done.Kept)
	}
	return done, err
}

func finishLoad(ctx context.Context, site Config, before *replaced) (Restored, error) {
	db, err := openPostgres(ctx, site)
	if err != nil {
		return Restored{}, err
	}
	done, err := db.finishRestore(ctx, before)
	return done, errors.Join(err, db.close())
}

// requireStopped looks for a node's reading of the watermarks, which comes every second.
// Connections alone prove nothing, since a pooler keeps them open.
func (p *postgresSite) requireStopped(ctx context.Context) error {
	const others = `FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'`
	var connections int
	var since time.Time
	if err := p.db.Row(ctx, `SELECT count(*), now() `+others).Scan(&connections, &since); err != nil {
		return err
	}
	for polls := 0; connections > 0 && polls < 50; polls++ {
		time.Sleep(50 * time.Millisecond)
		running, err := Value[bool](p.db.Row(ctx, `SELECT count(*) > 0 `+others+` AND query_start > $1 AND query ~ 'partitions|rush_'`, since))
		if err != nil {
			return err
		}
		if running {
			return errors.New("a Hubbub server is using this database: stop every node first")
		}
	}
	return nil
}

// keep makes a dump of a database that is not as Hubbub left it, such as one with a table of someone else's.
func (p *postgresSite) keep(ctx context.Context, dataDir string, progress Progress) (done Restored, err error) {
	if exists, err := p.exists(ctx); !exists {
		return done, err
	}
	if err = os.MkdirAll(dataDir, 0o700); err == nil {
		done.Kept = keptName(SQLitePath(dataDir))
		done.KeptAsDump = keepAsSQLite(ctx, p.db, done.Kept, progress)
	}
	if done.KeptAsDump != nil {
		done.Kept = keptName(filepath.Join(dataDir, "hubbub.dump"))
		err = p.dump(ctx, done.Kept, progress)
	}
	if err != nil {
		return Restored{}, fmt.Errorf("the site that is there cannot be kept, and nothing was changed (%w): "+
			"name a writable folder with --data, or restore into an empty database", err)
	}
	return done, nil
}

// load runs the dump in one transaction, which is committed only if all of it was read and holds a site.
func (p *postgresSite) load(ctx context.Context, dump *os.File) error {
	script, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		_, _ = fmt.Fprintf(writer, "BEGIN; SET client_min_messages = error; %s;\n", dropTables())
		err := p.writeSQL(ctx, dump, writer)
		if err == nil {
			_, _ = io.WriteString(writer, "\nRESET search_path; SELECT FROM site, partitions, goose_db_version LIMIT 0; COMMIT;\n")
		}
		_ = writer.Close()
		written <- err
	}()
	err := p.run(ctx, script, nil, "psql", "--no-psqlrc", "--quiet", "--no-password", "--set=ON_ERROR_STOP=1", "--dbname="+p.url)
	_ = script.Close()
	return errors.Join(err, <-written)
}

// writeSQL takes pg_dump's plain format as well as its archives.
func (p *postgresSite) writeSQL(ctx context.Context, dump *os.File, to io.Writer) error {
	head, tail := make([]byte, 64), make([]byte, 512)
	_, _ = dump.ReadAt(head, 0)
	if !bytes.Contains(head, []byte("-- PostgreSQL database dump")) {
		return p.run(ctx, nil, to, "pg_restore", "--clean", "--if-exists", "--no-owner", "--no-privileges", "--file=-", "--", dump.Name())
	}
	_, _ = dump.ReadAt(tail, max(0, sizeOf(dump.Name())-int64(len(tail))))
	if !bytes.Contains(tail, []byte("-- PostgreSQL database dump complete")) {
		return errors.New("the dump is cut short")
	}
	_, err := io.Copy(to, dump)
	return err
}

var createTable = regexp.MustCompile(`CREATE TABLE (?:IF NOT EXISTS )?(\w+)`)

// dropTables drops all of ours, since an older backup does not know the newer ones.
func dropTables() string {
	names := []string{"goose_db_version", "outbox_queues", "outbox_messages"} // no file creates these
	files, _ := fs.Glob(migrations, "migrations/*.sql")
	for _, file := range files {
		text, _ := migrations.ReadFile(file)
		for _, match := range createTable.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return `DROP TABLE IF EXISTS ` + strings.Join(names, ", ") + ` CASCADE`
}
