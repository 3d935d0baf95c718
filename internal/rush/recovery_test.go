package rush_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// actAtRandom does one thing that anybody might. Refusals are part of it; other errors are not.
func (o *fixture) actAtRandom(random *rand.Rand) error {
	who := user(fmt.Sprint(random.IntN(14)))
	_, holds, err := o.Holds(o.ctx, o.id, rush.Filter{}, event.Page{Limit: 1})
	hold := int64(max(1, holds-random.IntN(10)))
	switch roll := random.IntN(100); {
	case err != nil:
	case roll < 15:
		_, err = o.Claim(o.ctx, rush.Claim{Rush: o.id, By: who, Plate: fmt.Sprint("P", 1+random.IntN(8))})
	case roll < 40:
		_, _, err = o.Draw(o.ctx, rush.Draw{Rush: o.id, By: who})
	case roll < 44:
		err = o.Leave(o.ctx, anonymous, o.id, who)
	case roll < 60:
		err = o.Release(o.ctx, anonymous, o.id, hold, who, true)
	case roll < 72:
		_, err = o.Deposit(o.ctx, anonymous, o.id, hold, fmt.Sprint("r", random.IntN(200)))
	case roll < 79:
		_, err = o.TakeCase(o.ctx, anonymous, o.id)
	case roll < 82:
		err = o.ReturnCase(o.ctx, anonymous, o.id, hold)
	case roll < 91:
		_, err = o.Decide(o.ctx, anonymous, o.id, rush.Decision{Holds: []int64{hold, hold + 1}, Decision: []string{rush.Approve, rush.Reject}[roll%2], Reason: "x"})
	case roll < 98:
		_, err = o.Transition(o.ctx, anonymous, o.id, participant.Transition{Action: []event.Action{"pause", "close", "open"}[min(roll-91, 2)]})
	case roll < 99:
		_, err = o.Extend(o.ctx, anonymous, o.id, rush.Extension{Seconds: 1})
	default:
		review := random.IntN(2) == 0
		o.change(func(s *rush.Settings) { s.Review, s.PremiumPattern = review, fmt.Sprint(hold%8) })
	}
	if refusal, refused := fault.As(err); refused && refusal.Kind != fault.KindUnavailable {
		return nil
	}
	return err
}

func TestAfterRandomRunsTheLiveStateIsTheRebuiltOne(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			eachRush(t, 8, func(t *testing.T, o *fixture) {
				// A rebuild would mend a fault before the comparison saw it, so only amendments may cause one.
				o.Ledger.Close()
				*o = *o.peer(ledger.Options{OnRebuild: func(_ ledger.Partition, cause string) {
					if cause != "epoch" && cause != "loading" {
						t.Errorf("Redis and SQL diverged: %s", cause)
					}
				}})
				for round := range uint64(10) {
					// Several at once, so that entries about one hold are committed together.
					for _, err := range testkit.AtOnce(4, func(i int) (err error) {
						random := rand.New(rand.NewPCG(seed, 4*round+uint64(i)))
						for step := 0; step < 8 && err == nil; step++ {
							err = o.actAtRandom(random)
						}
						return err
					}) {
						testkit.Check(t, err)
					}
					o.assertSound()
				}
			}, func(s *rush.Settings) { s.Review, s.PremiumPattern = seed == 1, "[68]" })
		})
	}
}

// fillEveryKey leaves the rush paused, with a little of everything.
func (o *fixture) fillEveryKey() {
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		o.enrol(name + "1,,code")
		testkit.Check(o.t, o.SignIn(o.ctx, o.id, user(name), name+"1", "code"))
	}
	testkit.Must(o.CorrectPlate(o.ctx, anonymous, o.id, 1, func(c *rush.PlateCorrection) error {
		c.Price = "5"
		return nil
	}))
	o.drawAll("a", "b", "c", "d")
	o.hold("e", "P5")
	o.draw("f")
	o.decide(rush.Approve, 1, 2)
	o.pay(*o.me("a").Hold, "r")
	o.take()
	o.transition(event.ActionPause)
	o.giveUp("d")
}

func TestLosingAnyOneKeyEndsInARebuild(t *testing.T) {
	eachRush(t, 5, func(t *testing.T, o *fixture) {
		o.fillEveryKey()
		prefix := o.Ledger.Keyspace(rush.Partition(o.id)).Key("")
		var lost []string
		// The ledger checks its own keys, and the loss of the others is noticed when they are next used.
		checkedElsewhere := regexp.MustCompile(`^(ledger:|claim:|address_counts:|codes$|passes$|alive$)`)
		for _, key := range testkit.Must(o.Store.Redis.Keys(o.ctx, prefix+"*").Result()) {
			if name := strings.TrimPrefix(key, prefix); !checkedElsewhere.MatchString(name) {
				o.DeleteKeys(rush.Partition(o.id), name)
				testkit.Equal(t, "held plates without "+name, o.list(rush.PlateQuery{State: "held"}), "P2 P3 P5")
				testkit.Equal(t, "a repeated deposit without "+name, o.pay(*o.me("a").Hold, "r"), rush.OutcomeSold)
				o.AssertRebuildMatches()
				lost = append(lost, name)
			}
		}
		testkit.Equal(t, fmt.Sprint("the number of ", lost), len(lost), 23)
	}, withRoster, withReview, func(s *rush.Settings) { s.PremiumPattern = "5" })
}

func TestALostClaimDoesNotFreeItsPlate(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		o.pay(o.hold("bob", "P2"), "r")
		for plate := 1; plate <= 2; plate++ {
			o.DeleteKeys(rush.Partition(o.id), fmt.Sprint("claim:", plate))
			o.refused("cy", fmt.Sprint("P", plate), rush.ErrPlateTaken)
		}
		o.DeleteKeys(rush.Partition(o.id), "claim:1")
		testkit.Equal(t, "dealt", o.draw("cy"), "P3")
	})
}

func TestSQLRefusesASecondPlateThatRedisLetIn(t *testing.T) {
	eachRush(t, 3, func(t *testing.T, o *fixture) {
		o.hold("ann", "P1")
		o.hold("bob", "P2")
		// Damage that no script can notice: one person is missing from a hash that is still there.
		testkit.Check(t, o.Store.Redis.HDel(o.ctx, o.Ledger.Keyspace(rush.Partition(o.id)).Key("people"), "user:ann").Err())
		o.refused("ann", "P3", rush.ErrAlreadyHasPlate)
	})
}

func TestARecountFindsATotalThatIsWrong(t *testing.T) {
	t.Parallel()
	o := openRush(t, testkit.Open(t, testkit.BuiltIn(t)), 2)
	testkit.Check(t, o.Store.DB.Write(o.ctx, func(tx *store.Tx) error { return tx.ExecOne(o.ctx, `UPDATE rushes SET free = 1, sold = 1`) }))
	testkit.Equal(t, "problems", testkit.Must(o.Recount(o.ctx)), []string{"rush:1: 1 sold plates are recorded, and 0 were counted"})
}

func TestARedisThatWentBackInTimeDisownsNoAcknowledgedHold(t *testing.T) {
	t.Parallel()
	o := openRush(t, testkit.Open(t, testkit.Real(t)), 1)
	older := map[string]string{}
	for _, key := range testkit.Must(o.Store.Redis.Keys(o.ctx, "*").Result()) {
		older[key] = testkit.Must(o.Store.Redis.Dump(o.ctx, key).Result())
	}
	hold := o.hold("ann", "P1")
	testkit.Must(o.Store.Redis.TxPipelined(o.ctx, func(pipe redis.Pipeliner) error {
		pipe.FlushAll(o.ctx)
		for key, value := range older {
			pipe.Restore(o.ctx, key, 0, value)
		}
		return nil
	}))
	testkit.Equal(t, "the outcome", o.pay(hold, "r"), rush.OutcomeSold)
}
