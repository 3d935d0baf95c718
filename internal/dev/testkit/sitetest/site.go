// Package sitetest runs a whole server inside a test, and calls it through the public API.
// Every answer is held to the OpenAPI description that the server publishes.
package sitetest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
	"hubbub/server"
	"hubbub/server/httpx"
	"hubbub/server/siteapi"
)

// The credentials of every test site.
const (
	AdminToken = "the-admin-token"
	Password   = "correct horse battery"
)

// A Site is one running node. Its Node's ledger has no domains, and serves to name and delete keys.
type Site struct {
	*testkit.Node
	Server *server.Server
	URL    string
	// Nobody has no identity, and Admin has the admin token.
	Nobody, Admin Caller
	// Stop shuts the node down as SIGTERM does, and waits for it.
	Stop func()

	t testing.TB
}

// Each runs a test on a site for each pair of stores.
func Each(t *testing.T, test func(t *testing.T, site *Site), configure ...func(*server.Config)) {
	t.Helper()
	testkit.EachConfig(t, func(t *testing.T, config store.Config) { test(t, Start(t, config, configure...)) })
}

// Start runs a site with the default settings, as changed by configure, until the test ends.
func Start(t testing.TB, stores store.Config, configure ...func(*server.Config)) *Site {
	t.Helper()
	return serve(t, testkit.Open(t, stores), configure)
}

// Peer runs another node on the same stores.
func (s *Site) Peer(configure ...func(*server.Config)) *Site { return serve(s.t, s.Node, configure) }

// NoRateLimits is a setting for Start.
func NoRateLimits(config *server.Config) { config.NoRateLimits = true }

func serve(t testing.TB, node *testkit.Node, configure []func(*server.Config)) *Site {
	t.Helper()
	config := server.Config{
		Options: httpx.Options{
			AdminToken: AdminToken, Logger: testkit.Logger(t),
			HashCost: account.HashCost{MemoryKiB: 1 << 10, Passes: 1, Threads: 1}, // tests log in hundreds of times
		},
		PushLimit: 200, DrainFor: 10 * time.Millisecond,
		// A busy machine is neither a timeout nor an outage.
		Patience: testkit.Deadline, PreviewTimeout: testkit.Deadline, MinOutage: testkit.Deadline,
	}
	for _, change := range configure {
		change(&config)
	}
	site := &Site{Node: node, Server: testkit.Must(server.New(node.Store, config)), t: t}
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	transport := &http.Transport{MaxIdleConnsPerHost: 256}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- site.Server.Serve(ctx, listener) }()
	site.Stop = sync.OnceFunc(func() {
		transport.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Errorf("the server failed: %v", err)
		}
		site.Server.Close()
	})
	t.Cleanup(site.Stop)

	site.URL = "http://" + listener.Addr().String()
	site.Nobody = NewCaller(t, client.Client{URL: site.URL, HTTP: &http.Client{Transport: transport}})
	site.Admin = site.Nobody.As(AdminToken)
	return site
}

// Guest is a new guest.
func (s *Site) Guest() Caller {
	s.t.Helper()
	return s.Nobody.As(Decode[client.Session](s.Nobody.Post("/guests", nil).Want(http.StatusCreated)).Token)
}

// User is a new member.
func (s *Site) User(username string) Caller {
	s.t.Helper()
	answer := s.Nobody.Post("/users", Object{"username": username, "password": Password}).Want(http.StatusCreated)
	session := Decode[client.Session](answer)
	user := s.Nobody.As(session.Token)
	user.ID = session.User.ID
	return user
}

// Staff is a new user with the role "operator" or "admin".
func (s *Site) Staff(username, role string) Caller {
	s.t.Helper()
	user := s.User(username)
	s.Admin.Patch(fmt.Sprint("/users/", user.ID), Object{"role": role}).Want(http.StatusOK)
	return user
}

// AssertRebuildMatches checks that SQL adds up, and that Redis holds what a rebuild would load.
func (s *Site) AssertRebuildMatches() {
	s.t.Helper()
	report := Decode[siteapi.Report](s.Admin.Get("/site/check").Want(http.StatusOK))
	if report.Found > 0 || len(report.Busy) > 0 || report.Compared == 0 {
		s.t.Fatalf("after comparing %d partitions, without %v:\n%s", report.Compared, report.Busy, strings.Join(report.Problems, "\n"))
	}
}
