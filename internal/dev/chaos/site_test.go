//go:build unix

package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

const (
	adminToken = "the-admin-token"
	// An empty site numbers its first contest and rush so.
	contestPath, rushPath = "/contests/1", "/rushes/1"
)

// A site is real processes on loopback, with a contest, a rush and a room open.
type site struct {
	t      *testing.T
	binary string
	config store.Config
	nodes  []*node
	http   *http.Client
	// stores is the test's own way into SQL.
	stores *store.Store

	// These are nil where the test does not break them.
	fleet    *daemon.Fleet
	postgres *daemon.Postgres
	disk     *testkit.Disk
	// Every link to a store goes through a proxy. Those of Redis go by their ports.
	sqlFront *testkit.Proxy
	fronts   map[int]*testkit.Proxy
	// noDisk is why this machine gave it none.
	noDisk error
}

// A node keeps its addresses when it is restarted.
type node struct {
	name, address, metrics string
	process                *daemon.Hubbub
	earlierLogs            []string
	killed                 bool
	// A request is cut if the node was killed while it was in flight.
	inFlight, kills, cut atomic.Int64
}

func newSite(t *testing.T, binary string, config store.Config) *site {
	transport := &http.Transport{MaxIdleConnsPerHost: 128}
	t.Cleanup(transport.CloseIdleConnections)
	return &site{t: t, binary: binary, config: config, http: &http.Client{Transport: transport}}
}

// newBreakableSite has stores of its own, and SQL on a disk of its own.
func newBreakableSite(t *testing.T, binary string, l layout) *site {
	s, folder := newSite(t, binary, store.Config{}), ""
	if s.disk, s.noDisk = testkit.NewDisk(t); s.disk != nil {
		folder = s.disk.Dir
	}
	if l.topology == "" {
		s.config.DataDir = cmp.Or(folder, t.TempDir())
		return s
	}
	// Killing PostgreSQL loses nothing that it gave to the system, so it need not wait for the disk.
	postgres, err := daemon.StartPostgresIn(folder, "fsync=off", "max_wal_size=128MB", "wal_keep_size=48MB")
	testkit.Require(t, err)
	t.Cleanup(postgres.Close)
	s.postgres, s.sqlFront, s.fronts = postgres, testkit.NewProxy(t, daemon.Loopback(postgres.Port)), map[int]*testkit.Proxy{}
	s.fleet, err = l.release.StartFleetBehind(func(port int) int {
		front := testkit.NewProxy(t, daemon.Loopback(port))
		s.fronts[front.Port] = front
		return front.Port
	}, l.topology, daemon.Security{Password: "the-redis-password"})
	testkit.Require(t, err)
	t.Cleanup(s.fleet.Close)
	s.config.RedisURL = s.fleet.URL()
	s.config.DatabaseURL = strings.Replace(testkit.Must(postgres.NewDatabase(t.Context())), daemon.Loopback(postgres.Port), s.sqlFront.Addr, 1)
	return s
}

func (s *site) mostNodes() int {
	if s.config.RedisURL == "" {
		return 1
	}
	return 2
}

func (s *site) frontOf(server *daemon.Member) *testkit.Proxy { return s.fronts[server.PublicPort] }

// open starts the nodes and launches the events.
func (s *site) open(nodes int, p plan) {
	for i := range nodes {
		n := &node{name: fmt.Sprint("node", i+1), address: freeAddress(), metrics: freeAddress()}
		s.start(n)
		s.nodes = append(s.nodes, n)
		s.t.Cleanup(func() { s.dismiss(n) })
	}
	s.stores = testkit.Open(s.t, store.Config{DataDir: s.config.DataDir, DatabaseURL: s.config.DatabaseURL, BesideServer: true}).Store

	s.launch("contests", sheet("name", p.candidates, func(i int) string { return fmt.Sprint("Candidate ", i) }),
		map[string]any{"title": "Contest", "captcha": "none", "votes_per_voter": VotesPerVoter, "votes_per_candidate": VotesPerCandidate,
			"per_address": VotersPerAddress})
	s.blockAnAddress()
	s.openRoom()
	s.launch("rushes", sheet("plate", p.plates, plateName),
		map[string]any{"title": "Rush", "captcha": "none", "entry": "guests", "hold_seconds": p.holdSeconds, "per_address": HoldersPerAddress})
}

func freeAddress() string { return daemon.Loopback(testkit.Must(daemon.FreePort())) }

func plateName(i int) string { return fmt.Sprintf("京A%05d", i) }

func sheet(header string, rows int, row func(i int) string) []byte {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	return []byte(strings.Join(lines, "\n"))
}

func (s *site) launch(kind string, rows []byte, settings any) {
	s.await("the "+kind+" are launched", func() error {
		_, err := s.admin().WithKey("launch").Launch(s.t.Context(), kind, settings, rows)
		return err
	})
}

func (s *site) client(n *node) client.Client {
	return client.Client{URL: "http://" + n.address, HTTP: s.http}
}

func (s *site) admin() client.Client { return s.client(s.nodes[0]).As(adminToken) }

// command runs the binary on the site's stores. It gives the name on each of its links to them.
func (s *site) command(name string, args ...string) *exec.Cmd {
	if s.config.DatabaseURL == "" {
		return exec.Command(s.binary, append(args, "--data", s.config.DataDir)...)
	}
	return exec.Command(s.binary, append(args, "--redis-url", withParameter(s.config.RedisURL, "client_name", name),
		"--database-url", withParameter(s.config.DatabaseURL, "application_name", name))...)
}

func withParameter(address, name, value string) string {
	parsed := testkit.Must(url.Parse(address))
	query := parsed.Query()
	query.Set(name, value)
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func (s *site) kill(n *node) {
	wantRunning(s.t, n.name, n.process.Process)
	n.kills.Add(1)
	n.killed = true
	n.process.Kill()
}

func (s *site) start(n *node) {
	if n.process != nil {
		n.earlierLogs = append(n.earlierLogs, n.process.Output())
	}
	var process *daemon.Hubbub
	var err error
	// On an overloaded machine a store may answer too late for a node that is starting. Nothing else may stop it.
	_ = within(patience, holds(func() bool {
		process, err = daemon.StartHubbub(s.command(n.name,
			"serve", "--listen", n.address, "--metrics-listen", n.metrics, "--admin-token", adminToken, "--rate-limits", "off",
			"--trusted-proxies", "127.0.0.1"))
		return err == nil || !strings.Contains(err.Error(), "timeout")
	}))
	testkit.Check(s.t, err)
	n.process, n.killed = process, false
}

// wantNodesAlive ends the test if a node has died without being killed by it.
func (s *site) wantNodesAlive() {
	s.t.Helper()
	for _, n := range s.nodes {
		if err := n.process.Ended(); err != nil && !n.killed {
			s.t.Fatalf("%s is gone: %v", n.name, err)
		}
	}
}

// wantStoresAlive fails the test unless every fault has put back what it broke.
func (s *site) wantStoresAlive() {
	if s.postgres == nil {
		return
	}
	wantRunning(s.t, "PostgreSQL", s.postgres.Process)
	for _, server := range s.fleet.Servers() {
		wantRunning(s.t, "Redis at "+server.Addr(), server.Process)
		if s.t.Failed() && s.fleet.Topology == daemon.Cluster {
			state := server.Client.ClusterInfo(context.Background()).Val()
			s.t.Logf("Redis at %s says %.17s, and sees:\n%s", server.Addr(), state, server.Client.ClusterNodes(context.Background()).Val())
		}
	}
}

func wantRunning(t *testing.T, name string, process *daemon.Process) {
	if err := process.Ended(); err != nil {
		t.Errorf("%s is gone: %v, having printed:\n%s", name, err, lastLines(strings.Split(process.Output(), "\n")))
	}
}

func lastLines(lines []string) string { return strings.Join(lines[max(len(lines)-30, 0):], "\n") }

func (s *site) dismiss(n *node) {
	wantRunning(s.t, n.name, n.process.Process)
	n.process.Kill()
	lines := strings.Split(strings.Join(n.earlierLogs, "")+n.process.Output(), "\n")
	// These are the server's own faults, even where the client had hung up before the answer.
	alarms := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return !strings.Contains(line, "panic") && !strings.Contains(line, "fatal error") && !strings.Contains(line, "status=500")
	})
	if len(alarms) > 0 {
		s.t.Errorf("%s logged:\n%s", n.name, strings.Join(alarms[:min(len(alarms), 10)], "\n"))
	}
	if s.t.Failed() {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "INFO msg=request") })
		s.t.Logf("the end of the log of %s:\n%s", n.name, lastLines(lines))
	}
}

// readiness is the code with which a node's /readyz refuses, if it does.
func (s *site) readiness(n *node) string {
	_, err := s.get("http://" + n.address + "/readyz")
	if refusal, refused := errors.AsType[*client.Error](err); refused {
		return refusal.Code
	}
	return ""
}

// get fetches an address outside the API.
func (s *site) get(address string) (string, error) {
	response, err := client.Client{HTTP: s.http}.Fetch(testkit.Must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, address, nil)))
	if err == nil {
		err = response.Err()
	}
	return string(response.Body), err
}
