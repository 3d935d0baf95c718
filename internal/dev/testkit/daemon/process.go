// Package daemon starts the real servers that tests and benchmarks run against, on loopback.
package daemon

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"time"
)

// ErrNotInstalled marks a program that this machine lacks.
var ErrNotInstalled = errors.New("not installed")

// startTimeout is generous, because a loaded machine may be running many tests at once.
const startTimeout = 90 * time.Second

// A Process is a child that dies with its parent, where the system allows.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error

	mu     sync.Mutex
	output bytes.Buffer
}

// Start runs a command, and keeps what it prints.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	tieToParent(cmd)
	started := make(chan error)
	go func() {
		// Linux takes the thread that starts a child for its parent, so that thread must outlast it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			p.err = cmd.Wait()
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Process) Write(printed []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(printed)
}

// Output is all that the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Tail returns a function that gives what the process has printed since Tail was called.
func (p *Process) Tail() func() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	from := p.output.Len()
	return func() string {
		p.mu.Lock()
		defer p.mu.Unlock()
		return string(p.output.Bytes()[from:])
	}
}

// PID is the system's id of the process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Wait returns how the process ended.
func (p *Process) Wait() error {
	<-p.exited
	return p.err
}

// Ended is nil while the process runs, and then gives its exit status or the signal that ended it.
func (p *Process) Ended() error {
	select {
	case <-p.exited:
		return fmt.Errorf("%s (process %d) ended with %v", filepath.Base(p.cmd.Path), p.PID(), p.cmd.ProcessState)
	default:
		return nil
	}
}

// Kill ends the process as kill -9 does.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	<-p.exited
}

// Await polls until the process is ready. If it never is, Await kills it and reports its output.
func (p *Process) Await(ready func(ctx context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-p.exited:
			return fmt.Errorf("%w before it was ready: %w\n%s", p.Ended(), err, p.Output())
		case <-ctx.Done():
			p.Kill()
			return fmt.Errorf("%s was not ready after %v: %w\n%s", p.cmd.Path, startTimeout, err, p.Output())
		}
	}
}

// AwaitPort is Await for a process that is ready once it listens on a loopback port.
func (p *Process) AwaitPort(port int) error {
	return p.Await(func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", Loopback(port))
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

// givenPorts may look free, since their servers have yet to start.
var givenPorts sync.Map

// FreePort picks a port below the range that outgoing connections use,
// so that it is still free when a killed server starts again.
func FreePort() (int, error) {
	for range 100 {
		port := 10_000 + rand.IntN(22_000)
		if _, given := givenPorts.LoadOrStore(port, true); given || !reserve(port) {
			continue
		}
		if listener, err := net.Listen("tcp", Loopback(port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, errors.New("found no free port")
}

// Loopback is the address of a local port.
func Loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

// Find looks for a program on the PATH, and names the Debian package that has it.
func Find(program, debianPackage string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("%s is %w: install %s", program, ErrNotInstalled, debianPackage)
	}
	return path, nil
}
