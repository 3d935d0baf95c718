//go:build linux

package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"

	"github.com/coder/websocket"

	"hubbub/internal/client"
	"hubbub/internal/dev/bench"
	"hubbub/internal/dev/testkit/daemon"
)

//go:embed centrifugo.json
var centrifugoConfig []byte

func (l *lab) withCentrifugo(_ context.Context, use func(pushServer) error) error {
	redis, err := daemon.StartRedis()
	if err != nil {
		return err
	}
	defer redis.Close()
	if err := os.WriteFile(l.dir+"/centrifugo.json", centrifugoConfig, 0o600); err != nil {
		return err
	}
	process, url, err := listenOnLoopback(func(port int) *exec.Cmd {
		cmd := exec.Command(l.centrifugo, "--config", l.dir+"/centrifugo.json")
		cmd.Env = []string{"CENTRIFUGO_HTTP_SERVER_PORT=" + strconv.Itoa(port), "CENTRIFUGO_ENGINE_REDIS_ADDRESS=" + redis.Addr()}
		return cmd
	})
	if err != nil {
		return err
	}
	defer process.Kill()
	return use(newPushServer(process, bench.Channel{
		URL: url, Published: http.StatusOK, Saying: `"result"`,
		Publish: func(mark string) bench.Request {
			return bench.Request{Path: "/api/publish", Authorization: "apikey bench", Body: `{"channel":"bench","data":` + peerMessage(mark) + `}`}
		},
		Subscribe: func(ctx context.Context, _ string) (client.Subscriber, error) {
			socket, err := bench.Dial(ctx, url+"/connection/websocket", nil,
				`{"id":1,"connect":{}}`+"\n"+`{"id":2,"subscribe":{"channel":"bench"}}`)
			return &centrifugoSubscriber{Socket: socket}, err
		},
	}))
}

// listenOnLoopback starts a server on a free port, and waits until it takes connections.
func listenOnLoopback(command func(port int) *exec.Cmd) (process *daemon.Process, url string, err error) {
	port, err := daemon.FreePort()
	if err != nil {
		return nil, "", err
	}
	if process, err = daemon.Start(command(port)); err != nil {
		return nil, "", err
	}
	return process, "http://" + daemon.Loopback(port), process.AwaitPort(port)
}

// A centrifugoSubscriber skips to the answer to its subscription, and answers pings.
type centrifugoSubscriber struct {
	client.Socket
	subscribed bool
}

func (s *centrifugoSubscriber) Read(visit func([]byte)) error {
	for {
		var refusal error
		err := s.Socket.Read(func(frame []byte) {
			if !s.subscribed && bytes.Contains(frame, []byte(`"error"`)) {
				refusal = fmt.Errorf("the subscription was refused: %s", frame)
			}
			if bytes.HasPrefix(frame, []byte("{}")) || bytes.Contains(frame, []byte("\n{}")) {
				refusal = s.Write(context.Background(), websocket.MessageText, []byte("{}"))
			}
			if s.subscribed = s.subscribed || bytes.Contains(frame, []byte(`"subscribe"`)); s.subscribed {
				visit(frame)
			}
		})
		if refusal != nil {
			return refusal
		}
		if err != nil || s.subscribed {
			return err
		}
	}
}
