package testkit

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const ownMounts = "HUBBUB_TEST_OWN_MOUNTS"

// RunAgainWithOwnMounts repeats a test in namespaces of its own, as an ordinary user who may mount a Disk.
// It reports false inside that run, and where the system forbids it: the caller then goes on by itself.
func RunAgainWithOwnMounts(t *testing.T, variables ...string) (ran bool) {
	if os.Getenv(ownMounts) != "" {
		return false
	}
	const nobody, capSysAdmin = 65534, 21
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") || f.Name == "test.timeout" {
			cmd.Args = append(cmd.Args, "-"+f.Name+"="+f.Value.String())
		}
	})
	cmd.Env = append(append(os.Environ(), variables...), ownMounts+"=1")
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS, AmbientCaps: []uintptr{capSysAdmin}, Pdeathsig: syscall.SIGKILL,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getgid(), Size: 1}},
	}
	runtime.LockOSThread() // the child dies with the thread that started it
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		t.Logf("no user namespace: %v", err)
		return false
	}
	Check(t, cmd.Wait())
	return true
}

// A Disk is a file system in memory, which a test can fill.
type Disk struct {
	Dir    string
	shrunk bool
}

const roomyDisk = "size=4g"

// NewDisk mounts a disk until the test ends. It works only under RunAgainWithOwnMounts.
func NewDisk(t testing.TB) (*Disk, error) {
	if os.Getenv(ownMounts) == "" {
		return nil, errors.New("this system forbids user namespaces")
	}
	d := &Disk{Dir: t.TempDir()}
	if err := syscall.Mount("tmpfs", d.Dir, "tmpfs", 0, roomyDisk); err != nil {
		return nil, fmt.Errorf("this system forbids mounts in a user namespace: %w", err)
	}
	t.Cleanup(func() { Check(t, syscall.Unmount(d.Dir, syscall.MNT_DETACH)) })
	return d, nil
}

// shrink spares Fill gigabytes of writing.
func (d *Disk) shrink() error {
	const spare = 20 << 20 // for what others write meanwhile
	var usage syscall.Statfs_t
	if err := syscall.Statfs(d.Dir, &usage); err != nil {
		return err
	}
	return d.resize(fmt.Sprint("size=", (usage.Blocks-usage.Bfree)*uint64(usage.Bsize)+spare))
}

// Fill writes to the disk until the system refuses.
func (d *Disk) Fill() error {
	if !d.shrunk {
		if err := d.shrink(); err != nil {
			return err
		}
		d.shrunk = true
	}
	ballast, err := os.OpenFile(d.ballast(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer ballast.Close()
	for chunk := make([]byte, 64<<10); err == nil; {
		_, err = ballast.Write(chunk)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return nil
	}
	return err
}

// MakeRoom undoes Fill.
func (d *Disk) MakeRoom() error {
	d.shrunk = false
	return errors.Join(d.resize(roomyDisk), os.Remove(d.ballast()))
}

func (d *Disk) ballast() string { return filepath.Join(d.Dir, "ballast") }

func (d *Disk) resize(size string) error {
	return syscall.Mount("tmpfs", d.Dir, "tmpfs", syscall.MS_REMOUNT, size)
}
