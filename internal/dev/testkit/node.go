package testkit

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A Node is a ledger on open stores, closed when the test ends.
type Node struct {
	Store  *store.Store
	Ledger *ledger.Ledger
	t      testing.TB
}

// EachStore runs a test on both pairs of stores. It should register its domain, then call StartReconciler.
func EachStore(t *testing.T, test func(t *testing.T, node *Node)) {
	t.Helper()
	EachConfig(t, func(t *testing.T, config store.Config) { test(t, Open(t, config)) })
}

// Open opens the configured stores.
func Open(t testing.TB, config store.Config) *Node {
	t.Helper()
	s, err := store.Open(t.Context(), config)
	Check(t, err)
	t.Cleanup(func() { Check(t, s.Close()) })
	return (&Node{Store: s, t: t}).Peer(ledger.Options{})
}

// Peer is another ledger on the same stores, as a second node or a restart would have.
func (n *Node) Peer(options ledger.Options) *Node {
	options.Logger = Logger(n.t)
	if options.Patience == 0 {
		options.Patience = Deadline
	}
	if options.CheckEvery == 0 {
		options.CheckEvery = 200 * time.Millisecond
	}
	peer := &Node{Store: n.Store, Ledger: ledger.New(n.Store, options), t: n.t}
	n.t.Cleanup(peer.Ledger.Close)
	return peer
}

// StartReconciler runs the ledger's timers until the test ends.
func (n *Node) StartReconciler() { Run(n.t, n.Ledger.Run) }

// EmptyRedis loses everything in Redis.
func (n *Node) EmptyRedis() {
	n.t.Helper()
	Check(n.t, n.Store.Redis.FlushAll(n.t.Context()).Err())
}

// DeleteKeys loses some of a partition's keys, and fails if none of them existed.
func (n *Node) DeleteKeys(p ledger.Partition, names ...string) {
	n.t.Helper()
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = n.Ledger.Keyspace(p).Key(name)
	}
	if deleted := Must(n.Store.Redis.Del(n.t.Context(), keys...).Result()); deleted == 0 {
		n.t.Fatalf("%s has none of the keys %q", p, names)
	}
}

// AssertRebuildMatches checks that every partition's live keys are what a rebuild would load.
func (n *Node) AssertRebuildMatches() {
	n.t.Helper()
	for _, p := range Must(n.Ledger.Partitions(n.t.Context())) {
		differences, err := n.Ledger.Compare(n.t.Context(), p)
		Check(n.t, err)
		if len(differences) > 0 {
			n.t.Fatalf("%s differs from its rebuild:\n%s", p, strings.Join(differences, "\n"))
		}
	}
}

// Run runs a service until the test ends, and waits for it to stop.
func Run(t testing.TB, service func(ctx context.Context) error) {
	var running sync.WaitGroup
	running.Go(func() {
		if err := service(t.Context()); err != nil {
			t.Errorf("a service failed: %v", err)
		}
	})
	t.Cleanup(running.Wait)
}

// Logger prints warnings and errors with the test's output.
func Logger(t testing.TB) *slog.Logger {
	return slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
}
