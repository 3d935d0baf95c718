//go:build unix

package chaos

import (
	"regexp"
	"strings"
	"syscall"
	"time"

	"hubbub/internal/store"
)

// aim is how long a fault waits for its moment before it counts as a miss.
const aim = 15 * time.Second

// It bites if requests that were in flight lost their answers.
var killNode = fault{"kill -9 of a node", func(r *run) bool {
	n := pick(r, r.nodes)
	cut := n.cut.Load()
	_ = within(aim/5, holds(func() bool { return n.inFlight.Load() > 1 }))
	r.wantNodesAlive()
	n.kills.Add(1)
	n.process.Kill()
	r.start(n)
	return n.cut.Load() > cut
}}

// It bites if the node had written entries and PostgreSQL took the transaction from it.
// The other node must then acknowledge writes while this one is still frozen.
var freezeNode = fault{"node frozen in mid-commit", func(r *run) bool {
	ctx, n := r.t.Context(), pick(r, r.nodes)
	defer n.process.Signal(syscall.SIGCONT)
	var transaction string
	err := within(aim, func() (err error) {
		n.process.Signal(syscall.SIGSTOP)
		transaction, err = store.Value[string](r.stores.DB.Row(ctx, `
			SELECT backend_xid::text FROM pg_stat_activity JOIN pg_locks USING (pid)
			WHERE application_name = $1 AND backend_xid IS NOT NULL AND relation = 'entries'::regclass AND mode = 'RowExclusiveLock'
				AND query NOT ILIKE 'commit'`, n.name))
		if err != nil {
			n.process.Signal(syscall.SIGCONT)
		}
		return err
	})
	if err != nil {
		return false
	}
	var status string
	r.await("the transaction ends", holds(func() bool {
		status, err = store.Value[string](r.stores.DB.Row(ctx, `SELECT pg_xact_status($1::text::xid8)`, transaction))
		return err == nil && status != "in progress"
	}))
	r.awaitWrite()
	return status == "aborted"
}}

// It bites if writes were turned away, and PostgreSQL had to recover from its log.
var crashPostgres = fault{"PostgreSQL crashed and restarted", func(r *run) bool {
	unserved := r.unserved.Load()
	r.postgres.Crash()
	missed := within(aim, holds(func() bool { return r.unserved.Load() > unserved }))
	r.await("PostgreSQL starts", r.postgres.Start)
	return missed == nil && strings.Contains(r.postgres.Output(), "automatic recovery in progress")
}}

// It bites if a hub had to fetch from SQL what its link did not bring.
var silencePubSub = fault{"pub/sub links silenced", func(r *run) bool {
	repaired := r.gapsRepaired()
	return r.proxy.SilenceSubscribers() > 0 && within(aim, holds(func() bool { return r.gapsRepaired() > repaired })) == nil
}}

var gapsMetric = regexp.MustCompile(`\nhubbub_gaps_repaired_total (\d+)`)

func (r *run) gapsRepaired() (total int64) {
	for _, n := range r.nodes {
		metrics := obtain(r.site, "metrics are read", func() (string, error) { return r.get("http://" + n.metrics + "/metrics") })
		total += wholeNumber(gapsMetric.FindStringSubmatch(metrics)[1])
	}
	return total
}
