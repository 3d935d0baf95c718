package chaos

import (
	"slices"
	"testing"
)

// edited has the operator rename the contest, add a candidate and a plate, and void two ballots, one of them for good.
func edited() *trial {
	tr := honest()
	tr.Start.Edition = Edition{1, "Old"}
	tr.add(Write{Kind: Rename, Key: "rename", Subject: "New"})
	tr.add(Write{Kind: AddCandidate, Key: "add", Subject: "Entrant", Receipt: Receipt{ID: 9}})
	tr.add(Write{Kind: Void, Key: "void 1", Subject: "fraud", Ballot: 1, Receipt: Receipt{ID: 1}})
	tr.add(Write{Kind: Void, Key: "void 3", Subject: "mistake", Ballot: 3, Receipt: Receipt{ID: 2}})
	tr.add(Write{Kind: UndoVoid, Key: "undo", Ballot: 3})
	tr.add(Write{Kind: AddPlate, Key: "import", Subject: "R"})
	tr.Edited = Edited{Edition{6, "New"}, []Row{{9, "", "Entrant"}}, []Row{{1, "", "fraud"}, {2, "", "mistake"}}}
	tr.Tallies, tr.Origins = map[string]int{"1": 1, "2": 1}, map[int64]Origin{1: {Status: "void"}, 3: {Status: "counted"}}
	tr.Plates, tr.Counts = []string{"P", "Q", "R"}, Counts{Free: 2, Sold: 1}
	tr.Viewers = []Viewer{
		{Topic: "contest", Frames: []Frame{
			{Snapshot: true, Edition: Edition{1, "Old"}, Total: 3, Tallies: map[string]int{"1": 2, "2": 1}},
			{Snapshot: true, Edition: Edition{5, "New"}, Total: 1, Tallies: map[string]int{"1": 1}},
			{Snapshot: true, Edition: Edition{6, "New"}, Total: 2, Tallies: map[string]int{"1": 1, "2": 1}},
		}},
		{Topic: "rush", Frames: []Frame{
			{Snapshot: true, Board: "sf", Counts: Counts{Free: 1, Sold: 1}}, {Snapshot: true, Board: "sff", Counts: tr.Counts},
		}},
	}
	return tr
}

func TestTheCheckerFollowsEdits(t *testing.T) {
	t.Parallel()
	const contest, rush = 0, 1
	again := func(frame int) func([]Frame) []Frame { return func(f []Frame) []Frame { return append(f, f[frame]) } }
	withoutLast := func(f []Frame) []Frame { return f[:len(f)-1] }
	wantRules(t, edited, doctorings{
		"an honest run":            {func(*trial) {}, nil},
		"a title is lost":          {func(tr *trial) { tr.Edited.Title = "Old" }, []Rule{Lost}},
		"an edit is made twice":    {func(tr *trial) { tr.Edited.Version++ }, []Rule{Unasked}},
		"a candidate is lost":      {func(tr *trial) { tr.Edited.Candidates = nil }, []Rule{Lost}},
		"a candidate is doubled":   {func(tr *trial) { tr.Edited.Candidates = append(tr.Edited.Candidates, Row{10, "", "Entrant"}) }, []Rule{Unasked}},
		"a void is lost":           {func(tr *trial) { tr.Edited.Voids = tr.Edited.Voids[1:] }, []Rule{Lost}},
		"a void ballot is tallied": {func(tr *trial) { tr.Tallies["1"]++ }, []Rule{Miscounted}},
		"an undone void stays":     {func(tr *trial) { tr.Origins[3] = Origin{Status: "void"} }, []Rule{PastLimit}},
		"a plate is lost":          {func(tr *trial) { tr.unwatched().Plates, tr.Counts.Free = tr.Plates[:2], 1 }, []Rule{Lost}},
		"a plate is doubled":       {func(tr *trial) { tr.unwatched().Plates, tr.Counts.Free = append(tr.Plates, "R"), 3 }, []Rule{Unasked}},

		"a viewer has a stale title":        {func(tr *trial) { tr.Viewers[contest].Frames[1].Edition.Title = "Old" }, []Rule{BadFrame}},
		"a viewer counts a void ballot":     {func(tr *trial) { tr.Viewers[contest].Frames[0].Edition = Edition{4, "New"} }, []Rule{BadFrame}},
		"a viewer goes back past an edit":   {func(tr *trial) { tr.editFrames(contest, again(1)) }, []Rule{BadFrame}},
		"a viewer never sees the undoing":   {func(tr *trial) { tr.editFrames(contest, withoutLast) }, []Rule{Behind}},
		"a viewer loses the new plate":      {func(tr *trial) { tr.editFrames(rush, again(0)) }, []Rule{BadFrame}},
		"a viewer never gets the new plate": {func(tr *trial) { tr.editFrames(rush, withoutLast) }, []Rule{Behind}},
	})
}

// drawn has three tickets for one plate.
func drawn() *trial {
	tr := honest()
	lottery := Lottery{Rush: 2, Deal: &Deal{Plates: 1, Recorded: []string{"2 1"}, Held: []string{"2 1"}, Waiting: []int{2, 3}}}
	for i, person := range []string{"x", "y", "z"} {
		tr.add(Write{Kind: Ticket, Key: person, Person: person, Subject: "1", Rush: 2, Receipt: Receipt{ID: int64(i + 1)}})
		lottery.Tickets = append(lottery.Tickets, Row{int64(i + 1), "guest:" + person, "1"})
	}
	tr.Lotteries = []Lottery{lottery}
	return tr
}

func TestTheCheckerFollowsLotteries(t *testing.T) {
	t.Parallel()
	deal, misdealt := func(tr *trial) *Deal { return tr.Lotteries[0].Deal }, []Rule{Misdealt}
	wantRules(t, drawn, doctorings{
		"an honest run":              {func(*trial) {}, nil},
		"one that was never drawn":   {func(tr *trial) { tr.Lotteries[0].Deal = nil }, nil},
		"a lottery is lost":          {func(tr *trial) { tr.Lotteries = nil }, []Rule{Lost}},
		"a ticket is lost":           {func(tr *trial) { tr.Lotteries[0] = Lottery{Rush: 2, Tickets: tr.Lotteries[0].Tickets[1:]} }, []Rule{Lost}},
		"a ticket's choice changes":  {func(tr *trial) { tr.Lotteries[0].Tickets[0].Subject = "2" }, []Rule{Lost, Unasked}},
		"the record does not verify": {func(tr *trial) { deal(tr).Complaint = "exit status 1" }, misdealt},
		"a loser has the plate":      {func(tr *trial) { deal(tr).Held[0] = "3 1" }, misdealt},
		"nobody has the plate":       {func(tr *trial) { deal(tr).Held, deal(tr).Recorded = nil, nil }, misdealt},
		"a loser does not wait":      {func(tr *trial) { deal(tr).Waiting = []int{2} }, misdealt},
		"losers wait out of order":   {func(tr *trial) { slices.Reverse(deal(tr).Waiting) }, misdealt},
	})
}
