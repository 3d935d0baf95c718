//go:build unix

package chaos

import (
	"regexp"
	"strings"
	"syscall"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

// aim is how long a fault waits for its moment before it counts as a miss.
const aim = 15 * time.Second

// It bites if requests that were in flight lost their answers.
var killNode = fault{"kill -9 of a node", func(r *run) bool {
	n := pick(r, r.nodes)
	cut := n.cut.Load()
	_ = within(aim/5, holds(func() bool { return n.inFlight.Load() > 1 }))
	r.kill(n)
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

// The patch is held on its way to Redis. It bites if, with the node dead, SQL has the edit and Redis is
// still frozen without it. The other node must then show the edit and take votes, by itself.
var killDuringEdit = fault{"node killed between an edit's commit and its patch", func(r *run) bool {
	const contest = "contest:1"
	i := r.random.IntN(len(r.nodes))
	n, other, master := r.nodes[i], r.nodes[(i+1)%len(r.nodes)], r.masterOf(contest)
	r.editing.Lock()
	defer r.editing.Unlock()
	edit := r.renaming()
	title := edit.Subject
	edit.Key = title
	resume, caught := r.catch(r.frontOf(master).LoseRequest, title, func() {
		r.acting.Go(func() {
			_, _ = r.client(n).As(edit.token).WithKey(edit.Key).Send(r.ctx, edit.method, edit.path, edit.body)
		})
	})
	defer r.newMember(patience).write(edit) // the operator tries again in the end
	r.kill(n)
	resume()
	defer r.start(n)

	stored, err := store.Value[string](r.stores.DB.Row(r.ctx, `SELECT title FROM contests WHERE id = 1`))
	summary := master.Client.Get(r.ctx, r.stores.Prefix+"{"+contest+"}:contest").Val()
	if !caught || err != nil || stored != title || strings.Contains(summary, title) || r.meta(master, contest, "state") != "frozen" {
		return false
	}
	votes := r.count(Vote)
	testkit.Check(r.t, within(patience, holds(func() bool {
		shown, err := r.get("http://" + other.address + "/api/v1" + contestPath)
		if err == nil && !strings.Contains(shown, title) {
			r.t.Fatalf("%s shows the contest without its committed edit: %s", other.name, shown)
		}
		return err == nil && r.count(Vote) > votes
	})))
	return true
}}

// It bites if a hub had to fetch from SQL what its link did not bring.
var silencePubSub = fault{"pub/sub links silenced", func(r *run) bool {
	repaired := r.gapsRepaired()
	return r.frontOf(r.fleet.Members[0]).SilenceSubscribers() > 0 && within(aim, holds(func() bool { return r.gapsRepaired() > repaired })) == nil
}}

var gapsMetric = regexp.MustCompile(`\nhubbub_gaps_repaired_total (\d+)`)

func (r *run) gapsRepaired() (total int64) {
	for _, n := range r.nodes {
		metrics := obtain(r.site, "metrics are read", func() (string, error) { return r.get("http://" + n.metrics + "/metrics") })
		total += wholeNumber(gapsMetric.FindStringSubmatch(metrics)[1])
	}
	return total
}
