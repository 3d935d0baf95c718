package rush_test

import (
	"sync"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// wantNoHeartbeat checks that a rush which can commit nothing does not pass for alive.
func (o *fixture) wantNoHeartbeat(refuseWrites func()) {
	const aliveAt = `SELECT alive_at FROM rushes`
	o.hold("ann", "P1")
	o.beat()
	before := o.number(aliveAt)
	refuseWrites()
	time.Sleep(2 * time.Millisecond) // a heartbeat would now store a later time
	_, err := o.Beat(o.ctx, o.id)
	testkit.Refused(o.t, err, ledger.ErrUnavailable)
	testkit.Equal(o.t, "when the rush was last alive", o.number(aliveAt), before)
}

func TestARedisThatOnlyAnswersReadsIsAnOutage(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"maxmemory", "min-replicas-to-write"} {
		t.Run(setting, func(t *testing.T) {
			config := testkit.BuiltIn(t)
			config.RedisURL = testkit.Redis(t).URL()
			o := openRush(t, testkit.Open(t, config), 1)
			o.wantNoHeartbeat(func() { testkit.Check(t, o.Store.Redis.ConfigSet(o.ctx, setting, "1").Err()) })
			testkit.Check(t, o.Store.Redis.ConfigSet(o.ctx, setting, "0").Err())
			o.beatAfter(time.Second)
			testkit.Equal(t, "the history", o.story(rush.Filter{}), "hold.created hold.extended")
		})
	}
}

func TestADatabaseThatCannotGrowIsAnOutage(t *testing.T) {
	t.Parallel()
	o := openRush(t, testkit.Open(t, testkit.BuiltIn(t)), 1)
	o.wantNoHeartbeat(func() {
		err := o.Store.DB.Write(o.ctx, func(tx *store.Tx) error {
			testkit.Must(tx.Exec(o.ctx, `PRAGMA max_page_count = 1`))
			_, err := tx.Exec(o.ctx, `UPDATE rushes SET title = hex(zeroblob(1000000))`)
			return err
		})
		testkit.Equal(t, "the database is full", store.Unavailable(err), true)
	})
}

func TestAHeartbeatThatWaitsOutAnOutageDoesNotShortenIt(t *testing.T) {
	const minOutage = 200 * time.Millisecond
	for name, lock := range map[string]string{
		"before its read": `UPDATE partitions SET seq = seq`, "in its write": `UPDATE rushes SET beats = beats`,
	} {
		t.Run(name, func(t *testing.T) {
			eachRush(t, 1, func(t *testing.T, o *fixture) {
				o.withoutTimers().hold("ann", "P1")
				o.SetMinOutage(minOutage)
				var beating sync.WaitGroup
				var blocked event.Time
				testkit.Check(t, o.Store.DB.Write(o.ctx, func(tx *store.Tx) error {
					_, err := tx.Exec(o.ctx, lock)
					blocked = event.At(time.Now())
					waitPast(blocked)
					beating.Go(func() { o.beat() })
					waitPast(blocked + event.Time(2*minOutage.Milliseconds()))
					return err
				}))
				beating.Wait()
				o.beatAfter(minOutage)
				outages := o.outages()
				if late := outages[len(outages)-1].BeganAt - blocked; late > 0 {
					t.Errorf("the outage began %d ms after SQL stopped taking writes", late)
				}
			})
		})
	}
}
