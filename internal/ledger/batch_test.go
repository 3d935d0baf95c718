package ledger_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

func TestEachCommandOfABatchGetsItsOwnAnswer(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		wave := 0
		testkit.Eventually(t, "a batch forms", func() bool {
			wave++
			places := testkit.AtOnce(100, func(i int) int {
				seat := fmt.Sprint(wave, "-", i)
				taken := testkit.Must(ledger.Decode[sitting](testkit.Must(h.take(t.Context(), seat, "person "+seat))))
				testkit.Equal(t, "the answer", taken.Seat+" "+taken.Person, seat+" person "+seat)
				return taken.Place
			})
			return slices.Max(places) > 1
		})
		testkit.Equal(t, "seats taken", len(h.seated(t)), 100*wave)
		h.AssertRebuildMatches()
	})
}

func TestOneCommandsBugDoesNotFailItsNeighbours(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		errs := testkit.AtOnce(100, func(i int) error {
			_, err := h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: fmt.Sprint(i), Person: "me", FailsAtOnce: i == 50}))
			return err
		})
		testkit.Equal(t, "the bug is reported", strings.Contains(fmt.Sprint(errs[50]), "a bug"), true)
		for _, err := range slices.Delete(errs, 50, 51) {
			testkit.Check(t, err)
		}
		testkit.Equal(t, "seats taken", len(h.seated(t)), 99)
		h.AssertRebuildMatches()
	})
}

func TestNeighboursCannotShareATicket(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ticket := ledger.Proof{Kind: "pass", ID: "a", Expires: time.Now().Add(5 * time.Minute)}
		testkit.AtOnce(100, func(i int) error {
			command := h.command(takeScript, sitting{Seat: fmt.Sprint(i), Person: "me", NeedsProof: true})
			if i%2 == 0 {
				command.Proof = ticket
			}
			_, err := h.Ledger.Do(t.Context(), command)
			return err
		})
		testkit.Equal(t, "seats taken", len(h.seated(t)), 1)
	})
}

func TestNeighboursWithOneKeyTakeEffectOnce(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ids := testkit.AtOnce(100, func(i int) string {
			return testkit.Must(h.keyed(fmt.Sprint(i/4), "").take(t.Context(), fmt.Sprint(i), "me")).ID
		})
		testkit.Equal(t, "different answers", len(slices.Compact(ids)), 25)
		testkit.Equal(t, "seats taken", len(h.seated(t)), 25)
	})
}

// The largest of ours, a thousand decisions and the deals that follow, makes under half as many.
func TestOneCommandMayMakeThousandsOfEntries(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		const entries = 3000
		script := ledger.Library{Files: fstest.MapFS{"many.lua": {Data: []byte(
			`for _ = 2, arg.number do note('left', {seat = 'none'}) end return record('left', {seat = 'none'})`,
		)}}}.Script("many.lua")
		before := testkit.Must(h.take(t.Context(), "1", "me"))
		last, err := h.Ledger.Do(t.Context(), h.command(script, sitting{Number: entries}))
		testkit.Check(t, err)
		testkit.Equal(t, "entries", last.Seq-before.Seq, entries)
	})
}

func TestABacklogOfSeveralGroupsIsCommittedOnceEvenIfABatchIsLost(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		const people = 2300
		ctx, keys := t.Context(), h.Ledger.Keyspace(h.partition)
		testkit.Must(h.take(ctx, "first", "me"))
		for wave, lose := range []bool{false, true} {
			answers := make(chan []error, 1)
			testkit.Check(t, h.Store.DB.Write(ctx, func(tx *store.Tx) error {
				lock := func() { testkit.Must(tx.Exec(ctx, `UPDATE partitions SET seq = seq`)) }
				lock()
				go func() {
					answers <- testkit.AtOnce(people, func(i int) error {
						_, err := h.take(ctx, fmt.Sprint(wave, "-", i), "someone")
						return err
					})
				}()
				testkit.Eventually(t, "Redis has decided them all", func() bool {
					lock() // PostgreSQL ends an idle transaction
					return h.Store.Redis.HLen(ctx, keys.Key("seats")).Val() > int64(people*(wave+1))
				})
				if lose {
					messages := h.Store.Redis.XRange(ctx, keys.Key("ledger:journal"), "-", "+").Val()
					return h.Store.Redis.XDel(ctx, keys.Key("ledger:journal"), messages[len(messages)/2].ID).Err()
				}
				return nil
			}))
			testkit.Check(t, errors.Join(<-answers...))
			testkit.Equal(t, "seats taken", len(h.seated(t)), 1+people*(wave+1))
		}
		h.AssertRebuildMatches()
	})
}
