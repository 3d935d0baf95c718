package room_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/feed/room"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var noKey ledger.Request

// A hall is one open room on one node.
type hall struct {
	*testkit.Node
	*room.Service
	t  testing.TB
	id int64
}

func newHall(t testing.TB, node *testkit.Node, limits room.Limits, approval bool) *hall {
	h := &hall{Node: node, Service: room.New(node.Ledger, limits), t: t}
	settings := room.Defaults()
	settings.Title, settings.Approval = "Questions", approval
	h.id = testkit.Must(h.Create(t.Context(), noKey, settings)).ID
	testkit.Must(h.Transition(t.Context(), noKey, h.id, participant.Transition{Action: event.ActionOpen, Venue: "venue"}))
	return h
}

func guest(number int, address string) participant.Caller {
	id := fmt.Sprint("guest:", number)
	return participant.Caller{ID: id, Browser: id, Address: address}
}

func (h *hall) post(by participant.Caller) error {
	_, err := h.Publish(h.t.Context(), noKey, h.id, by, room.Text{Content: "Why?"}, ledger.Proof{})
	return err
}

func (h *hall) like(post int64, by participant.Caller, on bool) error {
	return h.Like(h.t.Context(), noKey, h.id, post, by, on)
}

func (h *hall) assertConsistent() {
	h.t.Helper()
	h.AssertRebuildMatches()
	testkit.Equal(h.t, "totals that are wrong", testkit.Must(h.Check(h.t.Context())), []string{})
}

func TestEachLimitRefusesByItsName(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		h := newHall(t, node, room.Limits{Posts: 10, PerPerson: 3, Waiting: 2, PerAddress: 4}, true)
		wantPosts := func(tries, taken int, refusal error, by func(i int) participant.Caller) {
			t.Helper()
			errs := testkit.AtOnce(tries, func(i int) error { return h.post(by(i)) })
			testkit.Equal(t, "taken and refused", []int{testkit.Count(errs, nil), testkit.Count(errs, refusal)}, []int{taken, tries - taken})
		}
		one := func(int) participant.Caller { return guest(1, "home") }
		wantPosts(5, 2, room.ErrWaitingLimit, one)
		for post := range int64(2) {
			testkit.Check(t, h.Withdraw(t.Context(), noKey, h.id, post+1, one(0)))
		}
		wantPosts(3, 1, room.ErrPostLimit, one)
		wantPosts(3, 1, participant.ErrAddressLimit, func(i int) participant.Caller { return guest(10+i, "home") })
		wantPosts(9, 6, room.ErrFull, func(i int) participant.Caller { return guest(20+i, "venue") })
		h.assertConsistent()
	})
}

func TestALostKeyGivesNoSecondLikeAndLosesNoFirst(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		h := newHall(t, node, room.DefaultLimits, false)
		fan := guest(1, "home")
		testkit.Check(t, errors.Join(h.post(fan), h.like(1, fan, true)))
		for _, key := range []string{"likes:1", "post:postid:1", "room", "silenced", "addresses", "global:postid", "posts:guest:1", "sizes"} {
			h.DeleteKeys(room.Partition(h.id), key)
			for on, want := range []int64{0, 1, 1} {
				testkit.Check(t, h.like(1, fan, on > 0))
				testkit.Equal(t, "likes without "+key, testkit.Must(h.Post(t.Context(), h.id, 1, event.Public)).Likes, want)
			}
			testkit.Check(t, h.post(fan))
			h.assertConsistent()
		}
	})
}

// Many act at once, so that one commit has likes, their undoing, and the withdrawal of their post.
func TestRedisAndSQLAgreeAfterAnyActs(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		const people, posts = 30, 12
		var causes []string
		node = node.Peer(ledger.Options{OnRebuild: func(_ ledger.Partition, cause string) { causes = append(causes, cause) }})
		h, ctx := newHall(t, node, room.DefaultLimits, true), t.Context()
		act := func(random *rand.Rand) (err error) {
			by, post, on := guest(random.IntN(people), "home"), 1+random.Int64N(posts), random.IntN(3) > 0
			if random.IntN(3) == 0 {
				by.ID = fmt.Sprint("user:", random.IntN(5))
			}
			states := []room.State{room.Shown, room.Shown, room.Shown, room.Rejected}
			switch dice := random.IntN(40); {
			case dice < 4:
				return h.post(by)
			case dice < 11:
				_, err = h.Decide(ctx, noKey, h.id, room.Decision{PostID: post, State: states[random.IntN(4)], From: states[2+random.IntN(2)]})
			case dice < 14:
				_, err = h.Mark(ctx, noKey, h.id, post, []room.Marks{{Pinned: &on}, {Current: &on}, {Answered: &on}}[dice%3])
			case dice < 15:
				_, err = h.Silence(ctx, noKey, h.id, post, !on)
			case dice < 18:
				return h.Withdraw(ctx, noKey, h.id, post, by)
			default:
				return h.like(post, by, on)
			}
			return err
		}
		for round, rule := range []participant.AddressRule{participant.NoRule, participant.Allow, participant.NoRule, participant.Block} {
			testkit.Must(h.ChangeAddressRules(ctx, noKey, h.id, participant.RuleChange{Addresses: []string{"home"}, Rule: rule}))
			for _, err := range testkit.AtOnce(20, func(i int) error {
				random := rand.New(rand.NewPCG(uint64(round), uint64(i)))
				for range 12 {
					err := act(random)
					if refusal, named := fault.As(err); err != nil && (!named || refusal.Kind == fault.KindUnavailable) {
						return err
					}
				}
				return nil
			}) {
				testkit.Check(t, err)
			}
			h.assertConsistent()
		}
		testkit.Equal(t, "SQL refused a write", strings.Contains(strings.Join(causes, " "), "refused"), false)
		testkit.Equal(t, "some likes are left", testkit.Must(store.Value[int](h.Store.DB.Row(ctx, `SELECT count(*) FROM likes`))) > 0, true)
	})
}
