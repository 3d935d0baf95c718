package bench

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"sync"
)

// A viewer is one person's page.
type viewer struct {
	mu    sync.Mutex
	board []byte
	// won is the plate that the person's claim was answered with, and told the one on their own topic.
	won, told string
	opened    chan struct{}
	open      sync.Once
}

type boardFrame struct {
	Snapshot *struct{ State, Plates string }
	Events   []struct {
		State            string
		Free, Held, Sold []int
	}
}

func (v *viewer) show(frame boardFrame) {
	v.mu.Lock()
	defer v.mu.Unlock()
	state := ""
	if frame.Snapshot != nil {
		state, v.board = frame.Snapshot.State, []byte(frame.Snapshot.Plates)
	}
	for _, event := range frame.Events {
		state = cmp.Or(event.State, state)
		for i, ids := range [][]int{event.Free, event.Held, event.Sold} {
			for _, id := range ids {
				v.board[id-1] = "fhs"[i]
			}
		}
	}
	if state == "open" {
		v.open.Do(func() { close(v.opened) })
	}
}

// pick returns the id of a plate that the board shows as free, or 0.
func (v *viewer) pick() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	from := rand.IntN(len(v.board))
	if at := bytes.IndexByte(v.board[from:], 'f'); at >= 0 {
		return from + at + 1
	}
	return bytes.IndexByte(v.board, 'f') + 1
}

func (v *viewer) shows(board []byte) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return bytes.Equal(v.board, board) && v.told == v.won
}
