package chaos

import (
	"maps"
	"slices"
)

// A Room is what the site holds of its room at the end.
type Room struct {
	// Posts and Exported are in order of id. An export names no author.
	Posts, Exported []Row
	States          map[int64]string
	// Likes counts each post's rows of likes, and Totals is what the posts say. Both leave out zeros.
	Likes, Totals map[int64]int
}

var decidedStates = map[Kind]string{Approve: "shown", Reject: "rejected"}

func (c *checker) checkRoom(writes []Write) {
	c.matchRows(Ask, c.Room.Posts)
	decided := map[int64]string{}
	for kind, state := range decidedStates {
		for _, w := range c.acknowledged[kind] {
			if decided[w.Post] = state; c.Room.States[w.Post] != state {
				c.report(Lost, "%+v, but the post is %s", w, c.Room.States[w.Post])
			}
		}
	}
	for id, state := range c.Room.States {
		if state != "waiting" && decided[id] == "" {
			c.report(Unasked, "post %d of the room is %s", id, state)
		}
	}
	for _, w := range writes {
		if w.Refusal == "already_decided" && (decided[w.Post] == "" || decided[w.Post] == decidedStates[w.Kind]) {
			c.report(Misrefused, "%+v, though nobody decided otherwise", w)
		}
	}
	c.checkLikes(c.fans(Like, Unlike), c.Room.Likes, c.Room.Totals)
	sameText := func(a, b Row) bool { return a.ID == b.ID && a.Subject == b.Subject }
	if !slices.EqualFunc(c.Room.Exported, c.Room.Posts, sameText) {
		c.report(BadExport, "%d posts of the room exported, %d stored", len(c.Room.Exported), len(c.Room.Posts))
	}
}

// fans gives, for each post, everyone who has liked it and whether they still do. One person's writes never overlap.
func (c *checker) fans(like, unlike Kind) map[int64]map[string]bool {
	fans := map[int64]map[string]bool{}
	for _, w := range c.inOrder(like, unlike) {
		if fans[w.Post] == nil {
			fans[w.Post] = map[string]bool{}
		}
		fans[w.Post][w.Person] = w.Kind == like
	}
	return fans
}

func (c *checker) checkLikes(fans map[int64]map[string]bool, likes, totals map[int64]int) {
	posts := slices.Concat(slices.Collect(maps.Keys(fans)), slices.Collect(maps.Keys(likes)))
	slices.Sort(posts)
	for _, post := range slices.Compact(posts) {
		maps.DeleteFunc(fans[post], func(_ string, stillLikes bool) bool { return !stillLikes })
		if told, stored := len(fans[post]), likes[post]; stored != told {
			c.report(lostOrUnasked(stored, told), "%d people like post %d, which has %d likes", told, post, stored)
		}
	}
	if !maps.Equal(likes, totals) {
		c.report(Miscounted, "the posts' totals are %v, and the likes give %v", totals, likes)
	}
}

// followRoom wants only approved posts, each event to be the very next, and no more likes than people have given.
// Every total that the viewer has must end as SQL's.
func (c *checker) followRoom() (advance func(Frame) bool, current func() bool) {
	approved, fans := map[int64]string{}, c.fans(Like, Unlike)
	for _, post := range c.Room.Posts {
		if c.Room.States[post.ID] == "shown" {
			approved[post.ID] = post.Subject
		}
	}
	shown, likes := 0, map[int64]int{}
	advance = func(frame Frame) bool {
		ok := true
		if frame.Snapshot {
			ok, shown, likes = frame.Total >= shown, frame.Total, map[int64]int{}
		} else if len(frame.Posts) > 0 {
			ok, shown = frame.Total == shown+1, frame.Total
		}
		for _, post := range frame.Posts {
			ok = ok && approved[post.ID] == post.Subject
		}
		for post, total := range frame.Likes {
			ok, likes[post] = ok && approved[post] != "" && total <= len(fans[post]), total
		}
		return ok
	}
	return advance, func() bool { return shown == len(approved) && agree(likes, c.Room.Totals) }
}
