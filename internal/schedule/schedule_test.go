package schedule_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/schedule"
	"hubbub/internal/store"
	"hubbub/internal/testkit"
	"hubbub/realtime"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func valid() schedule.Settings {
	return schedule.Settings{Title: "Finals", TimeZone: "UTC", Captcha: schedule.CaptchaNone}
}

func TestJSONChangesOnlyWhatItNames(t *testing.T) {
	s := valid()
	testkit.Check(t, json.Unmarshal([]byte(`{"opens_at":"2030-05-01T10:00:00+08:00","closes_at":"2031-01-01T00:00:00Z"}`), &s))
	testkit.Check(t, json.Unmarshal([]byte(`{"closes_at":null,"time_zone":"Asia/Shanghai"}`), &s))
	testkit.Check(t, s.Check())
	testkit.Equal(t, "settings", string(testkit.Must(json.Marshal(s))),
		`{"title":"Finals","opens_at":"2030-05-01T02:00:00Z","closes_at":null,"time_zone":"Asia/Shanghai","captcha":"none"}`)
	testkit.Equal(t, "the local hour", s.OpensAt.In(s.Zone()).Hour(), 10)
}

func TestWrongSettingsAreRefused(t *testing.T) {
	for _, patch := range []string{
		`{"title":" "}`, `{"title":"a\u0000"}`, `{"title":"` + strings.Repeat("汉", schedule.MaxTitleLength+1) + `"}`,
		`{"time_zone":""}`, `{"time_zone":"Local"}`, `{"time_zone":"Mars/Base"}`, `{"time_zone":"Asia//Shanghai"}`,
		`{"captcha":"sum"}`, `{"opens_at":"2030-05-01T10:00:00"}`, `{"opens_at":5}`, `{"opens_at":"0001-01-01T00:00:00Z"}`,
		`{"opens_at":"2030-05-01T10:00:00Z","closes_at":"2030-05-01T10:00:00Z"}`,
	} {
		s := valid()
		err := json.Unmarshal([]byte(patch), &s)
		if err == nil {
			err = s.Check()
		}
		if refusal, ok := fault.As(err); !ok || refusal.Kind != fault.KindInvalid {
			t.Errorf("%s gave %v, want an invalid value", patch, err)
		}
	}
}

var scripts = ledger.Library{Shared: schedule.Lua, Refusals: schedule.Refusals(), Files: fstest.MapFS{
	"state.lua": {Data: []byte(`return unchanged({state = current_state()})`)},
	"steer.lua": {Data: []byte(`return steer(arg)`)},
}}

// An event is a domain with nothing but a schedule, which it loads as the test last set it.
type event struct {
	*testkit.Node
	settings schedule.Settings
	stored   schedule.State
}

func (*event) Apply(context.Context, *store.Tx, ledger.Partition, []ledger.Entry) error { return nil }

func (*event) Project(ledger.Entry) ([]realtime.Event, error) { return nil, nil }

func (e *event) Restore(_ context.Context, _ *store.Tx, _ ledger.Partition, load *ledger.Loader) error {
	e.settings.Load(load, e.stored)
	return nil
}

// run gives the state after a script, or the code of its refusal.
func (e *event) run(t *testing.T, script string, action schedule.Action) string {
	testkit.Check(t, e.Ledger.Rebuild(t.Context(), "event:1"))
	entry, err := e.Ledger.Do(t.Context(), ledger.Command{
		Partition: "event:1", Script: scripts.Script(script), Keys: ledger.Keys{"schedule": schedule.Key}, Args: action,
	})
	if refusal, ok := fault.As(err); ok {
		return refusal.Code
	}
	testkit.Check(t, err)
	return string(testkit.Must(ledger.Decode[schedule.Change](entry)).State)
}

func TestGoAndLuaFollowTheSameRules(t *testing.T) {
	past, future := schedule.At(time.Now().Add(-time.Hour)), schedule.At(time.Now().Add(time.Hour))
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		e := &event{Node: node, settings: valid()}
		node.Ledger.Register("event", e)
		testkit.Must(node.Ledger.Create(t.Context(), ledger.RequestFrom(t.Context()), "event", func(*store.Tx, int64) (any, error) { return nil, nil }))
		for _, rule := range []struct {
			stored            schedule.State
			opensAt, closesAt schedule.Time
			want              string // now, and after open, pause and close
		}{
			{schedule.Draft, 0, 0, "draft open not_published not_published"},
			{schedule.Draft, future, 0, "draft scheduled not_published not_published"},
			{schedule.Draft, 0, past, "draft closing_time_passed not_published not_published"},
			{schedule.Scheduled, future, 0, "scheduled scheduled paused closed"},
			{schedule.Scheduled, past, future, "open open paused closed"},
			{schedule.Open, future, 0, "scheduled scheduled paused closed"},
			{schedule.Open, 0, past, "closed closing_time_passed already_closed closed"},
			{schedule.Paused, past, future, "paused open paused closed"},
			{schedule.Paused, 0, past, "closed closing_time_passed already_closed closed"},
			{schedule.Closed, 0, future, "closed open already_closed closed"},
		} {
			e.stored, e.settings.OpensAt, e.settings.ClosesAt = rule.stored, rule.opensAt, rule.closesAt
			got := []string{e.run(t, "state.lua", "")}
			testkit.Equal(t, "Go's state", string(e.settings.StateAt(rule.stored, time.Now())), got[0])
			for _, action := range []schedule.Action{schedule.ActionOpen, schedule.ActionPause, schedule.ActionClose} {
				got = append(got, e.run(t, "steer.lua", action))
			}
			testkit.Equal(t, "the states from "+string(rule.stored), strings.Join(got, " "), rule.want)
		}
	})
}
