package testkit

import (
	"sync"
	"testing"

	"hubbub/internal/dev/testkit/daemon"
)

// Fleet starts a real Redis, Sentinel set or Cluster for one test.
func Fleet(t testing.TB, topology daemon.Topology, security daemon.Security) *daemon.Fleet {
	t.Helper()
	fleet, err := daemon.StartFleet(topology, security)
	Require(t, err)
	t.Cleanup(fleet.Close)
	return fleet
}

// EachTopology runs a test for each way to run Redis, and waits for them. They mostly wait,
// so they run side by side however few the cores are.
func EachTopology(t *testing.T, test func(t *testing.T, topology daemon.Topology)) {
	t.Helper()
	var running sync.WaitGroup
	for _, topology := range daemon.Topologies {
		running.Go(func() { t.Run(string(topology), func(t *testing.T) { test(t, topology) }) })
	}
	running.Wait()
}
