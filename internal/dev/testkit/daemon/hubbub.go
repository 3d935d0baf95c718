package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
)

// BuildHubbub compiles the server into a folder, as a release is built.
// It leaves out a debugger's data, which takes most of the linker's time.
func BuildHubbub(dir string) (binary string, err error) {
	binary = filepath.Join(dir, "hubbub")
	build := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "hubbub/cmd/hubbub")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build hubbub: %w\n%s", err, output)
	}
	return binary, nil
}

// Hubbub is a running "hubbub serve" or "hubbub demo".
type Hubbub struct {
	*Process
	URL string
}

var listening = regexp.MustCompile(`Hubbub is listening on (\S+)\n`)

// StartHubbub runs a command, and waits until it says where it listens.
func StartHubbub(cmd *exec.Cmd) (*Hubbub, error) {
	process, err := Start(cmd)
	if err != nil {
		return nil, err
	}
	h := &Hubbub{Process: process}
	return h, h.Await(func(context.Context) error {
		said := listening.FindStringSubmatch(h.Output())
		if said == nil {
			return errors.New("it printed no address")
		}
		h.URL = said[1]
		return nil
	})
}

// Stop sends SIGTERM, and returns how the process ended.
func (h *Hubbub) Stop() error {
	h.Signal(syscall.SIGTERM)
	return h.Wait()
}
