package ledger_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// reserve gives a seat to the staff by an edit. meanwhile runs while the partition is frozen.
func (h *hall) reserve(ctx context.Context, number int, meanwhile func() error) (ledger.Entry, error) {
	seat := fmt.Sprint(number)
	return h.Ledger.Edit(ctx, h.partition, ledger.Request{}, "reserved", func(edit *ledger.Edit) (any, error) {
		if _, err := edit.Tx.Exec(ctx, `INSERT INTO sittings VALUES ($1, $2, 'staff', 0, '')`, -1-number, seat); err != nil {
			return nil, err
		}
		edit.Patch.HSet("seats", seat, "staff")
		return seat, meanwhile()
	})
}

func nothing() error { return nil }

// countRebuilds counts from now on.
func (h *hall) countRebuilds() *atomic.Int64 {
	var count atomic.Int64
	onRestore := func(*ledger.Loader) { count.Add(1) }
	h.onRestore.Store(&onRestore)
	return &count
}

func TestEditsAmongWritesLoseNoneAndRebuildNothing(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "first", "guest"))
		rebuilds := h.countRebuilds()
		errs := testkit.AtOnce(60, func(i int) error {
			if i%10 == 0 {
				_, err := h.reserve(t.Context(), i, nothing)
				return err
			}
			entry, err := h.keyed(fmt.Sprint(i), "").take(t.Context(), fmt.Sprint(i), "guest")
			if entry.Repeated {
				return errors.New("a write that waited for an edit was taken for a repeat")
			}
			return err
		})
		testkit.Check(t, errors.Join(errs...))
		testkit.Equal(t, "people seated", len(h.seated(t)), 61)
		_, err := h.take(t.Context(), "10", "guest")
		testkit.Refused(t, err, errSeatTaken)
		testkit.Equal(t, "rebuilds", rebuilds.Load(), 0)
		h.AssertRebuildMatches()
	})
}

func TestARefusedEditThawsAtOnce(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		rebuilds := h.countRebuilds()
		_, err := h.reserve(t.Context(), 1, func() error { return errNoProof })
		testkit.Refused(t, err, errNoProof)
		testkit.Must(h.take(t.Context(), "1", "guest"))
		testkit.Equal(t, "rebuilds", rebuilds.Load(), 0)
		h.AssertRebuildMatches()
	})
}

func TestAnEditStandsWhenItsPatchCannotBeLoaded(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "guest"))
		testkit.Must(h.reserve(t.Context(), 2, func() error { return h.Store.Redis.FlushAll(t.Context()).Err() }))
		_, err := h.take(t.Context(), "2", "guest")
		testkit.Refused(t, err, errSeatTaken)
		h.AssertRebuildMatches()
	})
}

func TestAPartitionThatADeadEditorLeftFrozenIsRebuilt(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		meta := h.Ledger.Keyspace(h.partition).Key("ledger:meta")
		testkit.Check(t, h.Store.Redis.HSet(t.Context(), meta, "state", "frozen", "loader", "dead", "leased_until", 1).Err())
		rebuilds := h.countRebuilds()
		testkit.Must(h.take(t.Context(), "1", "guest"))
		testkit.Equal(t, "rebuilds", rebuilds.Load(), 1)
	})
}

func TestADeletionThatMeetsALongEditGivesUp(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		meta, until := h.Ledger.Keyspace(h.partition).Key("ledger:meta"), time.Now().Add(time.Hour).UnixMilli()
		testkit.Check(t, h.Store.Redis.HSet(t.Context(), meta, "state", "frozen", "loader", "other", "leased_until", until).Err())
		impatient := joinHall(h.Peer(ledger.Options{Patience: 300 * time.Millisecond}))
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		err := impatient.Ledger.Delete(ctx, h.partition, ledger.Request{}, func(*store.Tx) error { return nil })
		testkit.Refused(t, err, ledger.ErrUnavailable)
		testkit.Check(t, ctx.Err())
	})
}

func TestAnEditKeepsTheNextSweepAndIsReplayedAsEvents(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		taken := testkit.Must(h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: "1", Person: "brief", Millis: 500})))
		reserved := testkit.Must(h.reserve(t.Context(), 2, nothing))
		replay := testkit.Must(h.Ledger.Since(t.Context(), string(h.partition), realtime.Position{Seq: taken.Seq, ID: taken.ID}))
		testkit.Equal(t, "the replay resets", replay.Reset, false)
		testkit.Equal(t, "the edit's event", replay.Events[reserved.Seq-taken.Seq-1], realtime.Event{Seq: reserved.Seq, Route: "reserved", Data: []byte(`"2"`)})

		h.StartReconciler()
		testkit.Eventually(t, "the brief sitting ends", func() bool { return len(h.seated(t)) == 1 })
	})
}

// No reconciler runs here, which would start the sweep up to a second late.
func TestWhatCameDueDuringARefusedEditIsSwept(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		taken := testkit.Must(h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: "1", Person: "brief", Millis: 300})))
		_, err := h.reserve(t.Context(), 2, func() error {
			testkit.Eventually(t, "the sitting is well overdue", func() bool {
				return h.Store.Redis.Time(t.Context()).Val().Sub(taken.At) > 500*time.Millisecond
			})
			return errNoProof
		})
		testkit.Refused(t, err, errNoProof)
		testkit.Eventually(t, "the brief sitting ends", func() bool { return len(h.seated(t)) == 0 })
	})
}

func TestAnEditorThatIsCutOffFromSQLHoldsUpNoOtherNode(t *testing.T) {
	t.Parallel()
	config := testkit.Real(t)
	h := newHall(t, testkit.Open(t, config))
	database := testkit.Must(url.Parse(config.DatabaseURL))
	front := testkit.NewProxy(t, database.Host)
	database.Host = front.Addr
	config.DatabaseURL = database.String()
	editor := joinHall(testkit.Open(t, config))

	heals, edited := make(chan func() bool, 1), make(chan error, 1)
	go func() {
		_, err := editor.reserve(t.Context(), 1, func() error {
			heals <- front.Cut(func(string) bool { return true })
			return nil
		})
		edited <- err
	}()
	heal := <-heals
	defer heal()
	testkit.Must(h.take(t.Context(), "1", "guest"))

	heal()
	testkit.Equal(t, "the edit failed", <-edited != nil, true)
	testkit.Equal(t, "seats", h.seated(t), map[string]string{"1": "guest"})
	h.AssertRebuildMatches()
}
