package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/client"
	"hubbub/internal/progress"
	"hubbub/server"
	"hubbub/server/httpx"
	"hubbub/server/siteapi"
)

// openBeside opens a site for a maintenance task, whether or not it is running.
func openBeside(ctx context.Context, flags storeFlags, t terminal) (*node, error) {
	stores := flags.config()
	stores.BesideServer = true
	n := &node{}
	logger := slog.New(slog.NewTextHandler(t.err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if err := n.open(ctx, server.Config{Options: httpx.Options{Logger: logger}}, stores); err != nil {
		n.close()
		return nil, err
	}
	n.sayIfRestored(t)
	return n, nil
}

type checkCommand struct {
	Stores storeFlags `embed:""`
}

func (c checkCommand) Run(ctx context.Context, t terminal) error {
	n, err := openBeside(ctx, c.Stores, t)
	if err != nil {
		return err
	}
	defer n.close()
	report, err := n.check(ctx, t)
	if err != nil {
		return err
	}
	switch {
	case report.Found > 0:
		return fmt.Errorf("the check found %d problems; to mend those in Redis, delete its keys that begin with %s, "+
			"and a running node rebuilds them", report.Found, n.stores.Prefix)
	case len(report.Busy) > 0:
		return fmt.Errorf("no problem was found, but %s changed too fast to be compared with Redis: check again in a quiet moment",
			strings.Join(report.Busy, ", "))
	case n.stores.RedisInProcess():
		t.say("SQL adds up. Without --redis-url, only the server can reach its Redis: compare that at /console/site.")
	default:
		t.say("SQL adds up, and Redis agrees with it in all %d partitions.", report.Compared)
	}
	return nil
}

// check prints each problem that it finds.
func (n *node) check(ctx context.Context, t terminal) (siteapi.Report, error) {
	bar := progress.New(t.err)
	report, err := n.server.Check(ctx, !n.stores.RedisInProcess(), bar.Step("Checking"))
	bar.Clear()
	for _, problem := range report.Problems {
		t.say("%s", problem)
	}
	return report, err
}

type recoverCommand struct {
	Username  string     `arg:"" help:"The account to recover."`
	PublicURL string     `name:"public-url" placeholder:"URL" help:"The site's address, for the link (default: where it was last served)."`
	Stores    storeFlags `embed:""`
}

func (c recoverCommand) Run(ctx context.Context, t terminal) error {
	n, err := openBeside(ctx, c.Stores, t)
	if err != nil {
		return err
	}
	defer n.close()
	served, err := n.stores.Address(ctx)
	if err != nil {
		return err
	}
	path, err := n.server.RecoveryPath(ctx, c.Username)
	if errors.Is(err, account.ErrUserNotFound) {
		return fmt.Errorf("nobody is called %q: check the spelling, or sign up under that name first", c.Username)
	}
	if err == nil {
		t.say("%s is an admin. Set a new password within a day at this link, which works once:\n\n  %s\n",
			c.Username, strings.TrimSuffix(cmp.Or(c.PublicURL, served, "http://127.0.0.1:8080"), "/")+path)
	}
	return err
}

type healthCommand struct {
	Listen string `placeholder:"HOST:PORT" help:"The node's own --listen (default: 127.0.0.1:8080, or :443 for HTTPS)."`
	Domain string `placeholder:"NAME" help:"The node's own --domain, if it serves HTTPS."`
}

func (c healthCommand) Run(ctx context.Context, t terminal) error {
	scheme, listen, node := "http", defaultListen, client.Client{}
	if c.Domain != "" {
		// It asks this machine, tells no secret, and may not know a private authority.
		node.HTTP = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
		scheme, listen = "https", defaultSecureListen
	}
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(c.Listen, listen))
	if err != nil {
		return fmt.Errorf("--listen must look like 127.0.0.1:8080: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, localURL(address)+"/readyz", nil)
	if err != nil {
		return err
	}
	request.URL.Scheme = scheme
	response, err := node.Fetch(request)
	if err == nil && response.Status == http.StatusBadRequest && c.Domain == "" {
		return errors.New("the node seems to serve HTTPS: give its --domain too")
	}
	if err = cmp.Or(err, response.Err()); err != nil {
		return fmt.Errorf("the node is not ready: %w", err)
	}
	t.say("ready")
	return nil
}
