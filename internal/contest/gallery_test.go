package contest_test

import (
	"fmt"
	"strings"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

func TestAWarmPageAndItsCountsCostNoSQL(t *testing.T) {
	eachPoll(t, 250, `{}`, func(t *testing.T, p *poll) {
		visit := func(counts error) int64 {
			ctx, queries := store.CountQueries(p.ctx)
			for _, sort := range []contest.Sort{contest.ByNumber, contest.ByName} {
				page := testkit.Must(p.Candidates(ctx, p.id, event.Public, contest.GalleryQuery{Sort: sort, Page: event.Page{Offset: 90, Limit: 24}}))
				testkit.Equal(t, "the page", []int64{page.Candidates[0].Number, int64(len(page.Candidates)), page.Total}, []int64{91, 24, 250})
			}
			found := testkit.Must(p.Lookup(ctx, p.id, event.Public, []int64{p.ids[200], p.ids[7]}))
			testkit.Equal(t, "those looked up", numbers(found), []int64{201, 8})
			_, err := p.Tallies(ctx, p.id, event.Public, p.ids[90:114])
			testkit.Refused(t, err, counts)
			return queries.Load()
		}
		testkit.Equal(t, "a cold visit uses SQL", visit(nil) > 0, true)
		p.give(1)
		testkit.Equal(t, "queries of a warm visit", visit(nil), 0)
		testkit.Check(t, p.change(`{"results":"hidden"}`))
		visit(contest.ErrResultsHidden)
		testkit.Equal(t, "queries while hidden", visit(contest.ErrResultsHidden), 0)
	})
}

func TestEveryWindowIsCutFromTheSameFewPages(t *testing.T) {
	eachPoll(t, 230, `{}`, func(t *testing.T, p *poll) {
		whole := numbers(p.list(contest.GalleryQuery{All: true}))
		for _, limit := range []int{1, 7, 99, 100, 101, 1000} {
			for _, offset := range []int{0, 1, 99, 100, 199, 229, 230, 5000} {
				got := p.list(contest.GalleryQuery{Page: event.Page{Offset: offset, Limit: limit}})
				testkit.Equal(t, fmt.Sprint(limit, " from ", offset), numbers(got), whole[min(offset, 230):min(offset+limit, 230)])
				p.list(contest.GalleryQuery{Search: fmt.Sprint(offset + limit)})
				testkit.Must(p.Lookup(p.ctx, p.id, event.Public, []int64{int64(1000 + offset + limit)}))
			}
		}
		testkit.Equal(t, "cached pages", len(p.keys("page:*")), 3)
	})
}

func TestSearchingAndSortingSuitNames(t *testing.T) {
	eachPoll(t, 1, `{}`, func(t *testing.T, p *poll) {
		const file = "name,occupation\n张　三,厨师\nzed,100% cook\nÉmile,\"Tea\nand cake\"\n李四,\nＢＯＢ,\n安娜,\n"
		testkit.Must(p.Import(p.ctx, noKey, p.id, event.Import{File: []byte(file)}, true))
		testkit.Equal(t, "by name", names(p.list(contest.GalleryQuery{Sort: contest.ByName})), []string{"ＢＯＢ", "Émile", "zed", "安娜", "李四", "张　三"})
		for search, want := range map[string]string{
			"张三": "张　三", "厨": "张　三", "EMILE": "Émile", "tea and": "Émile", "bob": "ＢＯＢ", "%": "zed", "#5": "李四", "_": "", "'?": "",
		} {
			testkit.Equal(t, "found by "+search, strings.Join(names(p.list(contest.GalleryQuery{Search: search})), ","), want)
		}
	})
}

func ranks(candidates []contest.Candidate) []string {
	return column(candidates, func(c contest.Candidate) string { return fmt.Sprintf("%d:#%d=%d", c.Rank, c.Number, *c.Votes) })
}

func TestTiesShareARankThatFollowsEachVote(t *testing.T) {
	eachPoll(t, 4, `{}`, func(t *testing.T, p *poll) {
		p.give(1, 2, 3, 2)
		byVotes := contest.GalleryQuery{Sort: contest.ByVotes}
		testkit.Equal(t, "ranks", ranks(p.list(byVotes)), []string{"1:#3=3", "2:#2=2", "2:#4=2", "4:#1=1"})
		testkit.Check(t, p.vote("guest:new", 3))
		testkit.Equal(t, "ranks", ranks(p.list(byVotes)), []string{"1:#3=3", "1:#4=3", "3:#2=2", "4:#1=1"})
		byVotes.Search = "00002"
		testkit.Equal(t, "a rank found by searching", ranks(p.list(byVotes)), []string{"3:#2=2"})
	})
}

func TestAFinalNeverBreaksATie(t *testing.T) {
	eachPoll(t, 6, `{"voters":"guests","closes_at":"2999-01-01T00:00:00Z"}`, func(t *testing.T, p *poll) {
		p.give(2, 1, 2, 5, 4, 0)
		p.edit(3, contest.CandidateEdit{Disqualified: new(true)})
		for cut, want := range map[contest.Cut]string{
			{Top: 1}: "[5] 0", {Top: 2}: "[5 1 3] 2", {Top: 2, Ties: contest.TiesExclude}: "[5] 2",
			{Top: 3, Ties: contest.TiesExclude}: "[5 1 3] 0", {Top: 50}: "[5 1 3 2 6] 0",
		} {
			final := testkit.Must(p.PreviewFinal(p.ctx, p.id, cut))
			testkit.Equal(t, fmt.Sprintf("%+v", cut), fmt.Sprint(numbers(final.Finalists), final.Tied), want)
		}

		testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 2))
		before, _, _ := p.Codes(p.ctx, p.id, 0, event.Page{Limit: 5})
		heat := p.id
		p.id = testkit.Must(p.StartFinal(p.ctx, noKey, p.id, contest.Cut{Top: 2, Title: "The final", KeepCodes: true})).ID
		final, finalists := p.get(), p.list(contest.GalleryQuery{Sort: contest.ByVotes})
		testkit.Equal(t, "the final", fmt.Sprintln(final.Title, final.State, final.ClosesAt, final.FinalOf), fmt.Sprintln("The final draft 0", heat))
		testkit.Equal(t, "its board", ranks(finalists), []string{"1:#1=0", "1:#3=0", "1:#5=0"})
		testkit.Equal(t, "its ids follow its numbers", finalists[0].ID < finalists[1].ID && finalists[1].ID < finalists[2].ID, true)
		after, _, _ := p.Codes(p.ctx, p.id, 0, event.Page{Limit: 5})
		testkit.Equal(t, "its codes", after, before)
		p.assertConsistent()
	})
}

func TestAnImportIsRefusedWhole(t *testing.T) {
	eachPoll(t, 1, `{}`, func(t *testing.T, p *poll) {
		file := "name,photo\nAda,\n" + strings.Repeat("长", 201) + ",\nBo,http://\nCy,https://user:secret@photos.example/cy.jpg\n"
		_, err := p.Import(p.ctx, noKey, p.id, event.Import{File: []byte(file)}, false)
		testkit.Refused(t, err, sheet.ErrRows)
		refusal, _ := fault.As(err)
		testkit.Equal(t, "bad rows", column(refusal.Rows, func(row fault.Row) string { return fmt.Sprint(row.Row, row.Code) }),
			[]string{"3too_long", "4bad_link", "5bad_link"})

		p.give(1)
		for _, dryRun := range []bool{true, false} {
			_, err = p.Import(p.ctx, noKey, p.id, event.Import{File: []byte("name\nAda\n"), DryRun: dryRun}, true)
			testkit.Refused(t, err, contest.ErrHasBallots)
		}
		testkit.Equal(t, "candidates", p.get().Candidates, 1)
	})
}
