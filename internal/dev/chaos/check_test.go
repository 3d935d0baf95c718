package chaos

import (
	"maps"
	"slices"
	"testing"
	"time"
)

// A trial is a small, honest run that a test may doctor.
type trial struct {
	History
	Kept
}

func at(second int) time.Time { return time.Unix(1_000_000+int64(second), 0) }

// honest has Ann claim plate P and release it, then Bob buy it.
func honest() *trial {
	posts := []Row{{1, "ann", "one"}, {2, "ann", "two"}, {3, "ann", "three"}}
	ballots := []Row{{1, "guest:v", "1"}, {2, "guest:v", "1"}, {3, "guest:v", "2"}}
	holds := []Hold{{Row{1, "guest:a", "P"}, "released", ""}, {Row{2, "guest:b", "P"}, "sold", "cheque"}}
	tr := &trial{History: History{Start: Start{Plates: 2}}, Kept: Kept{
		Users: []Row{{1, "ann", "ann"}}, Posts: posts, Ballots: ballots, Holds: holds,
		Deposits: map[string]Payment{"cheque": {2, "sold"}}, Tallies: map[string]int{"1": 2, "2": 1},
		Plates: []string{"P", "Q"}, Counts: Counts{Free: 1, Sold: 1},
		ExportedBallots: slices.Clone(ballots), ExportedHolds: slices.Clone(holds),
	}}
	tr.add(Write{Kind: SignUp, Key: "ann", Person: "ann", Subject: "ann", Receipt: Receipt{ID: 1}})
	for _, post := range posts {
		tr.add(Write{Kind: Post, Key: post.Subject, Person: "ann", Subject: post.Subject, Receipt: Receipt{ID: post.ID}})
	}
	for i, key := range []string{"vote 1", "vote 2", "vote 3"} {
		tr.add(Write{Kind: Vote, Key: key, Person: "voter", Subject: ballots[i].Subject, Receipt: Receipt{ID: ballots[i].ID}})
	}
	tr.add(Write{Kind: Vote, Key: "vote 4", Person: "voter", Subject: "2", Refusal: "already_voted"})
	tr.add(Write{Kind: Claim, Key: "a claims", Person: "a", Subject: "P", Receipt: Receipt{ID: 1, Expires: at(100)}})
	tr.add(Write{Kind: Release, Key: "a releases", Person: "a", Hold: 1})
	tr.add(Write{Kind: Claim, Key: "b claims", Person: "b", Subject: "P", Receipt: Receipt{ID: 2, Expires: at(100)}})
	tr.add(Write{Kind: Deposit, Key: "b pays", Subject: "cheque", Hold: 2, Receipt: Receipt{Outcome: "sold"}})
	tr.add(*tr.write("two"))
	tr.Viewers = []Viewer{
		{Topic: "public", Frames: []Frame{{Snapshot: true}, {Posts: posts[:1:1]}, {Posts: posts[1:2:2]}, {Posts: slices.Clone(posts[2:])}}},
		{Topic: "contest", Frames: []Frame{
			{Snapshot: true, Total: 1, Tallies: map[string]int{"1": 1, "2": 0}}, {Total: 3, Tallies: map[string]int{"1": 2, "2": 1}},
		}},
		{Topic: "rush", Frames: []Frame{
			{Snapshot: true, Counts: Counts{Free: 2}, Board: "ff"},
			{Counts: Counts{Free: 1, Sold: 1}, Plates: map[int]byte{1: 's'}},
		}},
	}
	return tr
}

func (tr *trial) add(w Write) {
	w.Sent, w.Answered = at(2*len(tr.Writes)), at(2*len(tr.Writes)+1)
	tr.Writes = append(tr.Writes, w)
}

func (tr *trial) write(key string) *Write {
	return &tr.Writes[slices.IndexFunc(tr.Writes, func(w Write) bool { return w.Key == key })]
}

// unwatched is for changes that subscribers would notice too.
func (tr *trial) unwatched() *trial {
	tr.Viewers = nil
	return tr
}

func (tr *trial) storeBallot(voter, candidate string) {
	tr.Ballots = append(tr.Ballots, Row{4, voter, candidate})
	tr.Tallies[candidate]++
	tr.unwatched().ExportedBallots = tr.Ballots
}

// crowdAnAddress adds two voters beside the first, and gives the last one's ballot a status.
func (tr *trial) crowdAnAddress(last string) *trial {
	tr.Origins = map[int64]Origin{}
	for i, status := range []string{"counted", last} {
		id, person := int64(4+i), []string{"second", "third"}[i]
		tr.add(Write{Kind: Vote, Key: person, Person: person, Subject: "2", Receipt: Receipt{ID: id, Provisional: status != "counted"}})
		tr.Ballots, tr.Origins[id] = append(tr.Ballots, Row{id, "guest:" + person, "2"}), Origin{Status: status}
		if status == "counted" {
			tr.Tallies["2"]++
		}
	}
	tr.ExportedBallots = tr.Ballots
	return tr.unwatched()
}

func (tr *trial) storeHold(person, plate string) {
	tr.Holds = append(tr.Holds, Hold{Row{3, "guest:" + person, plate}, "held", ""})
	tr.unwatched().ExportedHolds = tr.Holds
}

func (tr *trial) editFrames(viewer int, edit func([]Frame) []Frame) {
	tr.Viewers[viewer].Frames = edit(tr.Viewers[viewer].Frames)
}

// doctorings are changes to an honest run, each with the rules that it breaks.
type doctorings map[string]struct {
	doctor func(*trial)
	want   []Rule
}

func wantRules(t *testing.T, honest func() *trial, tests doctorings) {
	for name, test := range tests {
		tr, broken := honest(), map[Rule]bool{}
		test.doctor(tr)
		violations := Check(tr.History, tr.Kept).Violations
		for _, violation := range violations {
			broken[violation.Rule] = true
		}
		if slices.Sort(test.want); !slices.Equal(slices.Sorted(maps.Keys(broken)), test.want) {
			t.Errorf("%s: found %q, want %q", name, violations, test.want)
		}
	}
}

func TestTheCheckerNamesEachBreachAndNothingElse(t *testing.T) {
	t.Parallel()
	const public, contest, rush = 0, 1, 2
	wantRules(t, honest, doctorings{
		"an honest run":       {func(*trial) {}, nil},
		"a 500":               {func(tr *trial) { tr.Failures = []string{"500"} }, []Rule{Failed}},
		"a user is missing":   {func(tr *trial) { tr.Users = nil }, []Rule{Lost}},
		"a post is missing":   {func(tr *trial) { tr.unwatched().Posts = tr.Posts[:2] }, []Rule{Lost}},
		"a post is doubled":   {func(tr *trial) { tr.unwatched().Posts = append(tr.Posts, Row{4, "ann", "two"}) }, []Rule{Unasked}},
		"a post is another's": {func(tr *trial) { tr.unwatched().Posts[2].Person = "bob" }, []Rule{Lost, Unasked}},
		"an id is given twice": {func(tr *trial) {
			tr.add(Write{Kind: Post, Key: "four", Person: "ann", Subject: "four", Receipt: Receipt{ID: 3}})
		}, []Rule{IDReused, Lost}},
		"a repeat gets another id": {func(tr *trial) { tr.Writes[len(tr.Writes)-1].Receipt.ID = 4 }, []Rule{Forgotten}},
		"a known hold is denied": {func(tr *trial) {
			tr.add(Write{Kind: Deposit, Key: "denied", Hold: 1, Refusal: "unknown_hold"})
		}, []Rule{Misrefused}},

		"a refused vote counts":   {func(tr *trial) { tr.storeBallot("guest:v", "2") }, []Rule{Overspent, Unasked}},
		"a tally is off":          {func(tr *trial) { tr.Tallies["2"]++ }, []Rule{Miscounted}},
		"an export lacks a vote":  {func(tr *trial) { tr.ExportedBallots = tr.Ballots[:2] }, []Rule{BadExport}},
		"a first vote is refused": {func(tr *trial) { tr.write("vote 4").Person = "another" }, []Rule{Misrefused}},
		"a fourth vote is acknowledged": {func(tr *trial) {
			w := tr.write("vote 4")
			w.Refusal, w.Receipt.ID = "", 4
		}, []Rule{Lost, Overspent}},
		"a third vote goes to one candidate": {func(tr *trial) {
			tr.write("vote 3").Subject, tr.Ballots[2].Subject, tr.Tallies = "1", "1", map[string]int{"1": 3}
			tr.unwatched().ExportedBallots = tr.Ballots
		}, []Rule{Overspent}},

		"a third voter at an address waits": {func(tr *trial) {
			tr.crowdAnAddress("provisional")
		}, nil},
		"a third voter at an address is counted": {func(tr *trial) {
			tr.crowdAnAddress("counted")
		}, []Rule{PastLimit, Miscounted}},
		"a third voter at an allowed address waits": {func(tr *trial) {
			tr.crowdAnAddress("provisional").Rules = map[string]string{"": "allow"}
		}, []Rule{PastLimit, Miscounted}},
		"a blocked address is counted": {func(tr *trial) { tr.unwatched().Rules = map[string]string{"": "block"} }, []Rule{PastLimit, Miscounted}},
		"the venue is refused a plate": {func(tr *trial) {
			tr.add(Write{Kind: Claim, Key: "hall", Person: "c", Subject: "Q", Refusal: "address_limit"})
		}, []Rule{Misrefused}},
		"a third person at an address holds a plate": {func(tr *trial) {
			tr.Start.Plates = 3
			tr.Plates, tr.Counts, tr.write("b claims").Address = []string{"P", "Q", "R"}, Counts{Held: 2, Sold: 1}, "home"
			for i, plate := range []string{"Q", "R"} {
				tr.add(Write{Kind: Claim, Key: plate, Person: plate, Subject: plate, Address: "home", Receipt: Receipt{ID: int64(3 + i), Expires: at(100)}})
				tr.Holds = append(tr.Holds, Hold{Row{int64(3 + i), "guest:" + plate, plate}, "held", ""})
			}
			tr.unwatched().ExportedHolds = tr.Holds
		}, []Rule{PastLimit}},

		"an unanswered attempt lands after its retry was refused": {func(tr *trial) {
			tr.add(Write{Kind: Claim, Key: "late", Person: "a", Subject: "Q", Address: "home", Refusal: "address_limit", Retried: true})
			tr.storeHold("a", "Q")
			tr.Counts = Counts{Held: 1, Sold: 1}
		}, nil},
		"a plate is given before its release": {func(tr *trial) {
			tr.write("b claims").Answered = tr.write("a claims").Answered
		}, []Rule{TwoHolders}},
		"a sold plate is held again": {func(tr *trial) {
			tr.storeHold("a", "P")
			tr.Counts = Counts{Free: 1, Held: 1}
		}, []Rule{TwoHolders, Unasked}},
		"a buyer holds another plate": {func(tr *trial) {
			tr.add(Write{Kind: Claim, Key: "again", Person: "b", Subject: "Q", Receipt: Receipt{ID: 3, Expires: at(100)}})
			tr.storeHold("b", "Q")
			tr.Counts = Counts{Held: 1, Sold: 1}
		}, []Rule{TwoPlates}},
		"a release is forgotten": {func(tr *trial) { tr.Holds[0].State, tr.ExportedHolds = "expired", tr.Holds }, []Rule{Lost}},
		"a release is invented": {func(tr *trial) {
			tr.write("a claims").Receipt.Expires = tr.write("a releases").Sent
			tr.Writes = slices.DeleteFunc(tr.Writes, func(w Write) bool { return w.Kind == Release })
		}, []Rule{Unasked}},
		"a sale is invented": {func(tr *trial) {
			tr.write("b pays").Receipt.Outcome, tr.Deposits["cheque"] = "refund_due", Payment{2, "refund_due"}
		}, []Rule{Unasked}},
		"a deposit is forgotten": {func(tr *trial) { clear(tr.Deposits) }, []Rule{Lost}},
		"a deposit is invented":  {func(tr *trial) { tr.Deposits["other"] = Payment{1, "refund_due"} }, []Rule{Unasked}},
		"a plate is uncounted":   {func(tr *trial) { tr.Counts.Free-- }, []Rule{Miscounted}},
		"an export lacks a sale": {func(tr *trial) { tr.ExportedHolds[1].State = "held" }, []Rule{BadExport}},

		"an event is skipped": {func(tr *trial) {
			tr.editFrames(public, func(f []Frame) []Frame { return slices.Delete(f, 2, 3) })
		}, []Rule{BadFrame}},
		"no snapshot comes first": {func(tr *trial) {
			tr.editFrames(public, func(f []Frame) []Frame { return f[1:] })
		}, []Rule{BadFrame}},
		"a sale is taken back": {func(tr *trial) {
			tr.editFrames(rush, func(f []Frame) []Frame { return append(f, f[0], f[1]) })
		}, []Rule{BadFrame}},
		"an event comes twice": {func(tr *trial) {
			tr.editFrames(public, func(f []Frame) []Frame { return slices.Insert(f, 2, f[1]) })
		}, []Rule{BadFrame}},
		"a snapshot goes back": {func(tr *trial) {
			tr.editFrames(public, func(f []Frame) []Frame { return append(f, Frame{Snapshot: true, Posts: tr.Posts[:2]}) })
		}, []Rule{BadFrame}},
		"a snapshot skips ahead": {func(tr *trial) {
			tr.editFrames(public, func(f []Frame) []Frame { return append(f[:1], Frame{Snapshot: true, Posts: tr.Posts[1:]}) })
		}, nil},
		"an uncommitted post is shown":   {func(tr *trial) { tr.Viewers[public].Frames[3].Posts[0].Subject = "lost" }, []Rule{BadFrame}},
		"an uncommitted ballot is shown": {func(tr *trial) { tr.Viewers[contest].Frames[0].Tallies = map[string]int{"2": 1} }, []Rule{BadFrame}},
		"an uncommitted sale is shown":   {func(tr *trial) { tr.Viewers[rush].Frames[1].Plates = map[int]byte{2: 's'} }, []Rule{BadFrame}},
		"a board's counts are off":       {func(tr *trial) { tr.Viewers[rush].Frames[0].Counts.Held++ }, []Rule{BadFrame}},
		"the last post never comes":      {func(tr *trial) { tr.editFrames(public, func(f []Frame) []Frame { return f[:3] }) }, []Rule{Behind}},
		"the last tally never comes":     {func(tr *trial) { tr.editFrames(contest, func(f []Frame) []Frame { return f[:1] }) }, []Rule{Behind}},
		"the last sale never comes":      {func(tr *trial) { tr.editFrames(rush, func(f []Frame) []Frame { return f[:1] }) }, []Rule{Behind}},
	})
}
