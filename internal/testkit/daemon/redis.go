package daemon

import (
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
	Port int
	dir  string
}

// StartRedis starts a server with extra lines of configuration. In them, $PORT stands for its port.
func StartRedis(settings ...string) (*Redis, error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "hubbub-redis-")
	if err != nil {
		return nil, err
	}
	r := &Redis{Port: port, dir: dir}
	config := strings.Join(append([]string{"bind 127.0.0.1", "port $PORT", `save ""`}, settings...), "\n") + "\n"
	err = os.WriteFile(filepath.Join(dir, "redis.conf"), []byte(strings.ReplaceAll(config, "$PORT", strconv.Itoa(port))), 0o600)
	if err == nil {
		err = r.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return r, nil
}

// Start runs the server again after Kill, from the file that it last saved.
func (r *Redis) Start() error {
	program, err := Find("redis-server", "redis-server")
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
