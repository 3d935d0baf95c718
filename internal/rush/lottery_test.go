package rush_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

func asLottery(s *rush.Settings) {
	s.Start, s.OpensAt = rush.StartLottery, event.At(time.Now().Add(time.Hour))
}

func withBeacon(s *rush.Settings) { s.BeaconSource = "Friday's public drawing" }

func (o *fixture) takeAs(by participant.Caller, choices ...string) (rush.Ticket, error) {
	ticket, _, err := o.TakeTicket(o.ctx, rush.TicketRequest{Rush: o.id, By: by, Choices: choices})
	return ticket, err
}

func (o *fixture) ticket(name string, choices ...string) int64 {
	o.t.Helper()
	ticket, err := o.takeAs(user(name), choices...)
	testkit.Check(o.t, err)
	return ticket.Number
}

func (o *fixture) refusedTicket(by participant.Caller, want error, choices ...string) {
	o.t.Helper()
	_, err := o.takeAs(by, choices...)
	testkit.Refused(o.t, err, want)
}

func (o *fixture) reachOpening() {
	o.t.Helper()
	testkit.Check(o.t, o.ReachOpening(o.ctx, o.id))
}

func (o *fixture) record() lottery.Record { return testkit.Must(o.Lottery(o.ctx, o.id)) }

func (o *fixture) untilPhase(phase lottery.Phase) {
	o.t.Helper()
	testkit.Eventually(o.t, "the phase is "+string(phase), func() bool { return testkit.Must(o.Get(o.ctx, o.id, event.Operators)).Lottery.Phase == phase })
}

func (o *fixture) ticketSheet() []byte {
	var file bytes.Buffer
	export := testkit.Must(o.ExportLottery(o.ctx, o.id))
	w := sheet.NewWriter(&file, sheet.CSV, export.Header...)
	testkit.Check(o.t, export.Rows(w))
	testkit.Check(o.t, w.Close())
	return file.Bytes()
}

// verified waits for the deal, and checks it as an outsider would.
func (o *fixture) verified() []lottery.Ticket {
	o.t.Helper()
	o.untilPhase(lottery.Done)
	record := o.record()
	testkit.Check(o.t, record.CheckSecret())
	testkit.Check(o.t, record.CheckOrder())
	tickets, err := record.CheckDealing(o.ticketSheet())
	testkit.Check(o.t, err)
	return tickets
}

func (o *fixture) lotteryLog() string {
	var lines []string
	for _, line := range o.record().Log {
		lines = append(lines, strings.TrimSpace(line.Type+" "+line.Detail))
	}
	return strings.Join(lines, ", ")
}

func (o *fixture) demand() (wanted []int64) {
	for _, plate := range testkit.Must(o.Plates(o.ctx, o.id, rush.PlateQuery{Page: everything})).Plates {
		wanted = append(wanted, *plate.Wanted)
	}
	return wanted
}

func (o *fixture) tryChange(change setting) error {
	_, err := o.Update(o.ctx, anonymous, o.id, func(s *rush.Settings) error {
		change(s)
		return nil
	})
	return err
}

func TestEachPersonHasOneTicketWhateverTheyDoWithIt(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		testkit.Equal(t, "numbers", []int64{o.ticket("ann", "p 1", "Ｐ２"), o.ticket("bob", "P2"), o.ticket("cat")}, []int64{1, 2, 3})
		testkit.Equal(t, "demand", o.demand(), []int64{1, 2, 0})
		testkit.Equal(t, "after a change", o.ticket("ann", "P3", "P2"), 1)
		testkit.Equal(t, "her first choice", o.me("ann").Lottery.Choices[0], rush.Choice{Plate: lottery.Plate{ID: 3, Plate: "P3", Tier: "normal"}, Wanted: 1})

		invalid := fault.InvalidField("choices", "")
		o.refusedTicket(user("ann"), rush.ErrUnknownPlate, "P1", "P9")
		o.refusedTicket(user("ann"), invalid, "P1", "p1")
		o.refusedTicket(user("ann"), invalid, numbered("P", 11)...)
		o.refusedTicket(guest("x"), participant.ErrNotEligible)
		o.refused("ann", "P1", event.ErrNotOpen)
		testkit.Equal(t, "demand after refusals", o.demand(), []int64{0, 2, 1})

		for range 2 {
			testkit.Check(t, o.WithdrawTicket(o.ctx, anonymous, o.id, user("ann")))
		}
		testkit.Equal(t, "a withdrawn ticket", o.me("ann").Ticket, nil)
		testkit.Equal(t, "demand without her", o.demand(), []int64{0, 1, 0})
		o.assertSound()
		o.EmptyRedis()
		testkit.Equal(t, "coming back, and a newcomer", []int64{o.ticket("ann", "P1"), o.ticket("dan")}, []int64{1, 4})
		o.DeleteKeys(rush.Partition(o.id), "tickets")
		testkit.Equal(t, "after a lost key", o.ticket("bob", "P2"), 2)

		o.reachOpening()
		o.refusedTicket(user("eve"), rush.ErrTicketsClosed)
		o.refusedTicket(user("ann"), rush.ErrTicketsClosed, "P2")
		testkit.Refused(t, o.WithdrawTicket(o.ctx, anonymous, o.id, user("ann")), rush.ErrTicketsClosed)
		testkit.Equal(t, "tickets", len(o.verified()), 4)
	}, asLottery)
}

func TestABrowserHasOneTicketLoggedInOrNot(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		loggedIn := func(name, browser string) participant.Caller {
			c := user(name)
			c.Account, c.Browser = c.ID, "guest:"+browser
			return c
		}
		loggedOut := func(browser string) participant.Caller {
			return participant.Caller{ID: "guest:" + browser, Browser: "guest:" + browser}
		}
		number := func(by participant.Caller) int64 { return testkit.Must(o.takeAs(by, "P1")).Number }
		testkit.Equal(t, "a guest who logs in", []int64{number(loggedOut("one")), number(loggedIn("ann", "one"))}, []int64{1, 1})
		testkit.Check(t, o.WithdrawTicket(o.ctx, anonymous, o.id, loggedIn("ann", "one")))
		testkit.Equal(t, "coming back", number(loggedIn("ann", "one")), 1)
		o.refusedTicket(loggedIn("ann", "another"), rush.ErrNotHolder)

		testkit.Equal(t, "an account", number(loggedIn("bob", "two")), 2)
		o.refusedTicket(loggedOut("two"), rush.ErrNotHolder)
		o.refusedTicket(loggedIn("cat", "two"), rush.ErrNotHolder)
		testkit.Refused(t, o.WithdrawTicket(o.ctx, anonymous, o.id, loggedOut("two")), rush.ErrNotHolder)
		testkit.Equal(t, "shown as another login's", testkit.Must(o.Standing(o.ctx, o.id, loggedOut("two"))).Lottery.Elsewhere, true)
		o.reachOpening()
		o.verified()
		testkit.Equal(t, "held", o.counts().Held, 2)
	}, asLottery, func(s *rush.Settings) { s.Entry, s.Captcha = participant.Guests, event.CaptchaNone })
}

// manyTickets takes tickets 1 to count, for people named by their numbers.
func (o *fixture) manyTickets(count, plates int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		var choices []string
		for _, plate := range random.Perm(plates / 2)[:i%4] {
			choices = append(choices, fmt.Sprint("P", plate+1))
		}
		_, _, err := o.TakeTicket(o.ctx, rush.TicketRequest{Rush: o.id, By: user(fmt.Sprint(i + 1)), Choices: choices, OnlyChoices: i%4 == 1})
		testkit.Check(o.t, err)
	}
}

// assertDealt checks that each of a crowd has what the public record says.
func (o *fixture) assertDealt(tickets []lottery.Ticket) {
	o.t.Helper()
	waiting := 0
	for place, number := range o.record().Order {
		name, want := fmt.Sprint(number), "-"
		switch ticket := tickets[number-1]; ticket.Status {
		case lottery.Dealt:
			want = fmt.Sprint("P", ticket.Plate)
		case lottery.Waiting:
			waiting++
			want = fmt.Sprint("#", waiting)
		}
		testkit.Equal(o.t, "what ticket "+name+" has", o.where(name), want)
		testkit.Equal(o.t, "its place", *o.me(name).Place, int64(place+1))
	}
}

func TestADealGivesTheSameResultWhateverCutsItShort(t *testing.T) {
	const plates, people = 130, 2*rush.TurnsPerStep + 30
	eachRush(t, plates, func(t *testing.T, o *fixture) {
		o.manyTickets(people, plates)
		testkit.Check(t, o.DealOneStep(o.ctx, o.id))
		testkit.Equal(t, "dealt", testkit.Must(o.Get(o.ctx, o.id, event.Operators)).Lottery.Dealt, rush.TurnsPerStep)
		o.EmptyRedis()

		// Two nodes deal at once, and every claim waits for them.
		nodes := []*fixture{o.peer(ledger.Options{}), o.peer(ledger.Options{})}
		claims := testkit.AtOnce(20, func(i int) error {
			_, err := nodes[i%2].claim(fmt.Sprint("quick", i), fmt.Sprint("P", plates-i))
			return err
		})
		testkit.Equal(t, "claims that came too late", testkit.Count(claims, rush.ErrPlateTaken), len(claims))
		o.assertDealt(o.verified())
		testkit.Equal(t, "the log", o.lotteryLog(), "published, frozen, dealt")
	}, asLottery, func(s *rush.Settings) { s.PremiumPattern = "7" })
}

func TestWhatALotteryLeavesOpensToEveryoneAndItsWaitsLast(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		o.ticket("ann", "P2")
		o.reachOpening()
		testkit.Equal(t, "a newcomer's plate, and the next one's place", o.draw("bob")+o.draw("cat"), "P1#1")
		waitPast(event.At(time.Now().Add(time.Second)))
		o.giveUp("ann")
		testkit.Equal(t, "after more than wait_seconds", o.where("cat"), "P2")
		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, o.me("cat").Hold.ID, rush.Cancellation{}))
		testkit.Equal(t, "cancelled tickets", o.record().Cancelled, []int64{})
		o.transition(event.ActionClose)
		testkit.Equal(t, "the plate that she was dealt", o.verified()[0].Plate, 2)
	}, asLottery, func(s *rush.Settings) { s.WaitSeconds = 1 })
}

func TestTheOfficeCannotSteerALotteryUnseen(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		commitment := o.record().Commitment
		testkit.Refused(t, o.tryChange(func(s *rush.Settings) { s.Start = rush.StartRace }), rush.ErrLotteryFixed)
		testkit.Refused(t, o.tryChange(withBeacon), rush.ErrLotteryFixed)
		testkit.Refused(t, o.tryChange(func(s *rush.Settings) { s.OpensAt = 0 }), rush.ErrNeedsOpening)
		o.change(func(s *rush.Settings) { s.OpensAt += 1000 })
		o.addAt(time.Now().Add(time.Minute), "LATER")
		batch := testkit.Must(o.Batches(o.ctx, o.id))[0]
		for _, name := range []string{"1", "2", "3"} {
			o.ticket(name)
		}

		for _, change := range []setting{
			func(s *rush.Settings) { s.OpensAt += 1000 },
			func(s *rush.Settings) { s.OpensAt = event.At(time.Now()) },
			func(s *rush.Settings) { s.Entry = participant.Guests },
			func(s *rush.Settings) { s.PremiumPattern = "1" },
			func(s *rush.Settings) { s.TimeZone = "Asia/Shanghai" },
		} {
			testkit.Refused(t, o.tryChange(change), rush.ErrLotteryFixed)
		}
		_, err := o.ImportPlates(o.ctx, anonymous, o.id, file("plate", "P9"), rush.PlateOptions{})
		testkit.Refused(t, err, rush.ErrLotteryFixed)
		testkit.Refused(t, o.WithdrawBatch(o.ctx, anonymous, o.id, batch.ID), rush.ErrLotteryFixed)
		testkit.Refused(t, o.ClearPlates(o.ctx, anonymous, o.id), participant.ErrNotDraft)
		testkit.Refused(t, o.EnterBeacon(o.ctx, anonymous, o.id, "1"), rush.ErrNoBeaconDue)
		o.transition(event.ActionOpen)
		o.refused("quick", "P1", event.ErrNotOpen)

		testkit.Check(t, o.ReachReleases(o.ctx, o.id))
		o.change(func(s *rush.Settings) { s.HoldSeconds, s.Description = 600, "Bring **an ID**." })
		o.correct(1, func(c *rush.PlateCorrection) { c.Price = "9000" })
		testkit.Equal(t, "plates while a batch is due", o.list(rush.PlateQuery{}), "P1 P2")
		o.transition(event.ActionPause)
		o.refusedTicket(user("4"), event.ErrNotOpen)
		o.transition(event.ActionClose)
		o.reachOpening()
		o.untilPhase(lottery.Dealing)
		order := o.record().Order
		testkit.Equal(t, "what a closed rush has dealt", o.where("1", "2", "3"), "- - -")
		o.assertSound()

		o.transition(event.ActionOpen)
		o.verified()
		testkit.Equal(t, "the order", o.record().Order, order)
		testkit.Equal(t, "plates", o.where(fmt.Sprint(order[0]), fmt.Sprint(order[1]), fmt.Sprint(order[2])), "P1 P2 LATER")
		testkit.Equal(t, "the commitment", o.record().Commitment, commitment)
		testkit.Equal(t, "the log", o.lotteryLog(),
			"published, setting_changed description, setting_changed hold_seconds, setting_changed plate_price, paused, closed, frozen, resumed, dealt")

		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, o.me(fmt.Sprint(order[0])).Hold.ID, rush.Cancellation{}))
		testkit.Equal(t, "cancelled tickets", o.record().Cancelled, order[:1])
		o.change(func(s *rush.Settings) { s.PremiumPattern = "1" })
		o.verified()
	}, asLottery)
}

func TestShuttingSomeoneOutAfterTheFreezeMovesNobodyElse(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		for _, name := range numbered("", 6) {
			o.ticket(name)
		}
		o.suspend("6")
		testkit.Equal(t, "marked before the freeze", bytes.Contains(o.ticketSheet(), []byte("6,,passed_over,")), true)
		testkit.Refused(t, o.tryChange(func(s *rush.Settings) { s.BeaconSource = "Saturday's" }), rush.ErrLotteryFixed)
		testkit.Refused(t, o.EnterBeacon(o.ctx, anonymous, o.id, "3,7"), rush.ErrNoBeaconDue)
		o.reachOpening()
		o.refused("quick", "P1", event.ErrNotOpen)
		_, _, err := o.Draw(o.ctx, rush.Draw{Rush: o.id, By: user("quick")})
		testkit.Refused(t, err, event.ErrNotOpen)
		frozen := o.record()
		testkit.Equal(t, "the order before the beacon", frozen.Order, nil)
		o.assertSound()

		// The office knows the order before it enters the value. It shuts out the winner, and lets ticket 6 back in.
		order := slices.DeleteFunc(lottery.Order(lottery.Seed(*frozen.Secret, frozen.Tickets, "3,7"), frozen.Tickets), func(n int64) bool { return n == 6 })
		o.suspend(fmt.Sprint(order[0]))
		testkit.Refused(t, o.EnterBeacon(o.ctx, anonymous, o.id, "07 03"), fault.Invalid("beacon_spelling", ""))
		testkit.Refused(t, o.EnterBeacon(o.ctx, anonymous, o.id, ""), fault.InvalidField("beacon", ""))
		testkit.Check(t, o.EnterBeacon(o.ctx, anonymous, o.id, "3,7"))
		testkit.Refused(t, o.EnterBeacon(o.ctx, anonymous, o.id, "3,8"), rush.ErrNoBeaconDue)

		tickets := o.verified()
		testkit.Equal(t, "statuses", []lottery.Status{tickets[order[0]-1].Status, tickets[5].Status}, []lottery.Status{lottery.PassedOverLate, lottery.PassedOver})
		names := strings.Fields(strings.Trim(fmt.Sprint(order), "[]"))
		testkit.Eventually(t, "the first who waits has the plate", func() bool { return o.where(names...) == "- P2 P3 P1 #1" })
	}, asLottery, withBeacon)
}

func TestOnlyItsOwnRowHasTheSecretUntilTheFreeze(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		o.ticket("ann", "P2")
		db := o.Ledger.Store().DB
		secret := testkit.Must(store.Value[string](db.Row(o.ctx, `SELECT secret FROM rush_lotteries`)))
		entries := testkit.Must(store.All(o.ctx, db, store.Value[string], `SELECT data FROM entries`))
		shown := fmt.Sprint(entries, o.record(), testkit.Must(o.Get(o.ctx, o.id, event.Operators)), string(o.ticketSheet()))
		testkit.Equal(t, "the secret shows", strings.Contains(shown, secret) || o.record().Secret != nil, false)
		testkit.Equal(t, "a choice shows", bytes.Contains(o.ticketSheet(), []byte("P2")), false)
		testkit.Equal(t, "the commitment", o.record().Commitment, lottery.Commitment(secret))
	}, asLottery)
}

func TestALotteryNeedsAnOpeningAndPlatesButNoTickets(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.refusedTicket(user("ann"), rush.ErrNoPlates)
		o.add("P1")
		o.reachOpening()
		o.hold("ann", "P1")
		testkit.Equal(t, "tickets", len(o.verified()), 0)

		settings := rush.Defaults()
		settings.Title, settings.Start = "No opening", rush.StartLottery
		draft := testkit.Must(o.Create(o.ctx, anonymous, settings))
		_, err := o.Transition(o.ctx, anonymous, draft.ID, participant.Transition{Action: event.ActionOpen})
		testkit.Refused(t, err, rush.ErrNeedsOpening)
		_, err = o.Lottery(o.ctx, draft.ID)
		testkit.Refused(t, err, rush.ErrNoLottery)
	}, asLottery, withBeacon)
}

func TestSomeoneStruckOffTheRosterStaysInTheList(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		o.enterAll("ann", "bob", "cat", "dan")
		for _, name := range []string{"ann", "bob", "cat", "dan"} {
			o.ticket(name)
		}
		testkit.Check(t, o.SignIn(o.ctx, o.id, user("tablet"), "dan", "code"))
		testkit.Equal(t, "his ticket in another browser", o.ticket("tablet", "P3"), 4)
		testkit.Check(t, o.StrikeOff(o.ctx, anonymous, o.id, "ann", "Moved away"))
		o.refusedTicket(user("ann"), participant.ErrNotEligible)
		o.reachOpening()
		o.untilPhase(lottery.AwaitingBeacon)
		testkit.Check(t, o.StrikeOff(o.ctx, anonymous, o.id, "bob", ""))
		testkit.Check(t, o.EnterBeacon(o.ctx, anonymous, o.id, "3,7"))

		var statuses []lottery.Status
		for _, ticket := range o.verified() {
			statuses = append(statuses, ticket.Status)
		}
		testkit.Equal(t, "statuses", statuses, []lottery.Status{lottery.PassedOver, lottery.PassedOverLate, lottery.Dealt, lottery.Dealt})
		testkit.Equal(t, "held", o.counts().Held, 2)
		testkit.Equal(t, "the holder", testkit.Must(o.Hold(o.ctx, o.id, o.me("cat").Hold.ID)).Person, "cat")
	}, asLottery, withBeacon, func(s *rush.Settings) { s.Entry = participant.Roster })
}
