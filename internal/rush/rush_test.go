package rush_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// A fixture runs one rush.
type fixture struct {
	*testkit.Node
	*rush.Service
	id  int64
	t   testing.TB
	ctx context.Context
}

// anonymous is a request with no key and no actor.
var anonymous ledger.Request

type setting = func(*rush.Settings)

func withReview(s *rush.Settings) { s.Review = true }

func withBriefHolds(s *rush.Settings) { s.HoldSeconds = 1 }

// eachRush runs a test on an open rush of the plates P1, P2 and so on, on both pairs of stores.
// It ends by checking that all adds up, and that a rebuild would load what Redis holds.
func eachRush(t *testing.T, plates int, test func(t *testing.T, o *fixture), settings ...setting) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		o := openRush(t, node, plates, settings...)
		test(t, o)
		o.assertSound()
	})
}

func openRush(t testing.TB, node *testkit.Node, plates int, changes ...setting) *fixture {
	o := &fixture{Node: node, Service: rush.New(node.Ledger), t: t, ctx: t.Context()}
	o.SetMinOutage(time.Hour) // most tests run no heartbeat
	settings := rush.Defaults()
	settings.Title, settings.PremiumPattern = "Plates", ""
	for _, change := range changes {
		change(&settings)
	}
	o.id = testkit.Must(o.Create(o.ctx, anonymous, settings)).ID
	if plates > 0 {
		o.add(numbered("P", plates)...)
	}
	o.transition(event.ActionOpen)
	return o
}

// peer is the same rush on another node, or after a restart.
func (o *fixture) peer(options ledger.Options) *fixture {
	node := o.Peer(options)
	peer := &fixture{Node: node, Service: rush.New(node.Ledger), id: o.id, t: o.t, ctx: o.ctx}
	peer.SetMinOutage(time.Hour)
	return peer
}

// withoutTimers moves to a node that never sweeps unasked, and stops this one.
func (o *fixture) withoutTimers() *fixture {
	o.Ledger.Close()
	*o = *o.peer(ledger.Options{})
	o.StopSweeps()
	return o
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i+1)
	}
	return names
}

func file(lines ...string) event.Import { return event.Import{File: []byte(strings.Join(lines, "\n"))} }

func user(name string) participant.Caller {
	return participant.Caller{ID: "user:" + name, Account: "user:" + name, Credentials: []participant.Credential{participant.Member}}
}

func guest(name string) participant.Caller { return participant.Caller{ID: "guest:" + name} }

func (o *fixture) add(plates ...string) { o.addAt(time.Time{}, plates...) }

func (o *fixture) addAt(moment time.Time, plates ...string) {
	var at event.Time
	if !moment.IsZero() {
		at = event.At(moment)
	}
	testkit.Must(o.ImportPlates(o.ctx, anonymous, o.id, file(append([]string{"plate"}, plates...)...), rush.PlateOptions{ReleaseAt: at}))
}

func (o *fixture) transition(action event.Action) {
	testkit.Must(o.Transition(o.ctx, anonymous, o.id, participant.Transition{Action: action}))
}

func (o *fixture) change(change setting) {
	testkit.Must(o.Update(o.ctx, anonymous, o.id, func(s *rush.Settings) error {
		change(s)
		return nil
	}))
}

func (o *fixture) claim(name, plate string) (rush.Hold, error) {
	return o.Claim(o.ctx, rush.Claim{Rush: o.id, By: user(name), Plate: plate})
}

func (o *fixture) hold(name, plate string) rush.Hold { return testkit.Must(o.claim(name, plate)) }

func (o *fixture) refused(name, plate string, want error) {
	o.t.Helper()
	_, err := o.claim(name, plate)
	testkit.Refused(o.t, err, want)
}

// draw gives the plate that is dealt, or the position as "#1".
func (o *fixture) draw(name string) string {
	o.t.Helper()
	hold, position, err := o.Draw(o.ctx, rush.Draw{Rush: o.id, By: user(name)})
	testkit.Check(o.t, err)
	if hold == nil {
		return fmt.Sprint("#", position)
	}
	return hold.Plate
}

func (o *fixture) me(name string) rush.Standing {
	return testkit.Must(o.Standing(o.ctx, o.id, user(name)))
}

// where gives each person's plate, position or "-".
func (o *fixture) where(names ...string) string {
	places := make([]string, len(names))
	for i, name := range names {
		switch me := o.me(name); {
		case me.Hold != nil:
			places[i] = me.Hold.Plate
		case me.Position != nil:
			places[i] = fmt.Sprint("#", *me.Position)
		default:
			places[i] = "-"
		}
	}
	return strings.Join(places, " ")
}

func (o *fixture) giveUp(name string) {
	o.t.Helper()
	testkit.Check(o.t, o.Release(o.ctx, anonymous, o.id, o.me(name).Hold.ID, user(name), false))
}

func (o *fixture) pay(hold rush.Hold, reference string) rush.Outcome {
	return testkit.Must(o.Deposit(o.ctx, anonymous, o.id, hold.ID, reference)).Outcome
}

func (o *fixture) counts() rush.Counts {
	return testkit.Must(o.Get(o.ctx, o.id, event.Operators)).Counts
}

var everything = event.Page{Limit: 1000}

func (o *fixture) list(query rush.PlateQuery) string {
	if query.Page.Limit == 0 {
		query.Page = everything
	}
	var labels []string
	for _, plate := range testkit.Must(o.Plates(o.ctx, o.id, query)).Plates {
		labels = append(labels, plate.Plate)
	}
	return strings.Join(labels, " ")
}

// story gives the types of the matching events, oldest first.
func (o *fixture) story(filter rush.Filter) (story string) {
	o.t.Helper()
	events, _, err := o.History(o.ctx, o.id, filter, everything)
	testkit.Check(o.t, err)
	for _, event := range events {
		story = event.Type + " " + story
	}
	return strings.TrimSpace(story)
}

// refunds gives the refund list as "reference name cause" items.
func (o *fixture) refunds() (items []string) {
	o.t.Helper()
	refunds, _, err := o.Refunds(o.ctx, o.id, everything)
	testkit.Check(o.t, err)
	for _, r := range refunds {
		items = append(items, r.Reference+" "+strings.TrimPrefix(r.Person, "user:")+" "+r.Cause)
	}
	return items
}

// waitPast waits for the clock alone, whatever the rush has made of it.
func waitPast(deadline event.Time) {
	time.Sleep(time.Until(deadline.In(time.UTC)) + time.Millisecond)
}

func (o *fixture) assertSound() {
	o.t.Helper()
	o.AssertRebuildMatches()
	testkit.Equal(o.t, "the recount's problems", testkit.Must(o.Recount(o.ctx)), nil)
}
