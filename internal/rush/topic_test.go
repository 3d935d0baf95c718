package rush_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/rush"
	"hubbub/realtime"
)

// A subscriber follows a topic as a hub would, a frame at a time.
type subscriber struct {
	*fixture
	topic realtime.Topic
	view  realtime.View
}

func (o *fixture) subscribe(topic realtime.Topic) *subscriber {
	return &subscriber{fixture: o, topic: topic, view: testkit.Must(topic.Open(o.ctx))}
}

func (s *subscriber) missed() []realtime.Event {
	batch := testkit.Must(s.Ledger.Since(s.ctx, s.topic.Partition, s.view.At))
	testkit.Equal(s.t, "every subscriber is reset", batch.Reset, false)
	s.view.At = batch.To
	return slices.DeleteFunc(batch.Events, func(e realtime.Event) bool { return !slices.Contains(s.view.Routes, e.Route) })
}

func (s *subscriber) needsSnapshot() bool {
	events := s.missed()
	if slices.ContainsFunc(events, func(e realtime.Event) bool { return e.Invalidates }) {
		return true
	}
	_, err := s.view.Render(events)
	return errors.Is(err, realtime.ErrNeedsSnapshot)
}

func (s *subscriber) frame() string { return asJSON(testkit.Must(s.view.Render(s.missed()))) }

// resume is the first frame after a reconnection with a cursor.
func (s *subscriber) resume() string {
	missed := s.missed()
	s.view = testkit.Must(s.topic.Open(s.ctx))
	return asJSON(testkit.Must(s.view.Replay(missed)))
}

func asJSON(value any) string { return string(testkit.Must(json.Marshal(value))) }

func TestTheBoardFoldsChangesToEachPlatesLatestState(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		board := o.subscribe(o.BoardTopic(o.id))
		o.drawAll("a", "b", "c", "d")
		o.pay(*o.me("b").Hold, "r")
		o.giveUp("a")
		o.giveUp("c")
		o.transition(event.ActionPause)
		testkit.Equal(t, "the frame", board.frame(), `[{"type":"plates.changed","counts":{"free":1,"held":1,"sold":1},`+
			`"free":[3],"held":[1],"sold":[2]},{"type":"state.changed","state":"paused"}]`)
		testkit.Equal(t, "a new snapshot", asJSON(o.subscribe(board.topic).view.Snapshot),
			`{"state":"paused","counts":{"free":1,"held":1,"sold":1},"plates":"hsf","settings":`+
				asJSON(testkit.Must(o.Get(o.ctx, o.id, event.Operators)).Settings)+`}`)
	})
}

func TestWaitersWorkOutTheirPositionsFromOneEventForEachDeparture(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		const moved = `[{"type":"position.changed","position":`
		live, away := o.subscribe(o.StandingTopic(o.id, user("d"))), o.subscribe(o.StandingTopic(o.id, user("d")))
		o.drawAll("a", "b", "c", "d", "e", "f")
		testkit.Equal(t, "on joining", live.frame(), moved+`3}]`)
		testkit.Check(t, o.Leave(o.ctx, anonymous, o.id, user("e")))
		testkit.Equal(t, "when someone behind leaves", live.frame(), `null`)

		before := live.view.At
		testkit.Check(t, o.Leave(o.ctx, anonymous, o.id, user("c")))
		testkit.Equal(t, "events for the console and the line", len(testkit.Must(o.Ledger.Since(o.ctx, live.topic.Partition, before)).Events), 2)
		o.giveUp("a")
		testkit.Equal(t, "when two ahead have gone", live.frame(), moved+`1}]`)
		testkit.Equal(t, "on resuming", away.resume(), moved+`1}]`)

		o.giveUp("b")
		served := `[{"type":"hold.changed","hold":` + asJSON(o.me("d").Hold) + `,"ended":null},{"type":"position.changed","position":null}]`
		testkit.Equal(t, "on being served", live.frame(), served)
		testkit.Equal(t, "after resuming", away.frame(), served)
		testkit.Must(o.Cancel(o.ctx, anonymous, o.id, o.me("d").Hold.ID, rush.Cancellation{Reason: "No permit"}))
		testkit.Equal(t, "on being cancelled", live.frame(), `[{"type":"hold.changed","hold":null,"ended":`+asJSON(o.me("d").Ended)+`}]`)

		o.draw("d")
		live.frame()
		o.transition(event.ActionClose)
		testkit.Equal(t, "at the close", live.frame(), moved+`null}]`)
	})
}

func TestEnteringARosterCallsForANewSnapshot(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.enrol("A1,Ann,code")
		mine := o.subscribe(o.StandingTopic(o.id, guest("g")))
		testkit.Check(t, o.SignIn(o.ctx, o.id, guest("g"), "A1", "code"))
		testkit.Equal(t, "it needs a snapshot", mine.needsSnapshot(), true)
		testkit.Equal(t, "the snapshot", o.subscribe(mine.topic).view.Snapshot, any(rush.Standing{Eligible: true, Name: "Ann"}))
	}, withRoster)
}
