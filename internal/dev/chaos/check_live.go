package chaos

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// checkViewer replays a subscriber's frames, and stops at the first that SQL contradicts.
func (c *checker) checkViewer(viewer Viewer) {
	var advance func(Frame) bool
	var current func() bool
	switch viewer.Topic {
	case "public":
		advance, current = c.followFeed()
	case "contest":
		advance, current = c.followTallies()
	case "room":
		advance, current = c.followRoom()
	default:
		advance, current = c.followPlates()
	}
	for i, frame := range viewer.Frames {
		if i == 0 && !frame.Snapshot || !advance(frame) {
			c.report(BadFrame, "%s, frame %d: %.300s, after %.900s", viewer.Name, i, fmt.Sprintf("%+v", frame), fmt.Sprintf("%+v", viewer.Frames[max(i-3, 0):i]))
			return
		}
	}
	if len(viewer.Frames) == 0 || !current() {
		c.report(Behind, "%s, after %d frames", viewer.Name, len(viewer.Frames))
	}
}

// followPosts wants each event to be the very next stored post. A snapshot may only skip ahead.
func (c *checker) followPosts() (advance func(Frame) bool, current func() bool) {
	seen := 0
	return func(frame Frame) bool {
		start := seen
		if frame.Snapshot {
			start = 0
			if len(frame.Posts) > 0 {
				start, _ = slices.BinarySearchFunc(c.Posts, frame.Posts[0], func(a, b Row) int { return cmp.Compare(a.ID, b.ID) })
			}
		}
		end := start + len(frame.Posts)
		ok := seen <= end && end <= len(c.Posts) && slices.Equal(frame.Posts, c.Posts[start:end])
		seen = end
		return ok
	}, func() bool { return seen == len(c.Posts) }
}

// A recount is the scoreboard after some first ballots and some first edits.
type recount struct {
	Edition
	ballots []Row
	edits   []Write
	// passed has the candidate of each ballot so far.
	passed  map[int64]string
	void    map[int64]bool
	total   int
	tallies map[string]int
}

func (r *recount) add(candidate string, votes int) {
	r.total += votes
	if r.tallies[candidate] += votes; r.tallies[candidate] == 0 {
		delete(r.tallies, candidate)
	}
}

func (r *recount) editUpTo(version int) {
	for ; r.Version < version && len(r.edits) > 0; r.edits = r.edits[1:] {
		edit := r.edits[0]
		if r.Edition = r.after(edit); edit.Ballot != 0 {
			r.void[edit.Ballot] = edit.Kind == Void
			if candidate, passed := r.passed[edit.Ballot]; passed {
				r.add(candidate, map[Kind]int{Void: -1, UndoVoid: 1}[edit.Kind])
			}
		}
	}
}

func (r *recount) countUpTo(total int) {
	for ; r.total < total && len(r.ballots) > 0; r.ballots = r.ballots[1:] {
		ballot := r.ballots[0]
		if r.passed[ballot.ID] = ballot.Subject; !r.void[ballot.ID] {
			r.add(ballot.Subject, 1)
		}
	}
}

// followTallies wants the board, whenever it shows a total, to be the count of some first ballots,
// under exactly the edits that its version has had. Neither may go back.
func (c *checker) followTallies() (advance func(Frame) bool, current func() bool) {
	want := &recount{
		Edition: c.start.Edition, ballots: c.countedBallots(), edits: c.contestEdits(),
		passed: map[int64]string{}, void: map[int64]bool{}, tallies: map[string]int{},
	}
	got, waiting, mostWaiting := map[string]int{}, 0, c.provisionalBallots()
	advance = func(frame Frame) bool {
		if frame.Snapshot || frame.Provisional > 0 {
			if frame.Provisional < waiting || frame.Provisional > mostWaiting {
				return false
			}
			if waiting = frame.Provisional; !frame.Snapshot {
				return true
			}
			if want.editUpTo(frame.Edition.Version); want.Edition != frame.Edition {
				return false
			}
			clear(got)
		}
		want.countUpTo(frame.Total)
		maps.Copy(got, frame.Tallies)
		maps.DeleteFunc(got, func(_ string, votes int) bool { return votes == 0 })
		return frame.Total == want.total && maps.Equal(got, want.tallies)
	}
	return advance, func() bool {
		missing := slices.ContainsFunc(want.ballots, func(ballot Row) bool { return !want.void[ballot.ID] })
		return !missing && len(want.edits) == 0 && waiting == mostWaiting
	}
}

// followPlates wants the counts to match the board, no sale to be shown that did not last, and no plate to go.
func (c *checker) followPlates() (advance func(Frame) bool, current func() bool) {
	want, got := c.board(), make([]byte, c.start.Plates)
	show := func(id int, letter byte) bool {
		if id < 1 || id > min(len(got), len(want)) || letter == 's' && want[id-1] != 's' || got[id-1] == 's' && letter != 's' {
			return false
		}
		got[id-1] = letter
		return true
	}
	return func(frame Frame) bool {
		ok := !frame.Snapshot || len(frame.Board) >= len(got)
		got = append(got, make([]byte, max(len(frame.Board)-len(got), 0))...)
		for i, letter := range []byte(frame.Board) {
			ok = ok && show(i+1, letter)
		}
		for id, letter := range frame.Plates {
			ok = ok && show(id, letter)
		}
		return ok && count(got) == frame.Counts
	}, func() bool { return bytes.Equal(got, want) }
}
