//go:build linux

package main

import (
	"context"
	_ "embed"
	"net/http"
	"os"
	"os/exec"
	"strconv"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/dev/testkit/daemon"
)

//go:embed relay.js
var relaySource []byte

func (l *lab) withRelay(_ context.Context, use func(pushServer) error) error {
	if err := os.WriteFile(l.dir+"/relay.js", relaySource, 0o600); err != nil {
		return err
	}
	process, url, err := listenOnLoopback(func(port int) *exec.Cmd {
		cmd := exec.Command(l.bun, l.dir+"/relay.js")
		cmd.Env = []string{"PORT=" + strconv.Itoa(port), "NODE_ENV=production", "DO_NOT_TRACK=1"}
		return cmd
	})
	if err != nil {
		return err
	}
	defer process.Kill()
	return use(newPushServer(process, bench.Channel{
		URL: url, Published: http.StatusOK,
		Publish:   func(mark string) bench.Request { return bench.Request{Path: "/", Body: peerMessage(mark)} },
		Subscribe: func(ctx context.Context, _ string) (client.Subscriber, error) { return bench.Dial(ctx, url, nil) },
	}))
}

func newPushServer(process *daemon.Process, channel bench.Channel) pushServer {
	return pushServer{process: process, empty: usageOf(process), channel: channel}
}

// peerMessage is as long as the event of one of Hubbub's posts.
func peerMessage(mark string) string {
	return `{"content":"` + bench.Pad(mark, len(`{"content":""}`)) + `"}`
}
