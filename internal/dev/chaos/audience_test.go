//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/client"
)

// An audience follows every topic over both transports, and resumes by cursor on any node.
type audience struct {
	*crowd
	resumed atomic.Int64

	watching sync.Mutex
	viewers  []Viewer
}

// A seat is one subscriber. A restless one also leaves by itself, every few seconds.
type seat struct {
	index     int
	topic     string
	transport client.Transport
	restless  bool
	cursor    string
}

func seatAudience(c *crowd) *audience {
	a := &audience{crowd: c}
	var seats []*seat
	for _, topic := range []string{"public", "contest:1", "rush:1", "room:1"} {
		for _, transport := range client.Transports {
			for _, restless := range []bool{false, true} {
				kind, _, _ := strings.Cut(topic, ":")
				seats = append(seats, &seat{index: len(seats), topic: topic, transport: transport, restless: restless})
				a.viewers = append(a.viewers, Viewer{Topic: kind, Name: fmt.Sprintf("%s over %s (restless: %t)", topic, transport, restless)})
			}
		}
	}
	var following sync.WaitGroup
	c.t.Cleanup(following.Wait)
	for _, s := range seats {
		random := rand.New(rand.NewPCG(c.plan.seed, uint64(s.index)))
		following.Go(func() {
			for c.ctx.Err() == nil {
				err := a.follow(s, random)
				if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Status != http.StatusServiceUnavailable && refusal.Code != "unavailable" {
					c.fail("watching %s: %v", s.topic, err)
				}
				time.Sleep(time.Duration(10+random.IntN(300)) * time.Millisecond)
			}
		})
	}
	return a
}

// follow reads one connection to its end.
func (a *audience) follow(s *seat, random *rand.Rand) error {
	ctx, leave := context.WithCancel(a.ctx)
	defer leave()
	if s.restless {
		defer time.AfterFunc(time.Duration(1000+random.IntN(4000))*time.Millisecond, leave).Stop()
	}
	stream, err := a.client(a.nodes[random.IntN(len(a.nodes))]).Watch(ctx, s.transport, s.topic, s.cursor)
	if err != nil {
		return err
	}
	defer stream.Close()
	for first := true; ; first = false {
		frame, err := stream.Next()
		if err != nil {
			return err
		}
		if frame.Error != nil {
			return frame.Error
		}
		if first && frame.Snapshot == nil {
			a.resumed.Add(1)
		}
		if frame.Snapshot != nil {
			a.record(s, frame.Snapshot, true)
		}
		for _, event := range frame.Events {
			a.record(s, event, false)
		}
		s.cursor = frame.Cursor
	}
}

type shownPost struct {
	ID                int64
	Username, Content string
	Likes, Replies    int
}

// record reads the snapshot or event of any of the topics.
func (a *audience) record(s *seat, message json.RawMessage, snapshot bool) {
	read := frameOf
	if strings.HasPrefix(s.topic, "room:") {
		read = roomFrame
	}
	frame, err := read(message, snapshot)
	if err != nil {
		a.fail("%s showed %s (%v)", s.topic, message, err)
		return
	}
	a.watching.Lock()
	defer a.watching.Unlock()
	a.viewers[s.index].Frames = append(a.viewers[s.index].Frames, frame)
}

// frameOf is for the feed, the contest and the rush.
func frameOf(message json.RawMessage, snapshot bool) (Frame, error) {
	var shown struct {
		Type             string
		Post             *shownPost
		Posts            []shownPost
		Likes, Replies   map[int64]int
		Total            int
		Provisional      int
		Tallies          map[string]int
		Contest          Edition
		Counts           Counts
		Plates           string
		Free, Held, Sold []int
	}
	if err := json.Unmarshal(message, &shown); err != nil || shown.Type == "state.changed" {
		return Frame{}, errors.Join(err, errors.New("nobody caused it"))
	}
	frame := Frame{Snapshot: snapshot, Total: shown.Total, Tallies: shown.Tallies, Counts: shown.Counts, Plates: map[int]byte{}}
	frame.Provisional, frame.Edition, frame.Board = shown.Provisional, shown.Contest, shown.Plates
	if snapshot { // a long run keeps thousands, and most candidates have no vote
		frame.Tallies = map[string]int{}
		for candidate, votes := range shown.Tallies {
			if votes != 0 {
				frame.Tallies[candidate] = votes
			}
		}
	}
	if shown.Post != nil {
		shown.Posts = []shownPost{*shown.Post}
	}
	if frame.Likes, frame.Replies = shown.Likes, shown.Replies; len(shown.Posts) > 0 {
		frame.Likes, frame.Replies = map[int64]int{}, map[int64]int{}
	}
	for _, post := range slices.Backward(shown.Posts) {
		frame.Posts = append(frame.Posts, Row{post.ID, post.Username, post.Content})
		frame.Likes[post.ID], frame.Replies[post.ID] = post.Likes, post.Replies
	}
	for letter, ids := range map[byte][]int{'f': shown.Free, 'h': shown.Held, 's': shown.Sold} {
		for _, id := range ids {
			frame.Plates[id] = letter
		}
	}
	return frame, nil
}

// recorded is the history so far.
func (a *audience) recorded() History {
	a.mu.Lock()
	history := a.history
	a.mu.Unlock()
	a.watching.Lock()
	defer a.watching.Unlock()
	history.Viewers = slices.Clone(a.viewers)
	return history
}
