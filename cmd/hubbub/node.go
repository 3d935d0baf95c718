package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
	"hubbub/server"
)

// A node is a server with its stores and ports open, about to serve.
type node struct {
	stores              *store.Store
	server              *server.Server
	listener            net.Listener
	localURL, publicURL string
	cleanups            []func()
}

// startNode takes the ports first, so that a taken one is refused before any migration.
func startNode(ctx context.Context, flags nodeFlags, config server.Config, stores store.Config) (_ *node, err error) {
	n := &node{}
	defer func() {
		if err != nil {
			n.close()
		}
	}()
	if n.listener, err = n.listen("--listen", cmp.Or(flags.Listen, defaultListen)); err != nil {
		return nil, err
	}
	n.localURL = localURL(n.listener.Addr())
	n.publicURL = cmp.Or(strings.TrimSuffix(flags.PublicURL, "/"), n.localURL)
	var private net.Listener
	if flags.MetricsListen != "" {
		if private, err = n.listen("--metrics-listen", flags.MetricsListen); err != nil {
			return nil, err
		}
	}
	if err := n.open(ctx, config, stores); err != nil {
		return nil, err
	}
	if private != nil {
		n.serveBeside(private, &http.Server{Handler: n.server.Diagnostics(), ReadHeaderTimeout: 10 * time.Second})
		config.Logger.Info("serving metrics", "url", localURL(private.Addr())+"/metrics")
	}
	return n, nil
}

// open wires a server to its stores.
func (n *node) open(ctx context.Context, config server.Config, stores store.Config) (err error) {
	slog.SetDefault(config.Logger) // net/http and background work log there
	redis.SetLogger(redisLogger{config.Logger})
	if n.stores, err = store.Open(ctx, stores); err != nil {
		return err
	}
	n.cleanups = append(n.cleanups, func() { _ = n.stores.Close() })
	if n.server, err = server.New(n.stores, config); err != nil {
		return err
	}
	n.cleanups = append(n.cleanups, n.server.Close)
	return nil
}

func (n *node) listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, explainListening(flag, address, err)
	}
	n.cleanups = append(n.cleanups, func() { _ = listener.Close() })
	return listener, nil
}

func explainListening(flag, address string, err error) error {
	_, port, _ := net.SplitHostPort(address)
	switch {
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("this user may not listen on %q: run deploy/hubbub.service, which grants that, or give %s a port above 1023", address, flag)
	case errors.Is(err, syscall.EADDRINUSE) && (port == "80" || port == "443"): // browsers and authorities come to no other
		return fmt.Errorf("another web server has port %s: stop it, or put Hubbub behind it without --domain, as docs/deploying.md says", port)
	default:
		return fmt.Errorf("cannot listen on %q (%w): give %s a free address, such as 127.0.0.1:8081", address, cmp.Or(errors.Unwrap(err), err), flag)
	}
}

// serveBeside runs a second server until the node closes.
func (n *node) serveBeside(listener net.Listener, server *http.Server) {
	go func() { _ = server.Serve(listener) }()
	n.cleanups = append(n.cleanups, func() { _ = server.Close() })
}

func (n *node) close() {
	for _, cleanup := range slices.Backward(n.cleanups) {
		cleanup()
	}
}

// redisLogger keeps go-redis's line for each failed dial out of the ordinary log.
type redisLogger struct{ *slog.Logger }

func (l redisLogger) Printf(ctx context.Context, format string, args ...any) {
	l.DebugContext(ctx, fmt.Sprintf(format, args...))
}
