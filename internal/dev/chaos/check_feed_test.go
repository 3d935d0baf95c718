package chaos

import "testing"

// withConversation makes the last post answer the first, which two people like until one takes it back.
func (tr *trial) withConversation() *trial {
	tr.Conversation = Conversation{
		Parents: map[int64]int64{3: 1}, Likes: map[int64]int{1: 1}, LikeTotals: map[int64]int{1: 1}, ReplyTotals: map[int64]int{1: 1},
	}
	for i, w := range tr.Writes {
		if w.Kind == Post && w.Receipt.ID == 3 {
			tr.Writes[i].Post = 1
		}
	}
	tr.add(Write{Kind: FeedLike, Key: "x likes", Person: "x", Post: 1})
	tr.add(Write{Kind: FeedLike, Key: "y likes", Person: "y", Post: 1})
	tr.add(Write{Kind: FeedUnlike, Key: "y unlikes", Person: "y", Post: 1})
	tr.Viewers = []Viewer{{Topic: "public", Frames: []Frame{
		{Snapshot: true, Posts: tr.Posts[:2], Replies: map[int64]int{1: 0}}, {Posts: tr.Posts[2:]},
		{Replies: map[int64]int{1: 1}}, {Likes: map[int64]int{1: 2}}, {Likes: map[int64]int{1: 1}},
	}}}
	return tr
}

func TestTheCheckerNamesEachBreachInAConversation(t *testing.T) {
	t.Parallel()
	wantRules(t, func() *trial { return honest().withConversation() }, doctorings{
		"an honest run":            {func(*trial) {}, nil},
		"a like is lost":           {func(tr *trial) { tr.unwatched().Conversation.Likes, tr.Conversation.LikeTotals = nil, nil }, []Rule{Lost}},
		"a like that nobody asked": {func(tr *trial) { tr.unwatched().Conversation.Likes[2], tr.Conversation.LikeTotals[2] = 1, 1 }, []Rule{Unasked}},
		"a reply loses its parent": {func(tr *trial) { tr.unwatched().Conversation.Parents, tr.Conversation.ReplyTotals = nil, nil }, []Rule{Lost}},
		"a reply counts twice":     {func(tr *trial) { tr.unwatched().Conversation.ReplyTotals[1]++ }, []Rule{Miscounted}},
		"a viewer sees too many":   {func(tr *trial) { tr.Viewers[0].Frames[3].Likes[1] = 3 }, []Rule{BadFrame}},
		"a total of likes is old":  {func(tr *trial) { tr.Viewers[0].Frames = tr.Viewers[0].Frames[:4] }, []Rule{Behind}},
		"one of replies is old":    {func(tr *trial) { tr.Viewers[0].Frames[2] = Frame{} }, []Rule{Behind}},
	})
}
