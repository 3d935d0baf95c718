//go:build unix

package chaos

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// The partitions that the crowd keeps busy.
var busy = []ledger.Partition{"feed", "contest:1", "rush:1"}

// Each has an act that writes to it.
var (
	actOn   = map[ledger.Partition]func(*member){"feed": (*member).post, "contest:1": (*member).vote, "rush:1": (*member).rush}
	writeTo = map[ledger.Partition]Kind{"feed": Post, "contest:1": Vote, "rush:1": Claim}
)

// It bites if the partition was there.
var emptyRedis = fault{"Redis emptied", func(r *run) bool {
	p := pick(r, busy)
	master := r.masterOf(p)
	return r.redisSeq(master, p) > 0 && master.Client.FlushAll(r.ctx).Err() == nil
}}

// It bites if the file lacks committed writes.
var restoreOlderFile = fault{"Redis restarted from an older file", func(r *run) bool {
	p := pick(r, busy)
	master := r.masterOf(p)
	r.save(master)
	outrun := r.outrun(master, p)
	r.restart(master)
	return outrun
}}

// Commits are held up while Redis takes some posts, goes back to a file from before them, and takes
// as many others. It bites if all that ends while the first posts still await their receipts.
var forkHistory = fault{"Redis history forked at the same seq", func(r *run) bool {
	const feed = "feed"
	master := r.masterOf(feed)
	r.firstAuthor()
	// post returns once the journal has grown by so many entries.
	post := func(count int64) error {
		seq := r.redisSeq(master, feed)
		if seq == 0 {
			return errors.New("the feed is being rebuilt")
		}
		for range count {
			r.acting.Go(r.newMember(patience).post)
		}
		return within(aim, holds(func() bool { return r.redisSeq(master, feed) >= seq+count }))
	}
	// This transaction is ended for idling sooner than a write gives up, so its commit shows the bite.
	return r.stores.DB.Write(r.ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(r.ctx, `SELECT FROM partitions WHERE name = $1 FOR UPDATE`, feed); err != nil {
			return err
		}
		saved := r.redisSeq(master, feed)
		r.save(master)
		if err := post(5); err != nil || saved == 0 {
			return errors.Join(err, errors.New("no history was made"))
		}
		lost := r.redisSeq(master, feed)
		r.restart(master)
		return post(lost - max(saved, r.redisSeq(master, feed)))
	}) == nil
}}

// Redis is killed between two steps of a load. It comes back with the half-loaded partition, or with
// whatever it saved before. It bites if the partition was loading.
var restartDuringRebuild = fault{"Redis restarted during a rebuild", func(r *run) bool {
	const contest = "contest:1"
	master := r.masterOf(contest)
	// Only a step of a load has a command's name in capitals among its arguments.
	resume, caught := r.catch(r.frontOf(master).LoseReplyTo, "\r\nHSET\r\n", func() { master.Client.Del(r.ctx, r.metaKey(contest)) })
	defer resume()
	loading := caught && r.meta(master, contest, "state") == "loading"
	if r.random.IntN(2) == 0 {
		r.save(master)
	}
	r.restart(master)
	return loading
}}

// It bites if a write's script ran and its connection was cut in place of the reply.
var loseReply = fault{"reply of a script lost", func(r *run) bool {
	p := pick(r, busy)
	resume, caught := r.catch(r.frontOf(r.masterOf(p)).LoseReplyTo, string(p)+"}:ledger:proof:", func() {})
	resume()
	return caught
}}

// The replica is cut off before its master is killed. It bites if the replica is promoted without
// writes that were committed.
var failOver = fault{"Redis failover to a lagging replica", func(r *run) bool {
	p := pick(r, busy)
	master, replica := r.replicated(p)
	r.tell(master, "ACL", "SETUSER", "default", "-psync", "-sync")
	r.tell(master, "CLIENT", "KILL", "TYPE", "replica")
	lagging := r.outrun(replica, p) && r.redisSeq(replica, p) < r.sqlSeq(p)
	master.Kill()
	r.rewound = true
	defer r.allowPromotion(replica)()
	promoted := within(testkit.Deadline, holds(func() bool { return r.masterOf(p) == replica })) == nil
	if promoted {
		r.awaitWrite(writeTo[p])
	}
	r.await("the old master starts", master.Start)
	r.tell(master, "ACL", "SETUSER", "default", "+psync", "+sync") // Sentinel may have had it saved
	r.settle(p)
	return lagging && promoted
}}

// settle waits until a former master is a replica, and a Cluster is whole again.
func (r *run) settle(p ledger.Partition) {
	r.replicated(p)
	if r.fleet.Topology == daemon.Cluster {
		r.await("the Cluster is whole", func() error {
			return r.fleet.Settle(r.ctx, func(slot int) { r.t.Logf("Redis had dropped its slot %d, and was given it back", slot) })
		})
	}
}

// replicated waits until a partition's master has its replica.
func (r *run) replicated(p ledger.Partition) (master, replica *daemon.Member) {
	replica = obtain(r.site, "a replica is connected", func() (*daemon.Member, error) {
		master = r.masterOf(p)
		return r.fleet.ReplicaOf(r.ctx, master)
	})
	return master, replica
}

func (r *run) allowPromotion(replica *daemon.Member) (forbid func()) {
	if r.fleet.Topology != daemon.Cluster {
		return func() {}
	}
	r.tell(replica, "CONFIG", "SET", "cluster-replica-no-failover", "no")
	return func() { r.tell(replica, "CONFIG", "SET", "cluster-replica-no-failover", "yes") }
}

// It bites if Redis refused commands for lack of memory, requests got 503, and /readyz said why.
var fillRedis = outage{"Redis at maxmemory", func(r *run, meanwhile func()) bool {
	master := r.masterOf(pick(r, busy))
	turnedAway, refused := r.watchFor503(), r.errorReplies(master, "OOM")
	r.tell(master, "CONFIG", "SET", "maxmemory", wholeNumber(master.Client.InfoMap(r.ctx, "memory").Item("Memory", "used_memory"))/4+1)
	defer r.tell(master, "CONFIG", "SET", "maxmemory", 0)
	missed := within(aim, holds(func() bool {
		return turnedAway() && r.errorReplies(master, "OOM") > refused && r.readiness(r.nodes[0]) == "redis_unavailable"
	}))
	meanwhile()
	return missed == nil
}}

// It bites if the partition's keys moved, and commands met it while it was on two shards.
var migrateSlot = fault{"Cluster slot of a busy partition migrated", func(r *run) bool {
	p := pick(r, busy)
	from := r.masterOf(p)
	to := obtain(r.site, "another master is found", func() (*daemon.Member, error) {
		other, err := r.fleet.MasterOf(r.ctx, strconv.Itoa(r.random.Int()))
		if other == from {
			err = errors.New("it is the same one")
		}
		return other, err
	})
	var unnoticed error
	before := r.errorReplies(from, "TRYAGAIN", "ASK")
	moved, err := r.fleet.MoveSlot(r.ctx, r.metaKey(p), from, to, func() {
		unnoticed = within(aim, holds(func() bool { return r.errorReplies(from, "TRYAGAIN", "ASK") >= before+20 }))
	})
	testkit.Check(r.t, err)
	return moved > 0 && unnoticed == nil && r.masterOf(p) == to
}}

func (r *run) metaKey(p ledger.Partition) string {
	return r.stores.Prefix + "{" + string(p) + "}:ledger:meta"
}

func (r *run) masterOf(p ledger.Partition) *daemon.Member {
	return obtain(r.site, "the fleet agrees on a master", func() (*daemon.Member, error) { return r.fleet.MasterOf(r.ctx, r.metaKey(p)) })
}

// meta is one field of a server's own copy of a partition's state, or empty.
func (r *run) meta(server *daemon.Member, p ledger.Partition, field string) string {
	var value *redis.StringCmd
	_, _ = server.Client.Pipelined(r.ctx, func(pipe redis.Pipeliner) error {
		pipe.ReadOnly(r.ctx) // a Cluster's replica needs it, and others refuse it harmlessly
		value = pipe.HGet(r.ctx, r.metaKey(p), field)
		return nil
	})
	return value.Val()
}

func (r *run) redisSeq(server *daemon.Member, p ledger.Partition) int64 {
	return wholeNumber(r.meta(server, p, "seq"))
}

func (r *run) sqlSeq(p ledger.Partition) int64 {
	return obtain(r.site, "the watermark is read", func() (int64, error) {
		return store.Value[int64](r.stores.DB.Row(r.ctx, `SELECT seq FROM partitions WHERE name = $1`, string(p)))
	})
}

// outrun reports whether SQL got well past what a server has just now.
func (r *run) outrun(server *daemon.Member, p ledger.Partition) bool {
	seq := r.redisSeq(server, p)
	return seq > 0 && within(aim, holds(func() bool { return r.sqlSeq(p) > seq+10 })) == nil
}

func (r *run) tell(server *daemon.Member, command ...any) {
	r.await("Redis obeys", func() error { return server.Client.Do(r.ctx, command...).Err() })
}

func (r *run) save(server *daemon.Member) { r.tell(server, "SAVE") }

func (r *run) restart(server *daemon.Member) {
	server.Kill()
	r.rewound = true
	r.await("Redis starts", server.Start)
	r.tell(server, "PING")
}

// catch has the proxy hold back the next request that has a marker, or its reply. Resuming cuts its connection.
func (r *run) catch(lose func(marker string, meanwhile func()), marker string, provoke func()) (resume func(), caught bool) {
	held, resume := context.WithCancel(r.ctx)
	arrived, arrive := context.WithCancel(r.ctx)
	defer arrive()
	lose(marker, func() {
		arrive()
		<-held.Done()
	})
	provoke()
	select {
	case <-arrived.Done():
		return resume, true
	case <-time.After(aim):
		return resume, false
	}
}

// errorReplies counts the commands that a server has turned away with some replies.
func (r *run) errorReplies(server *daemon.Member, replies ...string) (total int64) {
	info := server.Client.InfoMap(r.ctx, "errorstats")
	for _, reply := range replies {
		total += wholeNumber(strings.TrimPrefix(info.Item("Errorstats", "errorstat_"+reply), "count="))
	}
	return total
}
