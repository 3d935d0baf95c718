//go:build unix

package chaos

import (
	"regexp"
	"slices"
	"strings"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

// It bites if writes were turned away, and PostgreSQL had to recover from its log.
var crashPostgres = outage{"PostgreSQL crashed and restarted", func(r *run, meanwhile func()) bool {
	turnedAway := r.watchFor503()
	r.postgres.Crash()
	missed := within(aim, holds(turnedAway))
	meanwhile()
	r.await("PostgreSQL starts", r.postgres.Start)
	return missed == nil && strings.Contains(r.postgres.Output(), "automatic recovery in progress")
}}

// The standby is cut off before the primary dies. It bites if commits were waiting for the standby, which never got them.
var failOverPostgres = outage{"PostgreSQL failover to a synchronous standby", func(r *run, meanwhile func()) bool {
	primary, replication := r.postgres, testkit.NewProxy(r.t, daemon.Loopback(r.postgres.Port))
	standby, err := primary.StartStandby(replication.Port)
	testkit.Check(r.t, err)
	r.t.Cleanup(standby.Close)
	testkit.Check(r.t, primary.RequireStandby(r.ctx))
	r.awaitWrite()

	heal := replication.Cut(func(string) bool { return true })
	defer heal()
	missed := within(aim, func() error {
		_, err := store.Value[int](r.stores.DB.Row(r.ctx, `
			SELECT pid FROM pg_stat_activity JOIN pg_locks USING (pid)
			WHERE wait_event = 'SyncRep' AND relation = 'entries'::regclass AND mode = 'RowExclusiveLock' AND query_start < now() - interval '1 s'`))
		return err
	})
	meanwhile()
	primary.Close()
	testkit.Check(r.t, standby.Promote(r.ctx))
	r.postgres = standby
	r.sqlFront.Redirect(daemon.Loopback(standby.Port))
	return missed == nil && heal()
}}

var refusedByDisk = regexp.MustCompile(`(cannot commit|PANIC).*(No space left on device|disk is full)`)

// It bites if a commit failed for lack of room, requests got 503, and /readyz said why.
var fillDisk = outage{"the database's disk filled", func(r *run, meanwhile func()) bool {
	turnedAway := r.watchFor503()
	var logs []func() string
	for _, n := range r.nodes {
		logs = append(logs, n.process.Tail())
	}
	if r.postgres != nil {
		logs = append(logs, r.postgres.Tail())
	}
	r.await("the disk is full", r.disk.Fill)
	missed := within(aim, holds(func() bool {
		// The database may free a file of its own.
		return r.disk.Fill() == nil && slices.ContainsFunc(logs, func(log func() string) bool { return refusedByDisk.MatchString(log()) }) &&
			turnedAway() && r.readiness(r.nodes[0]) == "sql_unavailable"
	}))
	meanwhile()
	testkit.Check(r.t, r.disk.MakeRoom())
	if r.postgres != nil {
		// With no room for its log, it stops.
		r.await("PostgreSQL is up", func() error {
			if r.postgres.Ended() != nil {
				return r.postgres.Start()
			}
			return r.postgres.Exec(r.ctx, `SELECT`)
		})
	}
	return missed == nil
}}
