package contest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

func TestCountersDeletedDuringVotingLoseNothing(t *testing.T) {
	eachPoll(t, 4, `{}`, func(t *testing.T, p *poll) {
		const voters, votesEach = 8, 40
		var acknowledged [4]atomic.Int64
		errs := testkit.AtOnce(voters, func(voter int) (err error) {
			for n := 0; err == nil && n < votesEach; n++ {
				if n%voters == voter && voter%2 == 0 {
					p.Store.Redis.Del(p.ctx, p.Ledger.Keyspace(p.partition()).Key(fmt.Sprint("votes:", p.ids[(n+voter/2)%4])))
				}
				if err = p.vote(fmt.Sprint("guest:", voter, "-", n), n%4); err != nil {
					break
				}
				if atLeast := acknowledged[n%4].Add(1); p.counts()[n%4] < atLeast {
					err = errors.New("a count fell behind its acknowledged ballots")
				}
			}
			return err
		})
		testkit.Check(t, errors.Join(errs...))
		testkit.Equal(t, "counts", p.counts(), []int64{80, 80, 80, 80})
		p.assertConsistent()
	})
}

func TestARedisFromAnOlderFileDoesNotDenyANewCandidate(t *testing.T) {
	t.Parallel()
	server, config := testkit.Redis(t), testkit.BuiltIn(t)
	config.RedisURL = server.URL()
	p := newPoll(t, testkit.Open(t, config), 1, `{}`)
	testkit.Check(t, p.Store.Redis.Save(p.ctx).Err())
	testkit.Must(p.Import(p.ctx, noKey, p.id, event.Import{File: []byte("name\nNewcomer")}, false))
	p.ids = append(p.ids, p.ids[0]+1)

	server.Kill()
	testkit.Check(t, server.Start())
	testkit.Check(t, p.vote("guest:fan", 1))
	testkit.Equal(t, "counts", p.counts(), []int64{0, 1})
}

func TestAnyKeyMayBeLost(t *testing.T) {
	const settings = `{"voters":"codes","period":"day","votes_per_voter":100,"submissions":true}`
	eachPoll(t, 2, atNoon(settings), func(t *testing.T, p *poll) {
		testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 50))
		codes, _, err := p.Codes(p.ctx, p.id, 0, event.Page{Limit: 50})
		testkit.Check(t, err)
		vote := func(voter int) error {
			_, err := p.Vote(p.ctx, noKey, p.id, contest.Vote{By: participant.Caller{}.Showing(codes[voter].Code), CandidateID: p.ids[0]})
			return err
		}
		cast := 0
		write := func() {
			testkit.Check(t, vote(cast))
			testkit.Refused(t, vote(0), contest.ErrAlreadyVoted)
			entrant := participant.Caller{ID: fmt.Sprint("guest:", cast), Address: fmt.Sprint(cast)}
			testkit.Must(p.Submit(p.ctx, noKey, p.id, entrant, contest.Application{Name: "Di", Contact: "di@example.org", Consent: true}, ledger.Proof{}))
			cast++
		}
		read := func() {
			testkit.Equal(t, "counts", p.counts(), []int64{int64(cast), 0})
			c := p.get()
			testkit.Equal(t, "the contest", fmt.Sprint(c.State, c.Total, numbers(p.list(contest.GalleryQuery{}))), fmt.Sprint("open", cast, []int{1, 2}))
		}
		write()
		read()
		for _, key := range p.keys("*") {
			if strings.HasPrefix(key, "ledger:") {
				continue
			}
			for _, steps := range [][]func(){{read, write}, {write, read}} {
				read()
				p.DeleteKeys(p.partition(), key)
				steps[0]()
				steps[1]()
				p.AssertRebuildMatches()
			}
		}
	})
}

func TestAnyRunOfCommandsRebuildsToTheLiveState(t *testing.T) {
	for seed, settings := range []string{`{}`, `{"votes_per_voter":4,"votes_per_candidate":2}`, `{"period":"day","votes_per_voter":3}`} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			eachPoll(t, 4, settings, func(t *testing.T, p *poll) {
				random, acknowledged := rand.New(rand.NewPCG(uint64(seed), 4)), 0
				for range 10 {
					if _, refused := fault.As(p.editAtRandom(random)); refused {
						p.transition(event.ActionOpen)
					}
					choices := random.Perm(30 * len(p.ids))
					acknowledged += testkit.Count(testkit.AtOnce(20, func(i int) error {
						return p.voteFrom(fmt.Sprint(i%3), fmt.Sprint("guest:", choices[i]%30), choices[i]/30)
					}), nil)
					p.assertConsistent()
				}
				testkit.Equal(t, "ballots", testkit.Must(p.Recount(p.ctx, p.id)).Ballots, int64(acknowledged))
				if acknowledged < 20 {
					t.Fatalf("only %d votes counted, so the run shows little", acknowledged)
				}
			})
		})
	}
}

// editAtRandom does one thing that an operator might, and fails the test on anything but a refusal.
func (p *poll) editAtRandom(random *rand.Rand) (err error) {
	candidate := p.ids[random.IntN(len(p.ids))]
	switch random.IntN(7) {
	case 0:
		_, err = p.Transition(p.ctx, noKey, p.id, participant.Transition{Action: []event.Action{event.ActionOpen, event.ActionPause, event.ActionClose}[random.IntN(3)]})
	case 1:
		err = p.change(fmt.Sprintf(`{"votes_per_voter":%d,"votes_per_candidate":%d}`, 1+random.IntN(6), 1+random.IntN(3)))
	case 2:
		_, err = p.EditCandidate(p.ctx, noKey, p.id, candidate, contest.CandidateEdit{Disqualified: new(random.IntN(2) == 0)})
	case 3:
		p.ids = append(p.ids, testkit.Must(p.AddCandidate(p.ctx, noKey, p.id, contest.CandidateEdit{Name: new("Latecomer")})).ID)
	case 4:
		_, err = p.Void(p.ctx, noKey, p.id, contest.Selection{CandidateID: candidate}, "Suspect")
	case 5:
		_, err = p.Void(p.ctx, noKey, p.id, contest.Selection{Address: fmt.Sprint(random.IntN(3))}, "Suspect")
	default:
		_, err = p.UndoVoid(p.ctx, noKey, p.id, 1+random.Int64N(2))
	}
	if _, refused := fault.As(err); !refused {
		testkit.Check(p.t, err)
	}
	return err
}

func TestARetiredContestIsReadThroughAnExpiringCache(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		p := newPoll(t, node.Peer(ledger.Options{RetireAfter: time.Millisecond}), 2, `{}`)
		p.StartReconciler()
		p.give(2, 1)
		p.transition(event.ActionClose)
		testkit.Eventually(t, "it leaves Redis", func() bool { return len(p.keys("*")) == 1 })
		testkit.Refused(t, p.vote("guest:late", 0), event.ErrNotOpen)

		read := func() int64 {
			ctx, queries := store.CountQueries(p.ctx)
			testkit.Equal(t, "counts", testkit.Must(p.Tallies(ctx, p.id, event.Public, p.ids)), []int64{2, 1})
			c := testkit.Must(p.Get(ctx, p.id, event.Public))
			testkit.Equal(t, "the contest", fmt.Sprint(c.State, c.Total), "closed3")
			return queries.Load()
		}
		testkit.Equal(t, "whether cold and warm reads use SQL", []bool{read() > 0, read() > 0}, []bool{true, false})
		life := p.Store.Redis.TTL(p.ctx, p.Ledger.Keyspace(p.partition()).Key(fmt.Sprint("votes:", p.ids[0]))).Val()
		testkit.Equal(t, "the counter expires", life > 0, true)

		testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{IDs: []int64{1}}, "A dispute after the close"))
		testkit.Equal(t, "counts", p.counts(), []int64{1, 1})
		p.transition(event.ActionOpen)
		testkit.Refused(t, p.vote("guest:0-0", 0), contest.ErrAlreadyVoted)
		testkit.Check(t, p.vote("guest:late", 1))
		p.assertConsistent()
	})
}
