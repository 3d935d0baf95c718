package rush_test

import (
	"fmt"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

func TestOneOfTwoHundredWinsAPlate(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		nodes := []*fixture{o, o.peer(ledger.Options{})}
		errs := testkit.AtOnce(200, func(i int) error {
			_, err := nodes[i%2].claim(fmt.Sprint(i), "P2")
			return err
		})
		testkit.Equal(t, "winners", testkit.Count(errs, nil), 1)
		testkit.Equal(t, "losers", testkit.Count(errs, rush.ErrPlateTaken), 199)
		testkit.Equal(t, "counts", o.counts(), rush.Counts{Free: 2, Held: 1})
	})
}

func TestOnePersonOnTwentyPlatesHoldsOneAndLeavesTheRestFree(t *testing.T) {
	eachRush(t, 20, func(t *testing.T, o *fixture) {
		claimAll := func(name func(int) string) []error {
			return testkit.AtOnce(20, func(i int) error {
				_, err := o.claim(name(i), fmt.Sprint("P", i+1))
				return err
			})
		}
		errs := claimAll(func(int) string { return "ann" })
		testkit.Equal(t, "holds", testkit.Count(errs, nil), 1)
		testkit.Equal(t, "refusals", testkit.Count(errs, rush.ErrAlreadyHasPlate), 19)
		testkit.Equal(t, "others' holds", testkit.Count(claimAll(func(i int) string { return fmt.Sprint(i) }), nil), 19)
	})
}

func TestALoserIsAnsweredWithoutSQL(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		// With the partition's row locked nothing can be committed, so an answer that waited would never come.
		testkit.Check(t, o.Store.DB.Write(o.ctx, func(tx *store.Tx) error {
			testkit.Must(tx.Exec(o.ctx, `UPDATE partitions SET seq = seq`))
			ctx, queries := store.CountQueries(o.ctx)
			_, err := o.Claim(ctx, rush.Claim{Rush: o.id, By: user("bob"), Plate: "p 1"})
			testkit.Refused(t, err, rush.ErrPlateTaken)
			testkit.Must(o.Plates(ctx, o.id, rush.PlateQuery{Page: everything, State: "free"}))
			testkit.Equal(t, "queries", queries.Load(), 0)
			return nil
		}))
	})
}

func TestTheGrabComesBeforeEligibilityAndARefusalLeavesThePlateFree(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		_, err := o.Claim(o.ctx, rush.Claim{Rush: o.id, By: guest("g"), Plate: "P1"})
		testkit.Refused(t, err, participant.ErrNotEligible)
		o.hold("ann", "P1")
		_, err = o.Claim(o.ctx, rush.Claim{Rush: o.id, By: guest("g"), Plate: "P1"})
		testkit.Refused(t, err, rush.ErrPlateTaken)
		o.refused("ann", "P1", rush.ErrAlreadyHasPlate)
		o.refused("bob", "P3", rush.ErrUnknownPlate)
	})
}

func TestAClaimRepeatedWithItsKeyGetsItsFirstAnswerAfterRedisIsLost(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		keyed := ledger.Request{Key: "k", Body: []byte("P1")}
		first := testkit.Must(o.Claim(o.ctx, rush.Claim{Rush: o.id, By: user("ann"), Plate: "P1", Request: keyed}))
		o.giveUp("ann")
		o.EmptyRedis()
		testkit.Equal(t, "the repeat", testkit.Must(o.Claim(o.ctx, rush.Claim{Rush: o.id, By: user("ann"), Plate: "P1", Request: keyed})), first)
		testkit.Equal(t, "the next hold's id", o.hold("bob", "P1").ID, first.ID+1)
	})
}

func TestAPauseRepeatedWithItsKeyGetsItsFirstAnswer(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		keyed := ledger.Request{Key: "k"}
		first := testkit.Must(o.Transition(o.ctx, keyed, o.id, participant.Transition{Action: event.ActionPause}))
		stored := testkit.Must(o.Get(o.ctx, o.id, event.Operators))
		stored.PerAddress.IsDefault = false // an answer has only the number
		testkit.Equal(t, "the answer", first, stored)
		o.transition(event.ActionOpen)
		o.hold("bob", "P2")
		o.change(func(s *rush.Settings) { s.Title = "Renamed" })
		testkit.Equal(t, "the repeat", testkit.Must(o.Transition(o.ctx, keyed, o.id, participant.Transition{Action: event.ActionPause})), first)
		testkit.Equal(t, "the state", testkit.Must(o.Get(o.ctx, o.id, event.Operators)).State, event.Open)
	})
}

func TestACaptchaIsSpentOnlyBySuccess(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		attempt := func(name, plate, ticket string) error {
			_, err := o.Claim(o.ctx, rush.Claim{Rush: o.id, By: guest(name), Plate: plate, Captcha: ledger.Proof{Kind: "pow", ID: ticket, Expires: time.Now().Add(time.Minute)}})
			return err
		}
		testkit.Refused(t, attempt("a", "P1", ""), event.ErrCaptchaRequired)
		_, _, err := o.Draw(o.ctx, rush.Draw{Rush: o.id, By: guest("a")})
		testkit.Refused(t, err, event.ErrCaptchaRequired)
		testkit.Check(t, attempt("a", "P1", "one"))
		testkit.Refused(t, attempt("b", "P1", "two"), rush.ErrPlateTaken)
		testkit.Check(t, attempt("b", "P2", "two"))
		testkit.Refused(t, attempt("c", "P3", "two"), event.ErrCaptchaRequired)
	}, func(s *rush.Settings) { s.Entry = participant.Guests })
}

func TestClaimsFollowTheScheduleByTheClock(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		o.change(func(s *rush.Settings) { s.OpensAt = event.At(time.Now().Add(time.Hour)) })
		o.refused("ann", "P1", event.ErrNotOpen)

		// Without a ledger's timers at work, only the claim itself can notice the time.
		opens := event.At(time.Now().Add(500 * time.Millisecond))
		o.change(func(s *rush.Settings) { s.OpensAt = opens })
		o = o.withoutTimers()
		waitPast(opens)
		o.hold("ann", "P1")

		o.transition(event.ActionPause)
		o.refused("bob", "P2", event.ErrNotOpen)
		o.transition(event.ActionOpen)
		o.hold("bob", "P2")
		o.transition(event.ActionClose)
		o.refused("cy", "P3", event.ErrNotOpen)
	})
}

func TestAnExpiredPlateCanBeClaimedWithoutWaitingForASweep(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o = o.withoutTimers()
		waitPast(o.hold("ann", "P1").ExpiresAt)
		testkit.Equal(t, "ann's plate before anything looks", o.where("ann"), "P1")
		o.hold("bob", "P1")
		testkit.Equal(t, "ann's ended hold", o.me("ann").Ended.State, rush.Expired)
	}, withBriefHolds)
}

func TestASweepExpiresHoldsThatNobodyAsksAbout(t *testing.T) {
	eachRush(t, 450, func(t *testing.T, o *fixture) {
		o.StartReconciler()
		testkit.AtOnce(450, func(i int) string { return o.draw(fmt.Sprint(i)) })
		testkit.Eventually(t, "all are free", func() bool { return o.counts() == rush.Counts{Free: 450} })
	}, withBriefHolds)
}

func TestOnlyItsHolderOrAClerkEndsAHold(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		hold := o.hold("ann", "P1")
		testkit.Refused(t, o.Release(o.ctx, anonymous, o.id, hold.ID, user("bob"), false), rush.ErrNotHolder)
		testkit.Refused(t, o.Release(o.ctx, anonymous, o.id, 99, user("ann"), false), rush.ErrUnknownHold)
		o.giveUp("ann")
		o.hold("bob", "P1")
		testkit.Check(t, o.Release(o.ctx, anonymous, o.id, hold.ID, user("ann"), false))
		testkit.Equal(t, "plates", o.where("ann", "bob"), "- P1")

		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, o.me("bob").Hold.ID, rush.Cancellation{Reason: " Lives\nelsewhere "}))
		ended := o.me("bob").Ended
		testkit.Equal(t, "what bob is told", string(ended.State)+": "+ended.Reason, "cancelled: Lives elsewhere")
	})
}

func TestAHolderConfirmsOnlyWhereNoDepositIsAsked(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		hold := o.hold("ann", "P1")
		confirm := func(name string) error {
			_, err := o.Confirm(o.ctx, anonymous, o.id, hold.ID, user(name))
			return err
		}
		testkit.Refused(t, confirm("ann"), rush.ErrDepositRequired)
		o.change(func(s *rush.Settings) { s.Confirm = rush.ConfirmHolder })
		testkit.Refused(t, confirm("bob"), rush.ErrNotHolder)
		for range 2 {
			testkit.Equal(t, "the sale", testkit.Must(o.Confirm(o.ctx, anonymous, o.id, hold.ID, user("ann"))),
				rush.Hold{ID: hold.ID, Plate: "P1", PlateID: 1, Tier: "normal", State: rush.Sold, PaymentCode: hold.PaymentCode})
		}
		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, hold.ID, rush.Cancellation{}))
		testkit.Refused(t, confirm("ann"), rush.ErrHoldEnded)
		testkit.Equal(t, "refunds", o.refunds(), nil)
	})
}

func TestExtendingMovesOnlyRunningClocks(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		running := o.hold("ann", "P1")
		o.pay(o.hold("bob", "P2"), "r")
		testkit.Equal(t, "extended", testkit.Must(o.Extend(o.ctx, anonymous, o.id, rush.Extension{Seconds: 600})), rush.Extended{Extended: 1})
		testkit.Equal(t, "the deadline", o.me("ann").Hold.ExpiresAt, running.ExpiresAt+600_000)
		o.giveUp("ann")
		testkit.Equal(t, "the history", o.story(rush.Filter{Person: "user:ann"}), "hold.created hold.extended hold.released")
	})
}

func TestAnExtensionRevivesExpiredHoldsWithoutTakingFromAnyone(t *testing.T) {
	eachRush(t, 5, func(t *testing.T, o *fixture) {
		waitPast(o.hold("earlier", "P1").ExpiresAt)
		ann := o.hold("ann", "P1")
		o.hold("bob", "P2")
		waitPast(o.hold("cy", "P3").ExpiresAt)
		o.change(func(s *rush.Settings) { s.HoldSeconds = 900 })
		o.hold("di", "P2")
		o.hold("cy", "P4")
		o.hold("ed", "P5")
		o.giveUp("ed")

		testkit.Equal(t, "unasked", o.extend(rush.Extension{Seconds: 600}), rush.Extended{Extended: 2})
		waitPast(ann.ExpiresAt + 1000)
		testkit.Equal(t, "by too little", o.extend(rush.Extension{Seconds: 1, Revive: true}), rush.Extended{Extended: 2})
		testkit.Equal(t, "by enough", o.extend(rush.Extension{Seconds: 600, Revive: true}), rush.Extended{Extended: 2, Revived: 1})
		testkit.Equal(t, "plates", o.where("earlier", "ann", "bob", "cy", "di", "ed"), "- P1 - P4 P2 -")
		testkit.Equal(t, "the deadline", o.me("ann").Hold.ExpiresAt, ann.ExpiresAt+600_000)
		testkit.Equal(t, "the history", o.story(rush.Filter{Hold: ann.ID}), "hold.created hold.expired hold.revived")
		o.refused("fay", "P1", rush.ErrPlateTaken)
		testkit.Equal(t, "dealt", o.draw("fay")+" "+o.draw("gus")+" "+o.draw("hal"), "P3 P5 #1")
		testkit.Equal(t, "the deposit", o.pay(ann, "r"), rush.OutcomeSold)
	}, withBriefHolds)
}

func TestAnExtensionRevivesNoHoldOfSomeoneWhoWaits(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		waitPast(o.hold("ann", "P1").ExpiresAt)
		o.change(func(s *rush.Settings) { s.HoldSeconds = 900 })
		o.hold("bob", "P1")
		o.draw("ann")
		o.transition(event.ActionPause)
		o.giveUp("bob")
		testkit.Must(o.Extend(o.ctx, anonymous, o.id, rush.Extension{Seconds: 600, Revive: true}))
		testkit.Equal(t, "ann", o.where("ann"), "#1")
	}, withBriefHolds)
}

func TestAFinishedRushLeavesRedisAndALateDepositBringsItBack(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		late := o.hold("ann", "P1")
		o.giveUp("ann")
		o.pay(o.hold("bob", "P2"), "r1")
		o.transition(event.ActionClose)
		o.peer(ledger.Options{RetireAfter: time.Millisecond}).StartReconciler()
		testkit.Eventually(t, "it retires", func() bool { return len(testkit.Must(o.Ledger.Partitions(o.ctx))) == 0 })

		for range 2 {
			testkit.Equal(t, "free plates", o.list(rush.PlateQuery{State: "free"}), "P1 P3")
			page := testkit.Must(o.Plates(o.ctx, o.id, rush.PlateQuery{Page: event.Page{Offset: 1, Limit: 1}}))
			testkit.Equal(t, "a page", page, rush.PlatePage{
				Plates: []rush.Plate{{ID: 2, Plate: "P2", Tier: "normal", State: "sold"}}, Total: 3, Page: 2, Counts: rush.Counts{Free: 2, Sold: 1},
			})
		}
		o.refused("cy", "P3", event.ErrNotOpen)
		testkit.Equal(t, "the outcome", o.pay(late, "r2"), rush.OutcomeSoldLate)
		testkit.Equal(t, "free plates", o.list(rush.PlateQuery{State: "free"}), "P3")
	})
}
