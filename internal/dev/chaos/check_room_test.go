package chaos

import (
	"slices"
	"testing"
)

// withRoom adds a post that is approved and one that is rejected. Two people like the first, and one takes it back.
func (tr *trial) withRoom() *trial {
	posts := []Row{{1, "guest:q", "fine"}, {2, "guest:q", "rude"}}
	tr.Room = Room{
		Posts: posts, Exported: slices.Clone(posts), States: map[int64]string{1: "shown", 2: "rejected"},
		Likes: map[int64]int{1: 1}, Totals: map[int64]int{1: 1},
	}
	for _, post := range posts {
		tr.add(Write{Kind: Ask, Key: post.Subject, Person: "asker", Subject: post.Subject, Receipt: Receipt{ID: post.ID}})
	}
	tr.add(Write{Kind: Approve, Key: "approve", Post: 1})
	tr.add(Write{Kind: Reject, Key: "reject", Post: 2})
	tr.add(Write{Kind: Reject, Key: "too late", Post: 1, Refusal: "already_decided"})
	tr.add(Write{Kind: Like, Key: "x likes", Person: "x", Post: 1})
	tr.add(Write{Kind: Like, Key: "x likes again", Person: "x", Post: 1})
	tr.add(Write{Kind: Like, Key: "y likes", Person: "y", Post: 1})
	tr.add(Write{Kind: Unlike, Key: "y unlikes", Person: "y", Post: 1})
	tr.Viewers = []Viewer{{Topic: "room", Frames: []Frame{
		{Snapshot: true}, {Total: 1, Posts: []Row{{ID: 1, Subject: "fine"}}}, {Likes: map[int64]int{1: 2}}, {Likes: map[int64]int{1: 1}},
	}}}
	return tr
}

func TestTheCheckerNamesEachBreachInARoom(t *testing.T) {
	t.Parallel()
	setLikes := func(count int) func(*trial) {
		return func(tr *trial) { tr.unwatched().Room.Likes[1], tr.Room.Totals[1] = count, count }
	}
	wantRules(t, func() *trial { return honest().withRoom() }, doctorings{
		"an honest run":           {func(*trial) {}, nil},
		"a like is lost":          {setLikes(0), []Rule{Lost}},
		"a like counts twice":     {setLikes(2), []Rule{Unasked}},
		"a total is off":          {func(tr *trial) { tr.unwatched().Room.Totals[1]++ }, []Rule{Miscounted}},
		"a decision is undone":    {func(tr *trial) { tr.write("too late").Refusal = "" }, []Rule{Lost}},
		"a needless refusal":      {func(tr *trial) { tr.write("too late").Post = 2 }, []Rule{Misrefused}},
		"the export lacks a post": {func(tr *trial) { tr.Room.Exported = tr.Room.Exported[:1] }, []Rule{BadExport}},
		"a rejected post is seen": {func(tr *trial) { tr.Viewers[0].Frames[1].Posts[0] = Row{ID: 2, Subject: "rude"} }, []Rule{BadFrame}},
		"a post is seen twice":    {func(tr *trial) { tr.Viewers[0].Frames[2] = tr.Viewers[0].Frames[1] }, []Rule{BadFrame}},
		"a like that nobody gave": {func(tr *trial) { tr.Viewers[0].Frames[2].Likes[1] = 3 }, []Rule{BadFrame}},
		"a total is stale":        {func(tr *trial) { tr.Viewers[0].Frames = tr.Viewers[0].Frames[:3] }, []Rule{Behind}},
	})
}
