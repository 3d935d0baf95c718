package ledger_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

func TestAnAnswerMeansThatSQLHasTheWrite(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		peer := joinHall(h.Peer(ledger.Options{}))
		errs := testkit.AtOnce(200, func(i int) error {
			seat := fmt.Sprint("seat ", i)
			if _, err := []*hall{h, peer}[i%2].take(t.Context(), seat, "someone"); err != nil {
				return err
			}
			_, err := store.Value[int](h.Store.DB.Row(t.Context(), `SELECT number FROM sittings WHERE seat = $1`, seat))
			return err
		})
		testkit.Check(t, errors.Join(errs...))
		h.AssertRebuildMatches()
		testkit.Eventually(t, "the journal is trimmed", func() bool {
			return h.Store.Redis.XLen(t.Context(), h.Ledger.Keyspace(h.partition).Key("ledger:journal")).Val() == 0
		})
	})
}

func TestARefusalThatIsNotOurOwnDoingCostsNoSQL(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "first"))
		// With the watermark locked, anything that waited for a round would never return.
		testkit.Check(t, h.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
			testkit.Must(tx.Exec(t.Context(), `UPDATE partitions SET seq = seq`))
			_, err := h.take(t.Context(), "1", "second")
			testkit.Refused(t, err, errSeatTaken)
			return nil
		}))
		_, err := h.take(t.Context(), "1", "first")
		testkit.Refused(t, err, errAlreadySeated)
	})
}

func TestARepeatedKeyTakesEffectOnce(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ctx, me := t.Context(), h.keyed("key", "body")
		answers := testkit.AtOnce(20, func(int) ledger.Entry { return testkit.Must(me.take(ctx, "1", "me")) })
		for _, answer := range answers {
			testkit.Equal(t, "the entry", answer.ID+string(answer.Data), answers[0].ID+string(answers[0].Data))
		}
		testkit.Must(h.leave(t.Context(), "1"))

		requestKeys := func() []string { return h.Store.Redis.Keys(t.Context(), "*ledger:request:*").Val() }
		for _, lose := range []func(){func() {}, h.EmptyRedis, func() { h.Store.Redis.Del(t.Context(), requestKeys()...) }} {
			lose()
			again := testkit.Must(me.take(ctx, "1", "me"))
			testkit.Equal(t, "the repeat", fmt.Sprint(again.ID, again.Repeated), fmt.Sprint(answers[0].ID, true))
			testkit.Equal(t, "seats", h.seated(t), map[string]string{})
			_, err := h.keyed("key", "another body").take(t.Context(), "2", "me")
			testkit.Refused(t, err, ledger.ErrKeyReused)
		}
	})
}

func TestOnlySuccessesAreRemembered(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		idle, refused := h.keyed("idle", ""), h.keyed("refused", "")
		testkit.Equal(t, "kind", testkit.Must(idle.leave(t.Context(), "1")).Kind, ledger.KindUnchanged)
		testkit.Must(h.take(t.Context(), "1", "first"))
		_, err := refused.take(t.Context(), "1", "second")
		testkit.Refused(t, err, errSeatTaken)

		testkit.Must(idle.leave(t.Context(), "1"))
		testkit.Equal(t, "seats after repeating a success that changed nothing", h.seated(t), map[string]string{"1": "first"})
		testkit.Must(h.leave(t.Context(), "1"))
		testkit.Must(refused.take(t.Context(), "1", "second"))
		testkit.Equal(t, "seats after repeating a refusal", h.seated(t), map[string]string{"1": "second"})
	})
}

func TestAKeyRunsOutAfterADay(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ctx, me := t.Context(), h.keyed("key", "")
		testkit.Must(me.take(ctx, "1", "me"))
		testkit.Check(t, h.Store.DB.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE entries SET at = at - $1`, (25 * time.Hour).Milliseconds())
			return err
		}))
		h.EmptyRedis()
		testkit.Must(me.take(ctx, "2", "me"))
		testkit.Equal(t, "seats", h.seated(t), map[string]string{"1": "me", "2": "me"})
	})
}

func TestAKeyIsKnownUntilItsDayIsOver(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ctx, me := t.Context(), h.keyed("key", "")
		first := testkit.Must(me.take(ctx, "1", "me"))
		testkit.Check(t, h.Store.DB.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE entries SET at = at - $1`, (24*time.Hour - 10*time.Minute).Milliseconds())
			return err
		}))
		h.EmptyRedis()
		testkit.Equal(t, "the repeat", testkit.Must(me.take(ctx, "1", "me")).ID, first.ID)
		for _, key := range h.Store.Redis.Keys(t.Context(), "*ledger:request:*").Val() {
			testkit.Equal(t, key+" expires", h.Store.Redis.TTL(t.Context(), key).Val() > 0, true)
		}
	})
}

// So it is after a failover to a Redis whose clock has yet to reach the period in which a key was stored.
func TestAKeyIsKnownAfterTheClockGoesBack(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ctx, me := t.Context(), h.keyed("key", "")
		first := testkit.Must(me.take(ctx, "1", "me"))
		hash := func(period int64) string {
			return h.Ledger.Keyspace(h.partition).Key(fmt.Sprint("ledger:request:86400000:", period))
		}
		period := first.At.UnixMilli() / (24 * time.Hour).Milliseconds()
		testkit.Check(t, h.Store.Redis.Rename(ctx, hash(period), hash(period+1)).Err())
		again, err := me.take(ctx, "1", "me")
		testkit.Check(t, err)
		testkit.Equal(t, "the repeat", again.ID, first.ID)
	})
}

func TestATicketIsGoodOnce(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		enter := func(key, seat string, ticket ledger.Proof) error {
			command := h.command(takeScript, sitting{Seat: seat, Person: key, NeedsProof: true})
			command.Proof = ticket
			_, err := h.keyed(key, "").do(t.Context(), command)
			return err
		}
		good := ledger.Proof{Kind: "pass", ID: "a", Expires: time.Now().Add(5 * time.Minute)}
		testkit.Refused(t, enter("none", "1", ledger.Proof{}), errNoProof)
		testkit.Refused(t, enter("old", "1", ledger.Proof{Kind: "pass", ID: "b", Expires: time.Now().Add(-time.Second)}), errNoProof)
		testkit.Refused(t, enter("other", "1", ledger.Proof{Kind: "other", ID: "c", Expires: good.Expires}), errNoProof)
		testkit.Must(h.take(t.Context(), "taken", "first"))
		testkit.Refused(t, enter("late", "taken", good), errSeatTaken)

		testkit.Check(t, enter("winner", "1", good))
		testkit.Refused(t, enter("copy", "2", good), errNoProof)
		h.EmptyRedis()
		testkit.Refused(t, enter("copy", "2", good), errNoProof)
		testkit.Check(t, enter("winner", "1", good))
	})
}

func TestASecretReachesApplyButNoStoredEntry(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.take(t.Context(), "1", "me"))
		testkit.Equal(t, "the applied secret", testkit.Must(store.Value[string](h.Store.DB.Row(t.Context(), `SELECT secret FROM sittings`))), "hush")
		stored := testkit.Must(store.All(t.Context(), h.Store.DB, store.Value[string], `SELECT data || actor || request || fingerprint || ticket FROM entries`))
		testkit.Equal(t, "a stored entry has it", strings.Contains(strings.Join(stored, ""), "hush"), false)
	})
}

func TestAnUnknownPartitionIsNotFound(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		h.partition = "hall:2"
		_, err := h.take(t.Context(), "1", "me")
		testkit.Refused(t, err, ledger.ErrNoPartition)
		_, err = h.Ledger.Edit(t.Context(), h.partition, ledger.Request{}, "cleared", func(edit *ledger.Edit) (any, error) {
			edit.Rebuild()
			return nil, nil
		})
		testkit.Refused(t, err, ledger.ErrNoPartition)
		testkit.Equal(t, "its keys", h.Store.Redis.Keys(t.Context(), "*hall:2*").Val(), []string{})
	})
}

func TestDeadlinesAreSweptByAnyNodeAndSurviveARebuild(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		testkit.Must(h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: "1", Person: "brief", Millis: 1000})))
		testkit.Must(h.Ledger.Do(t.Context(), h.command(takeScript, sitting{Seat: "2", Person: "long", Millis: 3_600_000})))
		h.Ledger.Close()
		h.EmptyRedis()

		peer := joinHall(h.Peer(ledger.Options{}))
		peer.StartReconciler()
		testkit.Eventually(t, "the brief sitting ends", func() bool { return len(h.seated(t)) == 1 })
		testkit.Equal(t, "seats", h.seated(t), map[string]string{"2": "long"})
		peer.AssertRebuildMatches()
	})
}

func TestEditsThatRebuildLoseNoWrite(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		errs := testkit.AtOnce(60, func(i int) (err error) {
			if i%10 != 0 {
				_, err = h.take(t.Context(), fmt.Sprint(i), "guest")
				return err
			}
			_, err = h.Ledger.Edit(t.Context(), h.partition, ledger.Request{}, "reserved", func(edit *ledger.Edit) (any, error) {
				edit.Rebuild()
				tx := edit.Tx
				_, err := tx.Exec(t.Context(), `INSERT INTO sittings VALUES ($1, $2, 'staff', 0, '')`, -1-i, fmt.Sprint(i))
				return nil, err
			})
			return err
		})
		testkit.Check(t, errors.Join(errs...))
		testkit.Equal(t, "people seated", len(h.seated(t)), 60)
		_, err := h.take(t.Context(), "10", "guest")
		testkit.Refused(t, err, errSeatTaken)
		h.AssertRebuildMatches()
	})
}

func TestEditAndCreateHonourKeysAndTheAuditLog(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		ctx, request, changes := t.Context(), ledger.Request{Key: "key", Actor: "clerk"}, 0
		for range 2 {
			edited := testkit.Must(h.Ledger.Edit(ctx, h.partition, request, "counted", func(edit *ledger.Edit) (any, error) {
				edit.Rebuild()
				changes++
				return changes, nil
			}))
			testkit.Equal(t, "the edit's data", string(edited.Data), "1")
			created := testkit.Must(h.Ledger.Create(ctx, request, "hall", func(_ *store.Tx, number int64) (any, error) { return number, nil }))
			testkit.Equal(t, "the new hall", created.Seq, 2)
		}
		_, err := h.Ledger.Edit(t.Context(), h.partition, ledger.Request{}, "spoiled", func(edit *ledger.Edit) (any, error) {
			edit.Rebuild()
			return nil, errNoProof
		})
		testkit.Refused(t, err, errNoProof)
		testkit.Must(h.take(t.Context(), "1", "guest"))
		testkit.Must(keyedCaller{h, request}.leave(ctx, "1"))

		var log []string
		for _, entry := range testkit.Must(h.Ledger.Audit(t.Context(), h.partition, 100, 10)) {
			log = append(log, entry.Actor+" "+entry.Kind)
		}
		testkit.Equal(t, "the audit log", log, []string{"clerk left", "clerk counted"})
	})
}

func TestAFinishedPartitionLeavesRedisUntilAWriteNeedsIt(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		first := h.keyed("first", "")
		testkit.Must(first.take(t.Context(), "1", "me"))
		peer := joinHall(h.Peer(ledger.Options{RetireAfter: time.Millisecond}))
		peer.finished.Store(true)
		peer.StartReconciler()
		var cached *redis.StringCmd
		read := func() ledger.Status {
			return testkit.Must(h.Ledger.Read(t.Context(), h.partition, func(pipe redis.Pipeliner, keys ledger.Keyspace) {
				cached = pipe.Get(t.Context(), keys.Key("cached"))
			}))
		}
		testkit.Eventually(t, "the hall is retired", func() bool { return read().Retired })
		peer.Ledger.Close()
		testkit.Equal(t, "keys left", len(h.Store.Redis.Keys(t.Context(), "*").Val()), 1)

		retired := read()
		testkit.Check(t, h.Ledger.Cache(t.Context(), h.partition, retired, time.Hour, map[string]string{"cached": "yes"}))
		late := h.command(takeScript, sitting{Seat: "2", Person: "late"})
		late.IfRetired = errNoProof
		_, err := h.Ledger.Do(t.Context(), late)
		testkit.Refused(t, err, errNoProof)
		testkit.Equal(t, "a repeat is answered", testkit.Must(first.do(t.Context(), late)).Repeated, true)
		testkit.Equal(t, "the status and cache", fmt.Sprint(read(), cached.Val()), fmt.Sprint(retired, "yes"))

		_, err = h.take(t.Context(), "1", "you")
		testkit.Refused(t, err, errSeatTaken)
		testkit.Check(t, h.Ledger.Cache(t.Context(), h.partition, retired, time.Hour, map[string]string{"cached": "stale"}))
		testkit.Equal(t, "retired, and the cache", fmt.Sprint(read().Retired, cached.Val()), "false")
	})
}
