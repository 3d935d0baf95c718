package contest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// noKey is a request with neither an idempotency key nor an actor.
var noKey ledger.Request

// A poll is one open contest on one node.
type poll struct {
	*testkit.Node
	*contest.Service
	t   testing.TB
	ctx context.Context
	id  int64
	// ids are the candidates', in order of import.
	ids []int64
}

// eachPoll runs a test on both pairs of stores. The settings are JSON, over the defaults with no captcha
// and no limit by address.
func eachPoll(t *testing.T, candidates int, settings string, test func(t *testing.T, p *poll)) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) { test(t, newPoll(t, node, candidates, settings)) })
}

// atNoon adds to some settings a zone in which it is about noon, so that the day outlasts the test.
func atNoon(settings string) string {
	return strings.TrimSuffix(settings, "}") + fmt.Sprintf(`,"time_zone":"Etc/GMT%+d"}`, time.Now().UTC().Hour()-12)
}

func newPoll(t testing.TB, node *testkit.Node, candidates int, settings string) *poll {
	p := &poll{Node: node, Service: contest.New(node.Ledger), t: t, ctx: t.Context()}
	chosen := contest.Defaults()
	chosen.Title, chosen.Captcha, chosen.PerAddress = "Best stall", event.CaptchaNone, 0
	testkit.Check(t, json.Unmarshal([]byte(settings), &chosen))
	p.id = testkit.Must(p.Create(p.ctx, noKey, chosen)).ID

	file := bytes.NewBufferString("name,occupation\n")
	for number := 1; number <= candidates; number++ {
		fmt.Fprintf(file, "Stall %05d,Cook\n", number)
	}
	testkit.Must(p.Import(p.ctx, noKey, p.id, event.Import{File: file.Bytes()}, false))
	for _, c := range p.list(contest.GalleryQuery{All: true}) {
		p.ids = append(p.ids, c.ID)
	}
	p.transition(event.ActionOpen)
	return p
}

func (p *poll) partition() ledger.Partition { return contest.Partition(p.id) }

func (p *poll) transition(action event.Action) {
	testkit.Must(p.Transition(p.ctx, noKey, p.id, participant.Transition{Action: action}))
}

func (p *poll) change(settings string) error {
	_, err := p.Update(p.ctx, noKey, p.id, func(s *contest.Settings) error { return json.Unmarshal([]byte(settings), s) })
	return err
}

// vote casts a guest's ballot for the candidate at an index.
func (p *poll) vote(person string, index int) error { return p.voteFrom("home", person, index) }

func (p *poll) voteFrom(address, person string, index int) error {
	_, err := p.Vote(p.ctx, noKey, p.id, contest.Vote{By: participant.Caller{ID: person, Address: address}, CandidateID: p.ids[index]})
	return err
}

// give has new guests vote, so many for each candidate in turn.
func (p *poll) give(votes ...int) {
	for index, count := range votes {
		errs := testkit.AtOnce(count, func(i int) error { return p.vote(fmt.Sprint("guest:", index, "-", i), index) })
		testkit.Equal(p.t, "accepted votes", testkit.Count(errs, nil), count)
	}
}

func (p *poll) counts() []int64 {
	return testkit.Must(p.Tallies(p.ctx, p.id, event.Operators, p.ids))
}

func (p *poll) get() contest.Contest { return testkit.Must(p.Get(p.ctx, p.id, event.Operators)) }

func (p *poll) allowance(person string) contest.Allowance {
	return testkit.Must(p.Allowance(p.ctx, p.id, event.Public, participant.Caller{ID: person}))
}

func (p *poll) list(listing contest.GalleryQuery) []contest.Candidate {
	if listing.Limit == 0 {
		listing.Limit = contest.MaxCandidates
	}
	return testkit.Must(p.Candidates(p.ctx, p.id, event.Operators, listing)).Candidates
}

func (p *poll) edit(index int, edit contest.CandidateEdit) contest.Candidate {
	return testkit.Must(p.EditCandidate(p.ctx, noKey, p.id, p.ids[index], edit))
}

// keys names the contest's keys that match a pattern.
func (p *poll) keys(pattern string) []string {
	space := p.Ledger.Keyspace(p.partition())
	names := testkit.Must(p.Store.Redis.Keys(p.ctx, space.Key(pattern)).Result())
	for i, name := range names {
		names[i] = name[len(space):]
	}
	return names
}

// assertConsistent checks the board against the ballots, and Redis against a rebuild.
func (p *poll) assertConsistent() {
	p.t.Helper()
	if recount := testkit.Must(p.Recount(p.ctx, p.id)); !recount.Matches {
		p.t.Fatalf("the recount differs: %+v", recount)
	}
	p.AssertRebuildMatches()
}

func column[T, V any](rows []T, pick func(T) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = pick(row)
	}
	return values
}

func names(candidates []contest.Candidate) []string {
	return column(candidates, func(c contest.Candidate) string { return c.Name })
}

func numbers(candidates []contest.Candidate) []int64 {
	return column(candidates, func(c contest.Candidate) int64 { return c.Number })
}
