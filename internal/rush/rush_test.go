package rush_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/rush"
	"hubbub/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// An office runs one rush.
type office struct {
	*testkit.Node
	*rush.Service
	id  int64
	t   testing.TB
	ctx context.Context
}

type setting = func(*rush.Settings)

func withReview(s *rush.Settings) { s.Review = true }

func withBriefHolds(s *rush.Settings) { s.HoldSeconds = 1 }

// eachRush runs a test on an open rush of the plates P1, P2 and so on, on both pairs of stores.
// It ends by checking that all adds up, and that a rebuild would load what Redis holds.
func eachRush(t *testing.T, plates int, test func(t *testing.T, o *office), settings ...setting) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		o := openRush(t, node, plates, settings...)
		test(t, o)
		o.assertSound()
	})
}

func openRush(t testing.TB, node *testkit.Node, plates int, changes ...setting) *office {
	o := &office{Node: node, Service: rush.New(node.Ledger), t: t, ctx: t.Context()}
	o.SetMinOutage(time.Hour) // most tests run no heartbeat
	settings := rush.Defaults()
	settings.Title, settings.PremiumPattern = "Plates", ""
	for _, change := range changes {
		change(&settings)
	}
	o.id = testkit.Must(o.Create(o.ctx, ledger.Request{}, settings)).ID
	if plates > 0 {
		o.add(numbered("P", plates)...)
	}
	o.steer(event.ActionOpen)
	return o
}

// peer is the same rush on another node, or after a restart.
func (o *office) peer(options ledger.Options) *office {
	node := o.Peer(options)
	peer := &office{Node: node, Service: rush.New(node.Ledger), id: o.id, t: o.t, ctx: o.ctx}
	peer.SetMinOutage(time.Hour)
	return peer
}

// withoutTimers moves to a node that never sweeps ahead of time, and stops this one.
func (o *office) withoutTimers() *office {
	o.Ledger.Close()
	*o = *o.peer(ledger.Options{CheckEvery: time.Nanosecond})
	return o
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i+1)
	}
	return names
}

func file(lines ...string) rush.Upload { return rush.Upload{Data: []byte(strings.Join(lines, "\n"))} }

func user(name string) rush.Caller { return rush.Caller{ID: "user:" + name, Name: name} }

func guest(name string) rush.Caller { return rush.Caller{ID: "guest:" + name, Guest: true} }

func (o *office) add(plates ...string) { o.addAt(time.Time{}, plates...) }

func (o *office) addAt(moment time.Time, plates ...string) {
	var at event.Time
	if !moment.IsZero() {
		at = event.At(moment)
	}
	testkit.Must(o.ImportPlates(o.ctx, o.id, file(append([]string{"plate"}, plates...)...), at))
}

func (o *office) steer(action event.Action) { testkit.Must(o.Steer(o.ctx, o.id, action)) }

func (o *office) change(change setting) {
	testkit.Must(o.Update(o.ctx, ledger.Request{}, o.id, func(s *rush.Settings) error {
		change(s)
		return nil
	}))
}

func (o *office) claim(name, plate string) (rush.Hold, error) {
	return o.Claim(o.ctx, o.id, user(name), plate, ledger.Proof{})
}

func (o *office) hold(name, plate string) rush.Hold { return testkit.Must(o.claim(name, plate)) }

func (o *office) refused(name, plate string, want error) {
	o.t.Helper()
	_, err := o.claim(name, plate)
	testkit.Refused(o.t, err, want)
}

// draw gives the plate that is dealt, or the position as "#1".
func (o *office) draw(name string) string {
	o.t.Helper()
	hold, position, err := o.Draw(o.ctx, o.id, user(name), ledger.Proof{})
	testkit.Check(o.t, err)
	if hold == nil {
		return fmt.Sprint("#", position)
	}
	return hold.Plate
}

func (o *office) me(name string) rush.Standing {
	return testkit.Must(o.Standing(o.ctx, o.id, user(name)))
}

// where gives each person's plate, position or "-".
func (o *office) where(names ...string) string {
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

func (o *office) giveUp(name string) {
	o.t.Helper()
	testkit.Check(o.t, o.Release(o.ctx, o.id, o.me(name).Hold.ID, user(name), false))
}

func (o *office) pay(hold rush.Hold, reference string) rush.Outcome {
	return testkit.Must(o.Deposit(o.ctx, o.id, hold.ID, reference)).Outcome
}

func (o *office) counts() rush.Counts { return testkit.Must(o.Get(o.ctx, o.id)).Counts }

var everything = event.Page{Limit: 1000}

func (o *office) list(query rush.PlateQuery) string {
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
func (o *office) story(filter rush.Filter) (story string) {
	o.t.Helper()
	events, _, err := o.History(o.ctx, o.id, filter, everything)
	testkit.Check(o.t, err)
	for _, event := range events {
		story = event.Type + " " + story
	}
	return strings.TrimSpace(story)
}

// refunds gives the refund list as "reference name cause" items.
func (o *office) refunds() (items []string) {
	o.t.Helper()
	refunds, _, err := o.Refunds(o.ctx, o.id, everything)
	testkit.Check(o.t, err)
	for _, r := range refunds {
		items = append(items, r.Reference+" "+r.Name+" "+r.Cause)
	}
	return items
}

// waitPast waits for the clock alone, whatever the rush has made of it.
func waitPast(deadline event.Time) {
	time.Sleep(time.Until(deadline.In(time.UTC)) + time.Millisecond)
}

func (o *office) assertSound() {
	o.t.Helper()
	o.AssertRebuildMatches()
	testkit.Equal(o.t, "the recount's problems", testkit.Must(o.Recount(o.ctx)), nil)
}
