package room_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/feed/room"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

func benchEachStore(b *testing.B, bench func(b *testing.B, node *testkit.Node)) {
	for i, configure := range []func(testing.TB) store.Config{testkit.BuiltIn, testkit.Real} {
		b.Run([]string{"built-in", "real"}[i], func(b *testing.B) { bench(b, testkit.Open(b, configure(b))) })
	}
}

// compare times two things in turns, so that a busy machine slows both alike. The ratio is the first's time over the second's.
func compare(b *testing.B, names [2]string, each int, work [2]func()) {
	var spent [2]time.Duration
	for turn := 0; b.Loop(); turn++ {
		for _, i := range []int{turn % 2, 1 - turn%2} {
			started := time.Now()
			work[i]()
			spent[i] += time.Since(started)
		}
	}
	for i, name := range names {
		b.ReportMetric(float64(spent[i].Microseconds())/float64(b.N*each), "µs/"+name)
	}
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "ratio")
}

// BenchmarkLikeAgainstVote has 512 new people at a time, each at a new address, choose among 20 posts or candidates.
func BenchmarkLikeAgainstVote(b *testing.B) {
	const crowd, choices = 512, 20
	benchEachStore(b, func(b *testing.B, node *testkit.Node) {
		h, contests, ctx := newHall(b, node, room.DefaultLimits, false), contest.New(node.Ledger), b.Context()
		settings := contest.Defaults()
		settings.Title, settings.Captcha = "Votes", event.CaptchaNone
		id, sheet := testkit.Must(contests.Create(ctx, noKey, settings)).ID, []string{"name"}
		for i := range choices {
			sheet = append(sheet, fmt.Sprint("Stall ", i))
			testkit.Check(b, h.post(guest(i, "venue")))
		}
		testkit.Must(contests.Import(ctx, noKey, id, event.Import{File: []byte(strings.Join(sheet, "\n"))}, false))
		testkit.Must(contests.Transition(ctx, noKey, id, participant.Transition{Action: event.ActionOpen}))

		people := 0
		inCrowd := func(act func(by participant.Caller, choice int64) error) func() {
			return func() {
				people += crowd
				testkit.Check(b, errors.Join(testkit.AtOnce(crowd, func(i int) error {
					random := fmt.Sprintf("%016x", uint64(people+i)*0x9e3779b97f4a7c15)
					return act(participant.Caller{ID: "guest:" + random, Browser: "guest:" + random, Address: random}, int64(1+i%choices))
				})...))
			}
		}
		compare(b, [2]string{"like", "vote"}, crowd, [2]func(){
			inCrowd(func(by participant.Caller, post int64) error { return h.like(post, by, true) }),
			inCrowd(func(by participant.Caller, candidate int64) error {
				_, err := contests.Vote(ctx, noKey, id, contest.Vote{By: by, CandidateID: candidate})
				return err
			}),
		})
	})
}

// BenchmarkReadTop reads the first page of a room of 50,000 posts, and of one of 5,000.
func BenchmarkReadTop(b *testing.B) {
	benchEachStore(b, func(b *testing.B, node *testkit.Node) {
		reader := func(posts int) func() {
			h, ctx := newHall(b, node, room.DefaultLimits, false), b.Context()
			rows := store.Rows{Table: "room_posts", Columns: strings.Fields("room id author browser address name content created_at state likes")}
			for i := range posts {
				rows.Add(h.id, i+1, fmt.Sprint("guest:", i), "", "", "", "Why is that so?", 1, "shown", i*7919%1000)
			}
			testkit.Check(b, h.Store.DB.Write(ctx, func(tx *store.Tx) error { return tx.Insert(ctx, &rows) }))
			return func() {
				page := testkit.Must(h.Posts(ctx, h.id, event.Public, room.Query{Sort: room.Top, Page: event.Page{Limit: 50}}))
				testkit.Equal(b, "the most likes", page.Posts[0].Likes, 999)
			}
		}
		compare(b, [2]string{"large", "small"}, 1, [2]func(){reader(50_000), reader(5000)})
	})
}
