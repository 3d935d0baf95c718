package daemon

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Redis is a redis-server that saves only when told to.
type Redis struct {
	*Process
	Port    int
	dir     string
	release Release
}

// A Release is a kind and version of server. The zero value is the redis-server on the PATH.
type Release struct{ folder, program string }

// The releases that scripts/install-programs puts in the tools' cache.
var (
	Valkey9 = Release{"valkey-9", "valkey-server"}
	Redis6  = Release{"redis-6.2", "redis-server"}
)

func (r Release) find() (string, error) {
	if r == (Release{}) {
		return Find("redis-server", "redis-server")
	}
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	tools := cmp.Or(os.Getenv("HUBBUB_TEST_TOOLS"), filepath.Join(cache, "hubbub"))
	return Find(filepath.Join(tools, r.folder, "bin", r.program), `it with "make programs"`)
}

// StartRedis starts a server with extra lines of configuration. In them, $PORT stands for its port.
func StartRedis(settings ...string) (*Redis, error) { return Release{}.Start(settings...) }

// Start is StartRedis for this release.
func (r Release) Start(settings ...string) (*Redis, error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	return r.startOn(port, settings)
}

func (r Release) startOn(port int, settings []string) (*Redis, error) {
	dir, err := os.MkdirTemp("", "hubbub-redis-")
	if err != nil {
		return nil, err
	}
	server := &Redis{Port: port, dir: dir, release: r}
	config := strings.Join(append([]string{"bind 127.0.0.1", "port $PORT", `save ""`}, settings...), "\n") + "\n"
	err = os.WriteFile(filepath.Join(dir, "redis.conf"), []byte(strings.ReplaceAll(config, "$PORT", strconv.Itoa(port))), 0o600)
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return server, nil
}

// Start runs the server again after Kill, from the file that it last saved.
func (r *Redis) Start() error {
	program, err := r.release.find()
	if err != nil {
		return err
	}
	cmd := exec.Command(program, "./redis.conf")
	if config, _ := os.ReadFile(filepath.Join(r.dir, "redis.conf")); strings.Contains(string(config), "\nsentinel ") {
		cmd.Args = append(cmd.Args, "--sentinel")
	}
	cmd.Dir = r.dir
	if r.Process, err = Start(cmd); err != nil {
		return err
	}
	return r.AwaitPort(r.Port)
}

// Addr is the server's host and port.
func (r *Redis) Addr() string { return Loopback(r.Port) }

// URL is the value for --redis-url.
func (r *Redis) URL() string { return "redis://" + r.Addr() }

// Close kills the server and removes its files.
func (r *Redis) Close() {
	r.Kill()
	_ = os.RemoveAll(r.dir)
}
