//go:build unix

package chaos

import (
	"strings"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
)

var (
	cutFromRedis = cutNode("a node cut off from Redis", "redis_unavailable", func(r *run) (fronts []*testkit.Proxy) {
		for _, front := range r.fronts {
			fronts = append(fronts, front)
		}
		return fronts
	})
	cutFromSQL = cutNode("a node cut off from PostgreSQL", "sql_unavailable", func(r *run) []*testkit.Proxy { return []*testkit.Proxy{r.sqlFront} })
)

// cutNode bites if the node's /readyz named the store. The other node must then acknowledge writes by itself.
func cutNode(name, code string, fronts func(*run) []*testkit.Proxy) outage {
	return outage{name, func(r *run, meanwhile func()) bool {
		n := pick(r, r.nodes)
		for _, front := range fronts(r) {
			defer front.Cut(func(greeting string) bool { return strings.Contains(greeting, n.name) })()
		}
		missed := within(aim, holds(func() bool { return r.readiness(n) == code }))
		r.awaitWrite()
		meanwhile()
		return missed == nil
	}}
}

// A master and one node are parted from the replica, the Sentinels or peers, and the other node. Both sides reach SQL.
// It bites if the master went on taking writes, and the replica was promoted while it still called itself the master.
var splitNetwork = fault{"network split, with a master and a node on each side", func(r *run) bool {
	p, n := pick(r, busy), pick(r, r.nodes)
	master, replica := r.replicated(p)
	names := []string{n.name}
	if r.fleet.Topology == daemon.Cluster {
		names = append(names, obtain(r.site, "the master names itself", func() (string, error) { return master.Client.ClusterMyID(r.ctx).Result() }))
	}
	defer r.allowPromotion(replica)()
	r.rewound = true
	twoMasters := func() bool {
		for port, front := range r.fronts {
			isMasters := port == master.PublicPort || port == master.PublicBusPort
			defer front.Cut(func(greeting string) bool { return containsAny(greeting, names) != isMasters })()
		}
		// Most of the crowd is soon waiting for a part that its node cannot reach.
		for range 8 {
			m := r.newMember(patience)
			r.acting.Go(func() { actOn[p](m) })
		}
		replicated, diverged := r.redisSeq(replica, p), false
		if within(testkit.Deadline, holds(func() bool {
			diverged = diverged || replicated > 0 && r.redisSeq(master, p) > replicated
			return replica.IsMaster(r.ctx)
		})) != nil {
			return false
		}
		r.awaitWrite(writeTo[p])
		return diverged && master.IsMaster(r.ctx)
	}()
	r.settle(p)
	return twoMasters
}}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
