package rush_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// startNode runs another node with all its background work, until stop is called.
func (o *fixture) startNode() (node *fixture, stop func()) { return o.startNodeWith(rush.MinOutage) }

func (o *fixture) startNodeWith(minOutage time.Duration) (node *fixture, stop func()) {
	node = o.peer(ledger.Options{})
	node.SetMinOutage(minOutage)
	ctx, cancel := context.WithCancel(o.ctx)
	var running sync.WaitGroup
	running.Go(func() { _ = node.Ledger.Run(ctx) })
	running.Go(func() { _ = node.Run(ctx, connected{partition: "feed"}) })
	stop = func() {
		cancel()
		running.Wait()
		node.Ledger.Close()
	}
	o.t.Cleanup(stop)
	return node, stop
}

func (o *fixture) outages() []rush.Outage {
	outages, _, err := o.Outages(o.ctx, o.id, everything)
	testkit.Check(o.t, err)
	return outages
}

// stopped adds the outages up, since a stalled machine may have made more than the test did.
func (o *fixture) stopped() (millis event.Time) {
	for _, outage := range o.outages() {
		millis += outage.EndedAt - outage.BeganAt
	}
	return millis
}

func (o *fixture) number(query string) int64 {
	return testkit.Must(store.Value[int64](o.Store.DB.Row(o.ctx, query)))
}

func (o *fixture) beat() (extending bool) { return testkit.Must(o.Beat(o.ctx, o.id)) }

// beatAfter makes whatever time has passed since the last heartbeat an outage, of at least some length.
func (o *fixture) beatAfter(gap time.Duration) (extending bool) {
	o.SetMinOutage(gap)
	defer o.SetMinOutage(time.Hour)
	time.Sleep(gap)
	before := len(o.outages())
	testkit.Eventually(o.t, "a heartbeat ends the outage", func() bool {
		extending = o.beat()
		return len(o.outages()) > before
	})
	return extending
}

// blockSQL keeps the rush from being written to until the brief clocks have run out, and leaves Redis and reads alone.
func (o *fixture) blockSQL(meanwhile func(until event.Time)) {
	testkit.Check(o.t, o.Store.DB.Write(o.ctx, func(tx *store.Tx) (err error) {
		const lock = `UPDATE partitions SET seq = seq`
		_, err = tx.Exec(o.ctx, lock)
		until := afterBriefClocks()
		meanwhile(until)
		for ; err == nil && event.At(time.Now()) <= until; time.Sleep(50 * time.Millisecond) {
			_, err = tx.Exec(o.ctx, lock) // PostgreSQL ends an idle transaction
		}
		return err
	}))
}

func (o *fixture) annHoldsAndBobWaits() rush.Hold {
	o.hold("ann", "P1")
	o.draw("bob")
	return *o.me("ann").Hold
}

// afterBriefClocks is a time by which an outage that has already begun is longer than a brief hold or wait.
func afterBriefClocks() event.Time {
	return event.At(time.Now().Add(briefSeconds*time.Second + 500*time.Millisecond))
}

const briefSeconds = 5

func withBriefClocks(s *rush.Settings) { s.HoldSeconds, s.WaitSeconds = briefSeconds, briefSeconds }

func (o *fixture) wantAnnsDepositToBuy(hold rush.Hold) {
	o.t.Helper()
	testkit.Equal(o.t, "Ann's deposit", o.pay(hold, "r"), rush.OutcomeSold)
	events, _, err := o.History(o.ctx, o.id, rush.Filter{}, everything)
	testkit.Check(o.t, err)
	extension := events[1]
	testkit.Equal(o.t, "what came before the sale", extension.Type+" "+extension.Reason, "hold.extended outage")
	if left := extension.ExpiresAt - extension.At; left < 60_000 {
		o.t.Errorf("the hold was left %d ms", left)
	}
	if stopped := o.stopped(); stopped < 1000*briefSeconds {
		o.t.Errorf("the outages add up to %d ms", stopped)
	}
}

func TestAHoldOutlastsTheTimeInWhichEveryNodeWasDown(t *testing.T) {
	t.Parallel()
	for _, emptied := range []bool{false, true} {
		t.Run(fmt.Sprint("Redis emptied ", emptied), func(t *testing.T) {
			eachRush(t, 1, func(t *testing.T, o *fixture) {
				node, stop := o.startNode()
				hold := node.annHoldsAndBobWaits()
				stop()
				later := afterBriefClocks()
				page := o.subscribe(o.StandingTopic(o.id, user("ann")))
				waitPast(later)
				if emptied {
					o.EmptyRedis()
				}
				o.startNode()
				node, _ = o.startNode()
				testkit.Eventually(t, "the hold is extended unasked", func() bool { return o.me("ann").Hold.ExpiresAt > later })
				testkit.Equal(t, "Ann's page", page.frame(), `[{"type":"hold.changed","hold":`+asJSON(o.me("ann").Hold)+`,"ended":null}]`)
				node.wantAnnsDepositToBuy(hold)
			}, withBriefClocks)
		})
	}
}

func TestAHoldOutlastsTheTimeInWhichSQLTookNoWrite(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		node, _ := o.startNode()
		hold := node.annHoldsAndBobWaits()
		var crowd sync.WaitGroup
		o.blockSQL(func(later event.Time) {
			// Redis answers all the while, and any of these scripts could deal the plate.
			crowd.Go(func() {
				for event.At(time.Now()) < later {
					_, _ = node.claim("cy", "P1")
					time.Sleep(20 * time.Millisecond)
				}
			})
		})
		crowd.Wait()
		node.wantAnnsDepositToBuy(hold)
	}, withBriefClocks)
}

func TestAHoldOutlastsTheTimeInWhichRedisWasDown(t *testing.T) {
	t.Parallel()
	config, redis := testkit.Real(t), testkit.Redis(t)
	config.RedisURL = redis.URL()
	o, _ := openRush(t, testkit.Open(t, config), 1, withBriefClocks).startNode()
	hold := o.annHoldsAndBobWaits()
	redis.Kill()
	later := afterBriefClocks()
	_, err := o.Deposit(o.ctx, anonymous, o.id, hold.ID, "r")
	testkit.Refused(t, err, ledger.ErrUnavailable)
	waitPast(later)
	testkit.Check(t, redis.Start())
	testkit.Eventually(t, "the outage is over", func() bool { return o.me("ann").Hold.ExpiresAt > later })
	o.wantAnnsDepositToBuy(hold)
	o.assertSound()
}

func TestOneNodeDownIsNoOutage(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		// Only a silence for most of the hold counts, since a shorter one may be the machine's.
		const minOutage = briefSeconds*time.Second - 500*time.Millisecond
		o.startNodeWith(minOutage)
		node, stop := o.startNodeWith(minOutage)
		node.hold("ann", "P1")
		stop()
		testkit.Eventually(t, "the hold ends", func() bool { return o.where("ann") == "-" })
		testkit.Equal(t, "the history", o.story(rush.Filter{}), "hold.created hold.expired")
		testkit.Equal(t, "outages", len(o.outages()), 0)
	}, withBriefClocks)
}

func TestAnOutageMovesEachDeadlineByItsLengthAndNoClosingTime(t *testing.T) {
	closes := event.At(time.Now().Add(24 * time.Hour))
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		o.withoutTimers() // a late sweep after one outage would make a heartbeat in the next
		o.drawAll("ann", "bob")
		o.decide(rush.Approve, 1)
		o.take()
		record := func(hold int64) rush.HoldRecord { return testkit.Must(o.Hold(o.ctx, o.id, hold)) }
		expires, leaseEnds := record(1).ExpiresAt, record(2).LeaseEndsAt
		for range 2 {
			o.EmptyRedis()
			o.beatAfter(time.Second)
			testkit.Equal(t, "the hold's end", record(1).ExpiresAt, expires+o.stopped())
			testkit.Equal(t, "the lease's end", record(2).LeaseEndsAt, leaseEnds+o.stopped())
			o.AssertRebuildMatches()
		}
		testkit.Equal(t, "the closing time", testkit.Must(o.Get(o.ctx, o.id, event.Operators)).ClosesAt, closes)
	}, withReview, func(s *rush.Settings) { s.ClosesAt = closes })
}

func TestAWaitAndALeaseOutlastAnOutageAndThenEnd(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.drawAll("ann", "bob")
		o.take()
		o.beatAfter((briefSeconds + 1) * time.Second)
		testkit.Equal(t, "the next case", o.take(), 0)
		testkit.Equal(t, "the line", o.where("bob"), "#1")
		o.StartReconciler()
		testkit.Eventually(t, "both end", func() bool { return o.where("bob") == "-" && o.take() == 1 })
	}, withReview, func(s *rush.Settings) { s.WaitSeconds, s.ReviewSeconds = briefSeconds, briefSeconds })
}

func TestAHoldThatWasDueBeforeAnOutageIsNotRevived(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		hold := o.withoutTimers().hold("ann", "P1")
		waitPast(hold.ExpiresAt)
		o.beat() // which settles no deadline
		o.beatAfter(time.Second)
		testkit.Equal(t, "Ann's deposit", o.pay(hold, "r"), rush.OutcomeSoldLate)
		testkit.Equal(t, "the history", o.story(rush.Filter{}), "hold.created hold.expired sale.completed_late")
	}, withBriefHolds)
}

func TestAGapUnderThreeSecondsIsIgnored(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.SetMinOutage(rush.MinOutage)
		started := time.Now()
		waitPast(o.hold("ann", "P1").ExpiresAt + 200)
		outcome := o.pay(rush.Hold{ID: 1}, "r")
		if time.Since(started) < rush.MinOutage { // else the machine stalled, which is an outage
			testkit.Equal(t, "Ann's deposit", outcome, rush.OutcomeSoldLate)
			testkit.Equal(t, "outages", len(o.outages()), 0)
		}
	}, withBriefHolds)
}

func TestManyHoldsAreExtendedInStepsOnceEachWhileWritesGoOn(t *testing.T) {
	const holds = rush.ExtensionsPerStep + 50
	eachRush(t, holds+1, func(t *testing.T, o *fixture) {
		testkit.Equal(t, "holds", testkit.Count(testkit.AtOnce(holds, func(i int) error { return o.claimNth(i + 1) }), nil), holds)
		const extensions = `SELECT count(*) FROM rush_events WHERE kind = 'hold_extended'`
		const deadlines = `SELECT CAST(sum(expires_at) AS BIGINT) FROM rush_holds WHERE state = 'held' AND person <> 'user:late'`
		before := o.number(deadlines)
		testkit.Equal(t, "more to do after a step", o.beatAfter(2*time.Second), true)
		testkit.Equal(t, "extensions in a step", o.number(extensions), rush.ExtensionsPerStep)
		o.AssertRebuildMatches()
		o.EmptyRedis()
		late := o.hold("late", fmt.Sprint("P", holds+1))
		testkit.Equal(t, "more to do after another", o.beat(), false)
		testkit.Equal(t, "extensions", o.number(extensions), holds)
		testkit.Equal(t, "the deadlines", o.number(deadlines), before+holds*int64(o.stopped()))
		testkit.Equal(t, "a hold made after the outage", *o.me("late").Hold, late)
	})
}

func TestHeartbeatsMakeNoEntryAndEndWithTheLastClock(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		const beats, entries = `SELECT beats FROM rushes`, `SELECT count(*) FROM entries`
		o.runWith()
		hold := o.hold("ann", "P1")
		before := o.number(entries)
		testkit.Eventually(t, "it has beaten", func() bool { return o.number(beats) >= 3 })
		testkit.Equal(t, "entries", o.number(entries), before)

		o.pay(hold, "r")
		testkit.Eventually(t, "the heartbeat stops", func() bool { return o.number(`SELECT beating_since FROM rushes`) == 0 })
		// Another rush's heartbeat shows that this one has had its chances.
		other := openRush(t, o.Peer(ledger.Options{}), 0)
		other.draw("ann")
		const first, second = beats + ` WHERE id = 1`, beats + ` WHERE id = 2`
		testkit.Eventually(t, "the other has beaten", func() bool { return o.number(second) >= 2 })
		before = o.number(first)
		testkit.Eventually(t, "it has beaten again", func() bool { return o.number(second) >= 5 })
		testkit.Equal(t, "the idle rush's beats", o.number(first), before)
	})
}

func TestAnOutageBeforeANearClosingTimeIsReportedWithoutAnyHold(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		_, stop := o.startNode()
		testkit.Eventually(t, "it has a heartbeat", func() bool { return o.number(`SELECT beating_since FROM rushes`) != 0 })
		stop()
		time.Sleep(rush.MinOutage)
		o.startNode()
		testkit.Eventually(t, "the outage is listed", func() bool { return o.stopped() >= 3000 })
	}, func(s *rush.Settings) { s.ClosesAt = event.At(time.Now().Add(30 * time.Minute)) })
}

// BenchmarkExtendAfterAnOutage extends every hold of a full rush.
func BenchmarkExtendAfterAnOutage(b *testing.B) {
	atEachSize(b, 100, func(b *testing.B, o *fixture, plates int) {
		for range b.N {
			for extending := o.beatAfter(100 * time.Millisecond); extending; {
				extending = o.beat()
			}
		}
		b.ReportMetric(float64(b.N*plates)/b.Elapsed().Seconds(), "holds/s")
	})
}
