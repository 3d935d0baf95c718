package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/client"
)

const (
	// A person who has lost this often goes home.
	maxTries = 100
	// A loser looks at the board for a moment before pressing again.
	reactionTime = 500 * time.Millisecond
)

// An Opening is the whole rush: people watch the board and their own hold, learn of the opening by
// push, and go for plates that their board shows as free until they have one or none is left.
type Opening struct {
	People, Plates, Connections int
}

// OpeningResult is how an Opening went.
type OpeningResult struct {
	SoldOutSeconds float64 `json:"sold_out_seconds"`
	Claims         int64   `json:"claims"`
	// Latency is from a press to its answer, and includes the wait for one of the connections.
	Latency        Latency `json:"latency"`
	BytesPerViewer int64   `json:"bytes_per_viewer"`
	Holders        int64   `json:"holders"`
	RightBoards    int     `json:"right_boards"`
}

type opening struct {
	Opening
	rush    Rush
	viewers []viewer
	// parsed shares the work of reading a frame that thousands of viewers get alike.
	parsed                    sync.Map
	seed                      maphash.Seed
	wires                     chan *wire
	winners                   []atomic.Int32
	latencies                 histogram
	received, claims, holders atomic.Int64
	lastWin                   atomic.Pointer[time.Time]
}

// Run rehearses an opening, and checks that no plate was won twice, and that each viewer's page ends
// with the right board and their own plate.
func (o Opening) Run(ctx context.Context, s Site) (OpeningResult, error) {
	people, err := s.Guests(ctx, o.People)
	if err != nil {
		return OpeningResult{}, err
	}
	run := &opening{
		Opening: o, viewers: make([]viewer, o.People), seed: maphash.MakeSeed(),
		winners: make([]atomic.Int32, o.Plates+1), wires: make(chan *wire, o.Connections),
	}
	if run.rush, err = s.OpenRush(ctx, o.Plates); err != nil {
		return OpeningResult{}, err
	}
	defer run.rush.Close(ctx)
	transition := func(action string) error {
		return s.Admin.Call(ctx, http.MethodPost, fmt.Sprintf("/rushes/%d/%s", run.rush.ID, action), nil, nil)
	}
	if err := transition("pause"); err != nil {
		return OpeningResult{}, err
	}
	topic := fmt.Sprint("rush:", run.rush.ID)
	crowd, err := gather(ctx, s.Progress, o.People, 64, func(i int) (client.Subscriber, error) {
		run.viewers[i].opened = make(chan struct{})
		return s.live(people[i]).Subscribe(ctx, client.WebSocket, "", topic, topic+"/me")
	}, func(i int, frame []byte) { run.see(&run.viewers[i], topic, frame) })
	if err != nil {
		return OpeningResult{}, err
	}
	defer crowd.leave()
	wires := newWires(s.Admin.URL, o.Connections, true)
	defer wires.close()
	for _, w := range wires {
		run.wires <- w
	}

	start := time.Now()
	if err := transition("open"); err != nil {
		return OpeningResult{}, err
	}
	err = s.Progress.each(ctx, "claiming", o.People, o.People, func(_, i int) error { return run.compete(ctx, &run.viewers[i], people[i]) })
	if err != nil {
		return OpeningResult{}, err
	}
	return run.judge(ctx, start)
}

func (o *opening) see(v *viewer, topic string, frame []byte) {
	o.received.Add(int64(len(frame)))
	if string(field(frame, "topic")) != topic {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.told = cmp.Or(string(field(frame, "plate")), v.told)
		return
	}
	key := maphash.Bytes(o.seed, frame)
	cached, ok := o.parsed.Load(key)
	if !ok {
		var parsed boardFrame
		_ = json.Unmarshal(frame, &parsed) // a frame that cannot be read leaves the board wrong
		cached, _ = o.parsed.LoadOrStore(key, parsed)
	}
	v.show(cached.(boardFrame))
}

func (o *opening) compete(ctx context.Context, v *viewer, token string) error {
	select {
	case <-v.opened:
	case <-time.After(requestPatience):
		return fmt.Errorf("a viewer was not told of the opening within %s", requestPatience)
	case <-ctx.Done():
		return ctx.Err()
	}
	for range maxTries {
		id := v.pick()
		if id == 0 || ctx.Err() != nil {
			break
		}
		if won, err := o.press(id, token); err != nil {
			return err
		} else if won {
			v.won = plate(id)
			break
		}
		time.Sleep(reactionTime)
	}
	return nil
}

func (o *opening) press(id int, token string) (won bool, err error) {
	pressed, w := time.Now(), <-o.wires
	defer func() { o.wires <- w }()
	answer, err := w.send(o.rush.Claim(token, id))
	o.latencies.add(time.Since(pressed))
	o.claims.Add(1)
	switch {
	case err != nil:
		return false, err
	case answer.Status == http.StatusCreated:
		o.winners[id].Add(1)
		o.holders.Add(1)
		o.lastWin.Store(new(time.Now()))
		return true, nil
	case string(field(answer.Body, "code")) == "plate_taken":
		return false, nil
	default:
		return false, describe(answer)
	}
}

func (o *opening) judge(ctx context.Context, start time.Time) (OpeningResult, error) {
	want := bytes.Repeat([]byte("f"), o.Plates)
	for id := 1; id <= o.Plates; id++ {
		if winners := o.winners[id].Load(); winners > 1 {
			return OpeningResult{}, fmt.Errorf("%d people were told that they hold %s", winners, plate(id))
		} else if winners == 1 {
			want[id-1] = 'h'
		}
	}
	result := OpeningResult{Claims: o.claims.Load(), Latency: o.latencies.latency(), Holders: o.holders.Load()}
	await(ctx, deliveryPatience, func() bool {
		result.RightBoards = 0
		for i := range o.viewers {
			if o.viewers[i].shows(want) {
				result.RightBoards++
			}
		}
		return result.RightBoards == o.People
	})
	result.BytesPerViewer = o.received.Load() / int64(o.People)
	if result.Holders != int64(min(o.Plates, o.People)) || result.RightBoards != o.People {
		return result, fmt.Errorf("there are %d holders, and %d of %d boards are right", result.Holders, result.RightBoards, o.People)
	}
	result.SoldOutSeconds = o.lastWin.Load().Sub(start).Seconds()
	return result, o.rush.checkHeld(ctx, int(result.Holders))
}
