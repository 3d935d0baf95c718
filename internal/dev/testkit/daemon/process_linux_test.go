package daemon_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
)

// The main thread never ends, so no test may run on it.
func init() { runtime.LockOSThread() }

func TestAChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	var thread int
	child := testkit.AtOnce(1, func(int) *daemon.Process {
		runtime.LockOSThread() // never unlocked, so the thread ends with this goroutine
		thread = syscall.Gettid()
		return testkit.Must(daemon.Start(exec.Command("sleep", "600")))
	})[0]
	t.Cleanup(child.Kill)
	testkit.Eventually(t, "the thread has ended", func() bool {
		_, err := os.Stat(fmt.Sprint("/proc/self/task/", thread))
		return err != nil
	})
	testkit.Check(t, child.Ended())
	testkit.Equal(t, "its process group", testkit.Must(syscall.Getpgid(child.PID())), child.PID())

	child.Signal(syscall.SIGTERM)
	_ = child.Wait()
	testkit.Equal(t, "its end", child.Ended().Error(), fmt.Sprintf("sleep (process %d) ended with signal: terminated", child.PID()))
}

func TestAFailedStartSaysHowTheProcessEnded(t *testing.T) {
	for script, want := range map[string]string{"exit 0": "exit status 0", "exit 3": "exit status 3", "kill -9 $$": "signal: killed"} {
		child := testkit.Must(daemon.Start(exec.Command("sh", "-c", "echo last words; "+script)))
		said := child.Await(func(context.Context) error { return errors.New("not yet") }).Error()
		if !strings.Contains(said, want) || !strings.Contains(said, "last words") {
			t.Errorf("%q gave %q, want %q and its output", script, said, want)
		}
	}
}

func TestAPortThatWasGivenIsReservedAgainstOtherProcesses(t *testing.T) {
	_, err := net.ListenPacket("unixgram", fmt.Sprint("@hubbub-port-", testkit.Must(daemon.FreePort())))
	testkit.Refused(t, err, syscall.EADDRINUSE)
}
