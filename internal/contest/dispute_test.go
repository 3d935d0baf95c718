package contest_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// A pastBallot is one that was cast before the test.
type pastBallot struct {
	at      time.Time
	index   int
	address string
}

// backfill gives a contest with no ballots a history, faster than voting and at any times.
func (p *poll) backfill(count int, ballot func(i int) pastBallot) {
	for first := 0; first < count; first += 50_000 {
		var entries []ledger.Entry
		for i := first; i < min(first+50_000, count); i++ {
			b := ballot(i)
			entries = append(entries, ledger.Entry{Kind: "voted", At: b.at, Data: testkit.Must(json.Marshal(map[string]any{
				"ballot": i + 1, "candidate": p.ids[b.index], "voter": fmt.Sprint("guest:past", i), "address": b.address, "slot": 1, "candidate_slot": 1,
			}))})
		}
		testkit.Check(p.t, p.Store.DB.Write(p.ctx, func(tx *store.Tx) error { return p.Apply(p.ctx, tx, p.partition(), entries) }))
	}
	testkit.Check(p.t, p.Ledger.Rebuild(p.ctx, p.partition()))
}

var morning = time.Date(2020, 5, 1, 4, 0, 0, 0, time.UTC)

// backfillBurst makes two hours with a ballot a minute for the first two candidates, and at 04:30 forty for the third.
func (p *poll) backfillBurst() {
	p.backfill(160, func(i int) pastBallot {
		if i < 120 {
			return pastBallot{morning.Add(time.Duration(i) * time.Minute), i % 2, fmt.Sprint("home", i%60)}
		}
		return pastBallot{morning.Add(30*time.Minute + time.Duration(i-120)*time.Second), 2, "farm"}
	})
}

func minute(n int) event.Time { return event.At(morning.Add(time.Duration(n) * time.Minute)) }

func TestOverlappingVoidsAreUndoneInAnyOrder(t *testing.T) {
	eachPoll(t, 3, `{}`, func(t *testing.T, p *poll) {
		p.backfillBurst()
		want := func(counts ...int64) {
			t.Helper()
			testkit.Equal(t, "counts", p.counts(), counts)
			testkit.Equal(t, "the total", p.get().Total, counts[0]+counts[1]+counts[2])
			p.assertConsistent()
		}
		farm := testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{Address: "farm"}, "One address"))
		want(60, 60, 0)
		span := contest.Selection{From: minute(30), To: minute(32)}
		testkit.Equal(t, "the preview", testkit.Must(p.PreviewVoid(p.ctx, p.id, span)), contest.VoidPreview{Matched: 42, Counted: 2, LastID: 160})
		hour := testkit.Must(p.Void(p.ctx, noKey, p.id, span, "Those minutes"))
		want(59, 59, 0)

		testkit.Refused(t, p.vote("guest:past130", 2), contest.ErrAlreadyVoted)
		testkit.Check(t, p.voteFrom("farm", "guest:later", 2))
		want(59, 59, 1)
		testkit.Must(p.UndoVoid(p.ctx, noKey, p.id, farm.ID))
		want(59, 59, 1)
		_, err := p.UndoVoid(p.ctx, noKey, p.id, farm.ID)
		testkit.Refused(t, err, contest.ErrAlreadyUndone)
		testkit.Must(p.UndoVoid(p.ctx, noKey, p.id, hour.ID))
		want(60, 60, 41)

		testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{CandidateID: p.ids[2], LastID: 160}, "As previewed"))
		testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{Voter: "guest:past0"}, "One voter"))
		testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{IDs: []int64{1, 2, 999}}, "By id"))
		want(59, 59, 1)
		voids := column(testkit.Must(p.Voids(p.ctx, p.id)), func(v contest.Void) string { return fmt.Sprint(v.Matched, v.UndoneAt != 0) })
		testkit.Equal(t, "voids", voids, []string{"2 false", "1 false", "40 false", "42 true", "40 true"})
	})
}

func TestReportsShowWhereAndWhenBallotsCame(t *testing.T) {
	eachPoll(t, 3, `{}`, func(t *testing.T, p *poll) {
		p.backfillBurst()
		testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{IDs: []int64{121, 122}}, "Two of them"))
		report := testkit.Must(p.Bursts(p.ctx, p.id, contest.Selection{}))
		burst := contest.Burst{
			Ballots: 40, Void: 2, Voters: 40, Addresses: 1, FirstAt: minute(30), LastAt: minute(30) + 39_000,
			Address: "farm", AddressBallots: 40, Minute: minute(30), MinuteBallots: 40,
			CandidateID: p.ids[2], Candidate: "Stall 00003", CandidateBallots: 40,
		}
		testkit.Equal(t, "the busiest address", report.Addresses[0], burst)
		burst.Ballots, burst.Voters, burst.Addresses, burst.MinuteBallots = 41, 41, 2, 41
		testkit.Equal(t, "the busiest minute", report.Minutes[0], burst)
		testkit.Equal(t, "lengths", []int{len(report.Addresses), len(report.Minutes)}, []int{50, 50})
		report = testkit.Must(p.Bursts(p.ctx, p.id, contest.Selection{CandidateID: p.ids[0]}))
		testkit.Equal(t, "one candidate's busiest address", report.Addresses[0].Ballots, 2)

		plot := testkit.Must(p.Timeline(p.ctx, p.id, contest.Selection{}, nil))
		testkit.Equal(t, "the axis", []int64{int64(plot.Start), plot.StepSeconds, int64(len(plot.Counted))}, []int64{int64(minute(0)), 60, 120})
		testkit.Equal(t, "04:30", []int64{plot.Counted[30], plot.Void[30], plot.Series[0].Votes[30], plot.Series[2].Votes[30]}, []int64{39, 2, 1, 38})
		plot = testkit.Must(p.Timeline(p.ctx, p.id, contest.Selection{Address: "farm"}, p.ids[2:]))
		testkit.Equal(t, "a closer look", []int{int(plot.StepSeconds), len(plot.Series), len(plot.Counted)}, []int{1, 1, 40})
	})
}

func TestASelectionIsPlottedForItsOwnFavourites(t *testing.T) {
	eachPoll(t, 12, `{}`, func(t *testing.T, p *poll) {
		p.backfill(53, func(i int) pastBallot {
			if i < 50 {
				return pastBallot{morning, i % 10, "home"}
			}
			return pastBallot{morning, min(i-40, 11), "farm"}
		})
		series := func(selection contest.Selection) []contest.Series {
			return testkit.Must(p.Timeline(p.ctx, p.id, selection, nil)).Series
		}
		testkit.Equal(t, "the farm's", series(contest.Selection{Address: "farm"}), []contest.Series{
			{CandidateID: p.ids[11], Name: "Stall 00012", Votes: []int64{2}},
			{CandidateID: p.ids[10], Name: "Stall 00011", Votes: []int64{1}},
		})
		testkit.Equal(t, "everyone's", column(series(contest.Selection{}), func(s contest.Series) int64 { return s.CandidateID }), p.ids[:8])
		testkit.Equal(t, "nobody's", series(contest.Selection{Address: "nowhere"}), []contest.Series{})
	})
}

func TestALongTimelineStepsByTheZonesDays(t *testing.T) {
	eachPoll(t, 1, `{"time_zone":"Asia/Kolkata"}`, func(t *testing.T, p *poll) {
		p.backfill(200, func(i int) pastBallot { return pastBallot{at: morning.AddDate(0, 0, i)} })
		plot := testkit.Must(p.Timeline(p.ctx, p.id, contest.Selection{}, nil))
		testkit.Equal(t, "the axis", fmt.Sprint(plot.Start.In(time.UTC), plot.StepSeconds, len(plot.Counted)), "2020-04-30 18:30:00 +0000 UTC 86400 200")
	})
}

func TestARecountFindsAWrongBoard(t *testing.T) {
	eachPoll(t, 2, `{}`, func(t *testing.T, p *poll) {
		p.give(2, 1)
		testkit.Check(t, p.Store.Redis.Set(p.ctx, p.Ledger.Keyspace(p.partition()).Key(fmt.Sprint("votes:", p.ids[0])), 7, 0).Err())
		testkit.Check(t, p.Store.DB.Write(p.ctx, func(tx *store.Tx) error {
			return tx.ExecOne(p.ctx, `UPDATE tallies SET votes = 9 WHERE candidate_id = $1`, p.ids[1])
		}))
		testkit.Equal(t, "the recount", testkit.Must(p.Recount(p.ctx, p.id)), contest.Recount{Ballots: 3, Counted: 3, Total: 3, Differences: []contest.Difference{
			{CandidateID: p.ids[0], Where: "redis", Shown: 7, Counted: 2}, {CandidateID: p.ids[1], Where: "sql", Shown: 9, Counted: 1},
		}})
		testkit.Equal(t, "problems", testkit.Must(p.Check(p.ctx)), []string{"contest:1: candidate 2 has a tally of 9, but 1 ballots count"})
	})
}

func TestARecountMatchesWhileVotesArrive(t *testing.T) {
	eachPoll(t, 2, `{}`, func(t *testing.T, p *poll) {
		matches := testkit.AtOnce(6, func(worker int) bool {
			for i := range 25 {
				if p.vote(fmt.Sprint("guest:", worker, "-", i), i%2) != nil || i%5 == 0 && !testkit.Must(p.Recount(p.ctx, p.id)).Matches {
					return false
				}
			}
			return true
		})
		testkit.Equal(t, "all matched", matches, []bool{true, true, true, true, true, true})
	})
}

func TestAnExportCrossesItsPagesWithoutGapOrRepeat(t *testing.T) {
	eachPoll(t, 2, `{"time_zone":"Asia/Shanghai"}`, func(t *testing.T, p *poll) {
		const ballots = 5003
		p.backfill(ballots, func(i int) pastBallot { return pastBallot{morning, i % 2, "home"} })
		var file bytes.Buffer
		out := sheet.NewWriter(&file, sheet.CSV, contest.BallotHeader...)
		testkit.Check(t, p.ExportBallots(p.ctx, p.get(), out))
		testkit.Check(t, out.Close())
		rows := testkit.Must(csv.NewReader(&file).ReadAll())[1:]
		testkit.Equal(t, "rows", len(rows), ballots)
		for i, row := range rows {
			testkit.Equal(t, "an id", row[0], fmt.Sprint(i+1))
		}
		testkit.Equal(t, "a row", rows[1][1:], []string{"2020-05-01T12:00:00+08:00", "2", "2", "Stall 00002", "guest:past1", "", "home", "counted", ""})
	})
}

func TestAnExportKeepsToItsHeaderWhenACategoryArrives(t *testing.T) {
	eachPoll(t, 2, `{"votes_per_category":0}`, func(t *testing.T, p *poll) {
		p.give(1)
		seen := p.get()
		var file bytes.Buffer
		out := sheet.NewWriter(&file, sheet.CSV, seen.ExportHeader(contest.BallotHeader)...)
		p.edit(0, contest.CandidateEdit{Category: new("Noodles")})
		testkit.Check(t, p.ExportBallots(p.ctx, seen, out))
		testkit.Check(t, out.Close())
		rows := testkit.Must(csv.NewReader(&file).ReadAll())
		testkit.Equal(t, "the ballot's cells", len(rows[1]), len(contest.BallotHeader))
	})
}
