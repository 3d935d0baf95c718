package ledger_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
)

func TestLosingAnyKeyLosesNoWrite(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "first"))
		for i, key := range []string{"seats", "count", "ledger:meta", "ledger:journal"} {
			testkit.Must(h.take(t.Context(), key, "someone"))
			h.DeleteKeys(h.partition, key)
			_, err := h.take(t.Context(), "1", "second")
			testkit.Refused(t, err, errSeatTaken)
			testkit.Equal(t, "people seated", len(h.seated(t)), i+2)
			h.AssertRebuildMatches()
		}
	})
}

func TestAKeyOfTheWrongTypeIsRebuilt(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Check(t, h.Store.Redis.Set(t.Context(), h.Ledger.Keyspace(h.partition).Key("seats"), "junk", 0).Err())
		testkit.Must(h.take(t.Context(), "1", "me"))
		h.AssertRebuildMatches()
	})
}

func TestAScriptThatFailsHalfWayLeavesNoTrace(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		if _, err := h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: "1", Person: "first", FailsHalfWay: true})); err == nil {
			t.Fatal("the failure was not reported")
		}
		testkit.Must(h.take(t.Context(), "1", "second"))
		testkit.Equal(t, "seats", h.seated(t), map[string]string{"1": "second"})
	})
}

func TestCompareFindsWhatDiffers(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "me"))
		keys := h.Ledger.Keyspace(h.partition)
		h.Store.Redis.HSet(t.Context(), keys.Key("seats"), "1", "you", "2", "ghost")
		h.DeleteKeys(h.partition, "count")
		testkit.Equal(t, "differences", testkit.Must(h.Ledger.Compare(t.Context(), h.partition)), []string{
			`count: SQL has "1", Redis has nothing`,
			"seats\t1" + `: SQL has "me", Redis has "you"`,
			"seats\t2" + `: SQL has nothing, Redis has "ghost"`,
		})
		testkit.Check(t, h.Ledger.Rebuild(t.Context(), h.partition))
		h.AssertRebuildMatches()
	})
}

func TestCompareReportsOnlyADivergenceThatNobodyMends(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		h.EmptyRedis()
		hasty := joinHall(h.Peer(ledger.Options{Patience: time.Microsecond}))
		testkit.Equal(t, "with no reconciler", testkit.Must(hasty.Ledger.Compare(t.Context(), h.partition)),
			[]string{"the partition awaits a rebuild: missing"})
		h.StartReconciler()
		h.AssertRebuildMatches()
	})
}

func TestCompareLooksAgainIfARebuildEndsMeanwhile(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "me"))
		wiped, listed, rebuilt := make(chan struct{}), make(chan struct{}), make(chan error)
		pause := func(*ledger.Loader) {
			h.onRestore.Store(nil)
			close(wiped)
			<-listed
		}
		h.onRestore.Store(&pause)
		h.onCompare = sync.OnceFunc(func() {
			close(listed)
			testkit.Check(t, <-rebuilt)
		})
		go func() { rebuilt <- h.Ledger.Rebuild(t.Context(), h.partition) }()
		<-wiped
		testkit.Check(t, h.Store.Redis.Set(t.Context(), h.Ledger.Keyspace(h.partition).Key("cache"), "1", 0).Err())
		h.AssertRebuildMatches()
	})
}

func TestRedisEmptiedDuringARebuildIsNotTakenForReady(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "first"))
		interrupt := func(load *ledger.Loader) {
			h.onRestore.Store(nil)
			for i := range 20_000 { // enough that the count is sent in an earlier step
				load.RPush("padding", i)
			}
			h.Store.Redis.FlushAll(t.Context())
		}
		h.onRestore.Store(&interrupt)
		testkit.Check(t, h.Ledger.Rebuild(t.Context(), h.partition))
		h.AssertRebuildMatches()
	})
}

func TestNodesThatAllSeeTheDamageRebuildOnce(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		var rebuilds atomic.Int64
		h.EmptyRedis()
		errs := testkit.AtOnce(5, func(i int) error {
			peer := joinHall(h.Peer(ledger.Options{OnRebuild: func(ledger.Partition, string) { rebuilds.Add(1) }}))
			_, err := peer.take(t.Context(), fmt.Sprint(i), "someone")
			return err
		})
		testkit.Check(t, errors.Join(errs...))
		testkit.Equal(t, "rebuilds", rebuilds.Load(), 1)
	})
}

// whileLocked runs act while no node can commit.
func whileLocked(t *testing.T, h *hall, act func()) {
	testkit.Check(t, h.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
		testkit.Must(tx.Exec(t.Context(), `UPDATE partitions SET seq = seq`))
		act()
		return nil
	}))
}

func (h *hall) awaitDecided(t *testing.T, seat string) {
	testkit.Eventually(t, "Redis has decided on seat "+seat, func() bool {
		return h.Store.Redis.HExists(t.Context(), h.Ledger.Keyspace(h.partition).Key("seats"), seat).Val()
	})
}

func TestThePatrolCommitsWhatADeadNodeLeft(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		whileLocked(t, h, func() {
			ctx, die := context.WithCancel(t.Context())
			var taking sync.WaitGroup
			taking.Go(func() { _, _ = h.take(ctx, "1", "orphan") })
			h.awaitDecided(t, "1")
			die()
			taking.Wait()
			h.Ledger.Close()
		})
		testkit.Equal(t, "seats", h.seated(t), map[string]string{})
		joinHall(h.Peer(ledger.Options{})).StartReconciler()
		testkit.Eventually(t, "the orphan is seated", func() bool { return h.seated(t)["1"] == "orphan" })
	})
}

// realHall has a Redis that the test can save, kill and start.
func realHall(t *testing.T) (*hall, *daemon.Redis) {
	t.Parallel()
	server := testkit.Redis(t)
	return newHall(t, testkit.Open(t, store.Config{RedisURL: server.URL(), DataDir: t.TempDir()})), server
}

func restart(t *testing.T, h *hall, server *daemon.Redis) {
	server.Kill()
	testkit.Check(t, server.Start())
	testkit.Eventually(t, "Redis answers", func() bool { return h.Store.Redis.Ping(t.Context()).Err() == nil })
}

func TestALostWriteIsNotConfirmedByAnotherAtItsSeq(t *testing.T) {
	h, server := realHall(t)
	peer := joinHall(h.Peer(ledger.Options{}))
	testkit.Must(peer.take(t.Context(), "0", "early"))
	testkit.Check(t, h.Store.Redis.Save(t.Context()).Err())

	var taking sync.WaitGroup
	var lost, kept error
	whileLocked(t, h, func() {
		taking.Go(func() { _, lost = h.take(t.Context(), "1", "forgotten") })
		h.awaitDecided(t, "1")
		// Redis has sent the script's reply by its next one. A script with no reply would be sent again.
		testkit.Check(t, h.Store.Redis.Ping(t.Context()).Err())
		restart(t, h, server)
		taking.Go(func() { _, kept = peer.take(t.Context(), "1", "remembered") })
		h.awaitDecided(t, "1")
	})
	taking.Wait()
	testkit.Check(t, kept)
	testkit.Refused(t, lost, errSeatTaken)
	testkit.Equal(t, "seats", h.seated(t), map[string]string{"0": "early", "1": "remembered"})
}

func TestAnOlderRedisThatReachesTheSameSeqIsRebuilt(t *testing.T) {
	h, server := realHall(t)
	testkit.Check(t, h.Store.Redis.Save(t.Context()).Err())
	acknowledged := testkit.Must(h.take(t.Context(), "1", "first"))

	var taking sync.WaitGroup
	var second ledger.Entry
	whileLocked(t, h, func() {
		restart(t, h, server)
		taking.Go(func() { second = testkit.Must(h.take(t.Context(), "2", "second")) })
		h.awaitDecided(t, "2")
		seq := h.Store.Redis.HGet(t.Context(), h.Ledger.Keyspace(h.partition).Key("ledger:meta"), "seq").Val()
		testkit.Equal(t, "the new history's seq", seq, fmt.Sprint(acknowledged.Seq))
	})
	taking.Wait()
	testkit.Equal(t, "seats", h.seated(t), map[string]string{"1": "first", "2": "second"})
	testkit.Equal(t, "the second number", testkit.Must(ledger.Decode[sitting](second)).Number, 2)
	h.AssertRebuildMatches()
}

func TestAnOlderRedisCannotAnswerThatNothingNeedsDoing(t *testing.T) {
	h, server := realHall(t)
	testkit.Check(t, h.Store.Redis.Save(t.Context()).Err())
	testkit.Must(h.take(t.Context(), "1", "me"))
	restart(t, h, server)
	testkit.Must(h.leave(t.Context(), "1"))
	testkit.Equal(t, "seats", h.seated(t), map[string]string{})
}

func TestAScriptWhoseReplyIsLostTakesEffectOnce(t *testing.T) {
	t.Parallel()
	server := testkit.Redis(t)
	proxy := testkit.NewProxy(t, server.Addr())
	h := newHall(t, testkit.Open(t, store.Config{RedisURL: "redis://" + proxy.Addr, DatabaseURL: testkit.Database(t)}))
	joinHall(h.Peer(ledger.Options{})).StartReconciler()
	testkit.Must(h.take(t.Context(), "0", "early")) // Redis now knows the script

	direct := redis.NewClient(&redis.Options{Addr: server.Addr()})
	defer func() { _ = direct.Close() }()
	for seat, meanwhile := range map[string]func(seat string){
		"plain": func(string) {},
		"rebuilt": func(seat string) {
			testkit.Eventually(t, "the reconciler commits it", func() bool { return h.seated(t)[seat] != "" })
			direct.FlushAll(t.Context())
		},
	} {
		var lost atomic.Bool
		proxy.LoseReplyTo(`"`+seat+`"`, func() { meanwhile(seat); lost.Store(true) })
		entry, err := h.take(t.Context(), seat, "me")
		testkit.Check(t, err)
		testkit.Equal(t, "the reply was lost", lost.Load(), true)
		testkit.Equal(t, "the seat in the answer", testkit.Must(ledger.Decode[sitting](entry)).Seat, seat)
	}
	testkit.Equal(t, "sittings", testkit.Must(store.Value[int](h.Store.DB.Row(t.Context(), `SELECT count(*) FROM sittings`))), 3)
}

func TestWritesAreRefusedWhileAStoreIsDownAndResumeAfter(t *testing.T) {
	t.Parallel()
	cache := testkit.Redis(t)
	database, err := daemon.StartPostgres("fsync=off")
	testkit.Require(t, err)
	t.Cleanup(database.Close)
	h := newHall(t, testkit.Open(t, store.Config{RedisURL: cache.URL(), DatabaseURL: testkit.Must(database.NewDatabase(t.Context()))}))

	for name, outage := range map[string]struct {
		stop  func()
		start func() error
	}{"Redis": {func() { cache.Kill() }, cache.Start}, "SQL": {database.Crash, database.Start}} {
		outage.stop()
		for i := range 3 {
			_, err := h.keyed(fmt.Sprint(name, i), "").take(t.Context(), fmt.Sprint(name, i), "me")
			testkit.Refused(t, err, ledger.ErrUnavailable)
		}
		if waiting := h.Store.Redis.HLen(t.Context(), h.Ledger.Keyspace(h.partition).Key("seats")).Val(); waiting > 2 {
			t.Fatalf("Redis went on deciding while %s was down: it has %d seats", name, waiting)
		}
		testkit.Check(t, outage.start())
		testkit.Eventually(t, "a repeat succeeds", func() bool {
			_, err := h.keyed(name+"0", "").take(t.Context(), name+"0", "me")
			return err == nil
		})
	}
	testkit.Equal(t, "seats", h.seated(t), map[string]string{"Redis0": "me", "SQL0": "me"})
}

func TestTheLogReplaysOnlyFromEntriesThatItHolds(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		name := string(h.partition)
		start := testkit.Must(h.Ledger.Heads(t.Context(), []string{name, "hall:9"}))[name]
		taken := testkit.Must(h.take(t.Context(), "1", "me"))
		left := testkit.Must(h.leave(t.Context(), "1"))
		testkit.Check(t, h.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
			return ledger.Redact(t.Context(), tx, h.partition, taken.Seq, "gone")
		}))
		h.EmptyRedis()

		head := realtime.Position{Seq: left.Seq, ID: left.ID}
		testkit.Equal(t, "the replay", testkit.Must(h.Ledger.Since(t.Context(), name, start)), realtime.Batch{
			From: start, To: head,
			Events: []realtime.Event{{Seq: taken.Seq, Route: "taken", Data: []byte(`"gone"`)}, {Seq: left.Seq, Route: "left", Data: left.Data}},
		})
		for _, foreign := range []realtime.Position{{Seq: taken.Seq, ID: "other"}, {Seq: left.Seq, ID: "other"}, {Seq: 99, ID: left.ID}, {Seq: -1}} {
			_, err := h.Ledger.Since(t.Context(), name, foreign)
			testkit.Refused(t, err, realtime.ErrCannotReplay)
		}
		testkit.Must(h.Ledger.Edit(t.Context(), h.partition, ledger.Request{}, "changed", func(edit *ledger.Edit) (any, error) {
			edit.Rebuild()
			return time.Now(), nil
		}))
		testkit.Equal(t, "a replay across a rebuilding edit resets", testkit.Must(h.Ledger.Since(t.Context(), name, head)).Reset, true)
	})
}
