package server_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
)

// A poll is one contest on a running site.
type poll struct {
	*sitetest.Site
	t           *testing.T
	path, topic string
	// ids are the candidates', in order of import.
	ids []int64
}

func draftPoll(t *testing.T, site *sitetest.Site, settings sitetest.Object) *poll {
	settings["title"] = "Best stall"
	return pollAt(t, site, sitetest.Decode[contest.Contest](site.Admin.Post("/contests", settings).Want(http.StatusCreated)).ID)
}

func pollAt(t *testing.T, site *sitetest.Site, id int64) *poll {
	return &poll{Site: site, t: t, path: fmt.Sprint("/contests/", id), topic: fmt.Sprint("contest:", id)}
}

// openPoll has three candidates.
func openPoll(t *testing.T, site *sitetest.Site, settings sitetest.Object) *poll {
	p := draftPoll(t, site, settings)
	p.enter("name\nAda\nBo\nCy\n")
	p.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
	return p
}

func (p *poll) enter(file string) {
	p.Admin.Post(p.path+"/candidates/import", []byte(file)).Want(http.StatusOK)
	p.ids = nil
	for _, c := range p.candidates("") {
		p.ids = append(p.ids, c.ID)
	}
}

func (p *poll) candidates(query string) []contest.Candidate {
	return sitetest.Decode[contest.CandidatePage](p.Admin.Get(p.path + "/candidates?" + query)).Candidates
}

func (p *poll) candidatePath(index int) string {
	return fmt.Sprint(p.path, "/candidates/", p.ids[index])
}

func (p *poll) vote(voter sitetest.Caller, index int) sitetest.Answer {
	return voter.Post(p.path+"/votes", sitetest.Object{"candidate_id": p.ids[index]})
}

// give has new guests vote, so many for each candidate in turn.
func (p *poll) give(votes ...int) {
	for index, count := range votes {
		for range count {
			p.vote(p.Guest(), index).Want(http.StatusCreated)
		}
	}
}

func (p *poll) talliesPath() string {
	return p.path + "/tallies?ids=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(p.ids), "[]"), " ", ",")
}

func (p *poll) counts() []int64 {
	return sitetest.Decode[struct{ Votes []int64 }](p.Admin.Get(p.talliesPath())).Votes
}

// exported gives the rows of a CSV export, without its header.
func (p *poll) exported(name string) [][]string {
	body := p.Admin.Get(p.path + "/" + name + ".csv").Want(http.StatusOK).Body
	return testkit.Must(csv.NewReader(bytes.NewReader(body)).ReadAll())[1:]
}

// A scoreboard follows a contest's topic as a page would.
type scoreboard struct {
	sitetest.Watcher
	contest.Scoreboard
	cursor string
	// seen is every frame's content so far.
	seen []byte
}

// until reads frames until a condition holds.
func (b *scoreboard) until(holds func() bool) {
	for !holds() {
		frame := b.Next()
		if b.cursor = frame.Cursor; frame.Error != nil {
			panic(frame.Error)
		}
		if frame.Snapshot != nil {
			b.Scoreboard, frame.Events = contest.Scoreboard{}, []json.RawMessage{frame.Snapshot}
		}
		for _, change := range frame.Events {
			if err := json.Unmarshal(change, &b.Scoreboard); err != nil {
				panic(err)
			}
			b.seen = append(b.seen, change...)
		}
	}
}

func followScoreboard(watcher sitetest.Watcher) *scoreboard {
	b := &scoreboard{Watcher: watcher}
	b.until(func() bool { return b.cursor != "" })
	return b
}

func (b *scoreboard) counts(p *poll) []int64 {
	counts := make([]int64, len(p.ids))
	for i, id := range p.ids {
		counts[i] = b.Tallies[id]
	}
	return counts
}
