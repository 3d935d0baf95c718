package rush_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
)

func (o *fixture) drawAll(names ...string) string {
	o.t.Helper()
	dealt := make([]string, len(names))
	for i, name := range names {
		dealt[i] = o.draw(name)
	}
	return strings.Join(dealt, " ")
}

func TestDealingGoesFromNormalToPremiumAndPassesOverTakenPlates(t *testing.T) {
	eachRush(t, 9, func(t *testing.T, o *fixture) {
		o.change(func(s *rush.Settings) { s.PremiumPattern = "[12]" })
		for _, plate := range []string{"P1", "P3", "P4", "P5", "P6", "P8"} {
			o.hold("has "+plate, plate)
		}
		testkit.Equal(t, "dealt", o.drawAll("a", "b", "c", "d"), "P7 P9 P2 #1")
	})
}

func TestAFreedPlateIsDealtOnceHoweverOftenItWasFreed(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		testkit.Equal(t, "dealt", o.draw("a"), "P1")
		o.giveUp("a")
		for range 10 {
			for _, plate := range []string{"P1", "P2"} {
				testkit.Must(o.Cancel(o.ctx, anonymous, o.id, o.hold("a", plate).ID, rush.Cancellation{}))
			}
		}
		testkit.Equal(t, "the list's length", o.Store.Redis.LLen(o.ctx, o.Ledger.Keyspace(rush.Partition(o.id)).Key("normal")).Val(), 2)
		o.AssertRebuildMatches()
		testkit.Equal(t, "dealt", o.drawAll("a", "b", "c"), "P2 P1 #1")
	})
}

func TestAFreedPlateGoesDownTheLineAndThenIsFree(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		testkit.Equal(t, "draws", o.drawAll("a", "b", "c", "d", "b"), "P1 #1 #2 #3 #1")
		testkit.Check(t, o.Leave(o.ctx, anonymous, o.id, user("c")))
		testkit.Equal(t, "after c leaves", o.where("a", "b", "c", "d"), "P1 #1 - #2")
		o.EmptyRedis()
		o.giveUp("a")
		o.refused("e", "P1", rush.ErrPlateTaken)
		testkit.Equal(t, "after a gives up", o.where("a", "b", "d"), "- P1 #1")
		o.giveUp("b")
		testkit.Equal(t, "the served waiter", testkit.Must(o.Hold(o.ctx, o.id, o.me("d").Hold.ID)).Person, "user:d")
		o.giveUp("d")
		testkit.Equal(t, "counts", o.counts(), rush.Counts{Free: 1})
	})
}

func TestAPlateThatHasJustExpiredGoesToTheWaiterNotTheClaimant(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o = o.withoutTimers()
		hold := o.hold("ann", "P1")
		o.change(func(s *rush.Settings) { s.HoldSeconds = 900 })
		o.draw("bob")
		waitPast(hold.ExpiresAt)
		o.refused("cy", "P1", rush.ErrPlateTaken)
		testkit.Eventually(t, "bob has it", func() bool { return o.where("ann", "bob") == "- P1" })
	}, withBriefHolds)
}

func TestAddedPlatesGoToAllWaitersBeforeAnyClaim(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		names := numbered("w", 450)
		positions := testkit.AtOnce(len(names), func(i int) string { return o.draw(names[i]) })
		testkit.Equal(t, "positions", o.where(names...), strings.Join(positions, " "))

		o.addAt(time.Now().Add(time.Hour), numbered("P", 440)...)
		o.bringBatchesForward(time.Hour)
		o.refused("late", "P440", rush.ErrPlateTaken)
		testkit.Eventually(t, "all are dealt", func() bool { return o.counts() == rush.Counts{Held: 440} })
		for position, want := range map[int]string{1: "P1", 440: "P440", 441: "#1", 450: "#10"} {
			testkit.Equal(t, fmt.Sprint("waiter ", position), o.where(names[slices.Index(positions, fmt.Sprint("#", position))]), want)
		}
	})
}

func TestAPauseKeepsFreedPlatesForTheLineAndTheCloseEndsIt(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.drawAll("a", "b", "c")
		o.transition(event.ActionPause)
		o.giveUp("a")
		testkit.Equal(t, "while paused", o.where("b", "c"), "#1 #2")
		o.transition(event.ActionOpen)
		testkit.Equal(t, "after the pause", o.where("b", "c"), "P1 #1")
		o.transition(event.ActionClose)
		testkit.Equal(t, "after the close", o.where("b", "c"), "P1 -")

		o.transition(event.ActionOpen)
		testkit.Equal(t, "a new line", o.draw("d"), "#1")
		o.StartReconciler()
		o.change(func(s *rush.Settings) { s.ClosesAt = event.At(time.Now().Add(300 * time.Millisecond)) })
		testkit.Eventually(t, "the closing time ends the wait", func() bool { return o.where("d") == "-" })
	})
}

// connected stands for a hub on which some people have their own topic open.
type connected struct {
	partition string
	keys      map[string]int
}

func (c connected) Partitions() []string { return []string{"feed", c.partition} }

func (c connected) Watching(string) map[string]int { return c.keys }

func (o *fixture) runWith(callers ...participant.Caller) {
	watchers := connected{partition: string(rush.Partition(o.id)), keys: map[string]int{}}
	for _, caller := range callers {
		watchers.keys[o.StandingTopic(o.id, caller).Key]++
	}
	testkit.Run(o.t, func(ctx context.Context) error { return o.Run(ctx, watchers) })
}

// connectElsewhere has another node renew a person's wait, while this one sweeps. Both take
// a stall that could outlast the wait for an outage.
func (o *fixture) connectElsewhere(name string) {
	elsewhere := o.peer(ledger.Options{})
	elsewhere.SetMinOutage(2 * time.Second)
	o.SetMinOutage(2 * time.Second)
	elsewhere.runWith(user(name))
	o.StartReconciler()
}

func TestAWaitLapsesUnlessItsPersonIsConnected(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.connectElsewhere("stays")
		o.drawAll("stays", "goes")
		testkit.Eventually(t, "the later wait lapses", func() bool { return o.where("goes") == "-" })
		testkit.Equal(t, "the earlier wait", o.where("stays"), "#1")
	}, func(s *rush.Settings) { s.WaitSeconds = 4 })
}
