package daemon

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// PgBouncer is a pooler with its default settings, apart from where it listens and whom it lets in.
type PgBouncer struct {
	*Process
	Port int
	dir  string
}

// StartPgBouncer starts a pooler in front of every database on a loopback port.
func StartPgBouncer(serverPort int) (*PgBouncer, error) {
	program, err := Find("pgbouncer", "pgbouncer")
	if err != nil { // Debian keeps it off an ordinary user's PATH
		if program, err = Find("/usr/sbin/pgbouncer", "pgbouncer"); err != nil {
			return nil, err
		}
	}
	b := &PgBouncer{}
	if b.Port, err = FreePort(); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("", "hubbub-pgbouncer-"); err != nil {
		return nil, err
	}
	config := fmt.Sprintf("[databases]\n* = host=127.0.0.1 port=%d user=hubbub\n"+
		"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\nunix_socket_dir =\nauth_type = any\n", serverPort, b.Port)
	cmd := exec.Command(program, "pgbouncer.ini")
	cmd.Dir = b.dir
	if err = errors.Join(os.WriteFile(filepath.Join(b.dir, "pgbouncer.ini"), []byte(config), 0o644), dropRoot(cmd)); err == nil {
		b.Process, err = Start(cmd)
	}
	if err == nil {
		err = b.AwaitPort(b.Port)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(b.dir))
	}
	return b, nil
}

// Close kills the pooler and removes its files.
func (b *PgBouncer) Close() {
	b.Kill()
	_ = os.RemoveAll(b.dir)
}
