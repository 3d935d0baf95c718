package contest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
)

// The operators' whole list is ranked by SQL, afresh.
func TestTheSharedRankingIsThatOfSQLAfterEachVoteAndEdit(t *testing.T) {
	eachPoll(t, 6, `{"votes_per_category":0}`, func(t *testing.T, p *poll) {
		random := rand.New(rand.NewPCG(3, 4))
		read := func(audience event.Audience, q contest.GalleryQuery) (rows []string) {
			q.Sort, q.Page = contest.ByVotes, event.Page{Limit: 10}
			page := testkit.Must(p.Candidates(p.ctx, p.id, audience, q))
			for _, c := range slices.DeleteFunc(page.Candidates, func(c contest.Candidate) bool { return c.Disqualified }) {
				rows = append(rows, fmt.Sprint(c.Name, c.Category, " has ", *c.Votes, " and rank ", c.Rank))
			}
			return rows
		}
		p.edit(1, contest.CandidateEdit{Category: new("Tea")})
		p.edit(4, contest.CandidateEdit{Category: new("Tea")})
		for step := range 12 {
			if step == 8 {
				p.edit(5, contest.CandidateEdit{Disqualified: new(true)})
			}
			testkit.Check(t, p.vote(fmt.Sprint("voter", step), random.IntN(5)))
			for _, q := range []contest.GalleryQuery{{}, {Category: "tea"}, {Search: "5"}} {
				got := read(event.Public, q)
				q.All = true
				testkit.Equal(t, fmt.Sprint(q, " at step ", step), got, read(event.Operators, q))
			}
		}
	})
}
