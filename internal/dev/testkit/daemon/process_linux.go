package daemon

import (
	"errors"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

func attributes(cmd *exec.Cmd) *syscall.SysProcAttr {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	return cmd.SysProcAttr
}

// tieToParent makes a child die with its parent, and keeps it out of the parent's process group:
// when a group with a frozen member is orphaned, the system hangs up on every process in it.
func tieToParent(cmd *exec.Cmd) {
	attributes(cmd).Pdeathsig = syscall.SIGKILL
	attributes(cmd).Setpgid = true
}

// reserve keeps FreePort in other processes from giving a port, until this one ends.
// It holds a socket's abstract name, which needs no file and no cleaning up.
func reserve(port int) bool {
	socket, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return true // a sandbox may forbid these sockets
	}
	if err = syscall.Bind(socket, &syscall.SockaddrUnix{Name: "@hubbub-port-" + strconv.Itoa(port)}); err != nil {
		_ = syscall.Close(socket)
	}
	return !errors.Is(err, syscall.EADDRINUSE)
}

// dropRoot hands a command and its folder to nobody, because PostgreSQL refuses to run as root.
func dropRoot(cmd *exec.Cmd) error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	attributes(cmd).Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(cmd.Dir, uid, gid)
}
