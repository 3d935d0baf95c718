package contest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

var member = []participant.Credential{participant.Member}

func TestBothAllowancesHoldInARace(t *testing.T) {
	eachPoll(t, 3, `{"votes_per_voter":7,"votes_per_candidate":3}`, func(t *testing.T, p *poll) {
		errs := testkit.AtOnce(40, func(i int) error { return p.vote("guest:a", i%2) })
		testkit.Equal(t, "refusals", testkit.Count(errs, contest.ErrAlreadyVoted), 34)
		testkit.Equal(t, "left", p.allowance("guest:a").Left, 1)

		errs = testkit.AtOnce(10, func(int) error { return p.vote("guest:a", 2) })
		testkit.Equal(t, "refusals", testkit.Count(errs, contest.ErrAlreadyVoted), 9)
		testkit.Equal(t, "counts", p.counts(), []int64{3, 3, 1})
		mine := p.allowance("guest:a")
		testkit.Equal(t, "left", mine.Left, 0)
		testkit.Equal(t, "the last choice", mine.Chosen[2], contest.Choice{CandidateID: p.ids[2], Votes: 1})
		testkit.Equal(t, "another's allowance", p.allowance("guest:b"), contest.Allowance{Left: 7, Chosen: []contest.Choice{}, Receipts: []contest.PublicBallot{}})
		p.assertConsistent()
	})
}

func TestSQLRefusesASlotThatRedisForgot(t *testing.T) {
	eachPoll(t, 3, `{"votes_per_voter":2}`, func(t *testing.T, p *poll) {
		forget := func(field string) {
			forgotten := p.Store.Redis.HDel(p.ctx, p.Ledger.Keyspace(p.partition()).Key("voters"), field)
			testkit.Equal(t, "forgotten fields", forgotten.Val(), 1)
		}
		testkit.Check(t, p.vote("guest:a", 0))
		forget(fmt.Sprintf("guest:a@%d#1", p.ids[0]))
		testkit.Refused(t, p.vote("guest:a", 0), contest.ErrAlreadyVoted)

		testkit.Check(t, p.vote("guest:a", 1))
		forget("guest:a#2")
		testkit.Refused(t, p.vote("guest:a", 2), contest.ErrAlreadyVoted)
		testkit.Equal(t, "counts", p.counts(), []int64{1, 1, 0})
	})
}

func TestAVoteForAStrangerMakesNoCounter(t *testing.T) {
	eachPoll(t, 2, `{}`, func(t *testing.T, p *poll) {
		other := newPoll(t, p.Peer(ledger.Options{}), 1, `{}`)
		_, err := p.Vote(p.ctx, noKey, p.id, contest.Vote{By: participant.Caller{ID: "guest:a"}, CandidateID: other.ids[0]})
		testkit.Refused(t, err, contest.ErrUnknownCandidate)
		_, err = p.Tallies(p.ctx, p.id, event.Public, other.ids)
		testkit.Refused(t, err, contest.ErrUnknownCandidate)
		testkit.Equal(t, "counters", len(p.keys("votes:*")), 2)
		testkit.Check(t, p.vote("guest:a", 0))
	})
}

func TestTheScheduleDecidesWhenVotesCount(t *testing.T) {
	eachPoll(t, 1, `{"opens_at":"2999-01-01T00:00:00Z"}`, func(t *testing.T, p *poll) {
		p.StartReconciler()
		soon := func() string { return time.Now().Add(300 * time.Millisecond).Format(time.RFC3339Nano) }
		becomes := func(state event.State) {
			testkit.Eventually(t, "SQL says "+string(state), func() bool {
				return testkit.Must(store.Value[event.State](p.Store.DB.Row(p.ctx, `SELECT state FROM contests`))) == state
			})
		}
		testkit.Refused(t, p.vote("guest:a", 0), event.ErrNotOpen)
		testkit.Check(t, p.change(`{"opens_at":"`+soon()+`"}`))
		becomes(event.Open)
		testkit.Check(t, p.vote("guest:a", 0))

		p.transition(event.ActionPause)
		testkit.Refused(t, p.vote("guest:b", 0), event.ErrNotOpen)
		p.transition(event.ActionOpen)
		testkit.Check(t, p.change(`{"closes_at":"`+soon()+`"}`))
		becomes(event.Closed)

		testkit.Check(t, p.change(`{"closes_at":null}`))
		testkit.Refused(t, p.vote("guest:b", 0), event.ErrNotOpen)
		p.transition(event.ActionOpen)
		testkit.Check(t, p.vote("guest:b", 0))
		p.assertConsistent()
	})
}

func TestSettingsThatBallotsContradictAreRefused(t *testing.T) {
	eachPoll(t, 2, `{"period":"contest"}`, func(t *testing.T, p *poll) {
		testkit.Check(t, p.vote("guest:a", 0))
		testkit.Check(t, p.change(`{"votes_per_voter":5,"time_zone":"Asia/Tokyo"}`))
		testkit.Refused(t, p.vote("guest:a", 0), contest.ErrAlreadyVoted)
		testkit.Check(t, p.change(`{"votes_per_candidate":2}`))
		testkit.Check(t, p.vote("guest:a", 0))
		testkit.Check(t, p.vote("guest:a", 1))
		for _, settings := range []string{`{"period":"day"}`, `{"voters":"codes"}`, `{"votes_per_voter":2}`, `{"votes_per_candidate":1}`} {
			testkit.Refused(t, p.change(settings), contest.ErrSettingFixed)
		}
		testkit.Check(t, p.change(`{"votes_per_voter":3}`))
		testkit.Refused(t, p.vote("guest:a", 1), contest.ErrAlreadyVoted)

		testkit.Check(t, p.change(`{"voters":"accounts"}`))
		testkit.Refused(t, p.vote("guest:b", 0), participant.ErrAccountRequired)
		testkit.Must(p.Vote(p.ctx, noKey, p.id, contest.Vote{By: participant.Caller{ID: "user:1", Credentials: member}, CandidateID: p.ids[0]}))
		p.assertConsistent()
	})
}

func TestACaptchaIsGoodOnceAndUntilItExpires(t *testing.T) {
	eachPoll(t, 1, `{"captcha":"pow"}`, func(t *testing.T, p *poll) {
		vote := func(person string, ticket ledger.Proof) error {
			_, err := p.Vote(p.ctx, noKey, p.id, contest.Vote{By: participant.Caller{ID: person}, CandidateID: p.ids[0], Captcha: ticket})
			return err
		}
		later := time.Now().Add(10 * time.Minute)
		for _, bad := range []ledger.Proof{
			{}, {Kind: "image", ID: "a", Expires: later}, {Kind: "pow", ID: "b", Expires: time.Now().Add(-time.Second)},
		} {
			testkit.Refused(t, vote("guest:a", bad), event.ErrCaptchaRequired)
		}
		shared := ledger.Proof{Kind: "pow", ID: "c", Expires: later}
		errs := testkit.AtOnce(10, func(i int) error { return vote(fmt.Sprint("guest:", i), shared) })
		testkit.Equal(t, "refusals", testkit.Count(errs, event.ErrCaptchaRequired), 9)
		p.EmptyRedis()
		testkit.Refused(t, vote("guest:z", shared), event.ErrCaptchaRequired)
		testkit.Equal(t, "counts", p.counts(), []int64{1})
	})
}

func TestACodeIsOneVoterHoweverItIsTyped(t *testing.T) {
	eachPoll(t, 1, `{"voters":"codes"}`, func(t *testing.T, p *poll) {
		vote := func(code string) error {
			request := ledger.Request{Key: code, Body: []byte(code)}
			_, err := p.Vote(p.ctx, request, p.id, contest.Vote{By: participant.Caller{ID: "guest:a"}.Showing(code), CandidateID: p.ids[0]})
			return err
		}
		testkit.Equal(t, "the batch", testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 150)), participant.CodeBatch{First: 1, Last: 150})
		testkit.Equal(t, "the batch", testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 50)), participant.CodeBatch{First: 151, Last: 200})
		_, err := p.IssueCodes(p.ctx, noKey, p.id, participant.MaxCodes)
		testkit.Refused(t, err, participant.ErrTooManyCodes)

		codes, total, err := p.Codes(p.ctx, p.id, 180, event.Page{Limit: 100})
		testkit.Check(t, err)
		testkit.Equal(t, "codes after 180", []int64{int64(total), codes[0].Number}, []int64{20, 181})
		misread := strings.NewReplacer("0", "o", "1", "l", "-", " ", "a", "ａ")
		for _, code := range codes {
			testkit.Check(t, vote(misread.Replace(strings.ToLower(code.Code))))
			testkit.Refused(t, vote(code.Code+" "), contest.ErrAlreadyVoted)
			stored := p.Store.DB.Row(p.ctx, `SELECT count(*) FROM entries WHERE strpos(replace(data, '-', ''), $1) > 0`,
				strings.ReplaceAll(code.Code, "-", ""))
			testkit.Equal(t, "entries that hold the code", testkit.Must(store.Value[int](stored)), 0)
		}
		for _, wrong := range []string{"0000-0000-0000", "loaded", codes[0].Code + "U", "\x00?"} {
			testkit.Refused(t, vote(wrong), participant.ErrInvalidCode)
		}
		testkit.Refused(t, vote(""), participant.ErrCodeRequired)
		codes, _, _ = p.Codes(p.ctx, p.id, 0, event.Page{Offset: 179, Limit: 2})
		testkit.Equal(t, "used", []bool{codes[0].Used, codes[1].Used}, []bool{false, true})
		p.assertConsistent()
	})
}

func TestDisqualifyingTouchesNoBallot(t *testing.T) {
	eachPoll(t, 3, `{}`, func(t *testing.T, p *poll) {
		p.give(3, 2, 1)
		p.edit(0, contest.CandidateEdit{Disqualified: new(true)})
		testkit.Refused(t, p.vote("guest:new", 0), contest.ErrDisqualified)
		testkit.Refused(t, p.vote("guest:0-0", 1), contest.ErrAlreadyVoted)
		testkit.Equal(t, "the total", p.get().Total, 6)
		ranking := p.list(contest.GalleryQuery{Sort: contest.ByVotes})
		testkit.Equal(t, "the ranking", numbers(ranking), []int64{2, 3})
		testkit.Equal(t, "the top rank", ranking[0].Rank, 1)
		testkit.Refused(t, p.RemoveCandidate(p.ctx, noKey, p.id, p.ids[0]), contest.ErrHasBallots)
		p.assertConsistent()

		p.edit(0, contest.CandidateEdit{Disqualified: new(false)})
		testkit.Check(t, p.vote("guest:new", 0))
		testkit.Equal(t, "counts", p.counts(), []int64{4, 2, 1})
	})
}

func TestVotesAndTheAllowanceShownCountTheSameBallots(t *testing.T) {
	var voters []participant.Caller
	for _, browser := range []string{"guest:a", "guest:b"} {
		voters = append(voters, participant.Caller{ID: browser, Browser: browser})
		for _, user := range []string{"user:1", "user:2"} {
			voters = append(voters,
				participant.Caller{ID: user, Credentials: member, Account: user},
				participant.Caller{ID: user, Credentials: member, Account: user, Browser: browser},
				participant.Caller{ID: browser, Account: user, Browser: browser})
		}
	}
	eachPoll(t, 1, `{"votes_per_voter":12,"votes_per_candidate":12}`, func(t *testing.T, p *poll) {
		random := rand.New(rand.NewPCG(1, 2))
		for turn := range 60 {
			if turn%10 == 0 {
				testkit.Check(t, p.change(`{"voters":"`+[]string{"guests", "accounts"}[turn/10%2]+`"}`))
			}
			voter := voters[random.IntN(len(voters))]
			shown, refusal := p.Allowance(p.ctx, p.id, event.Public, voter)
			if refusal == nil && shown.Left == 0 {
				refusal = contest.ErrAlreadyVoted
			}
			receipt, err := p.Vote(p.ctx, noKey, p.id, contest.Vote{By: voter, CandidateID: p.ids[0]})
			testkit.Refused(t, err, refusal)
			testkit.Equal(t, fmt.Sprintf("what %+v has left", voter), receipt.Left, max(shown.Left-1, 0))
		}
		p.assertConsistent()
	})
}
