package realtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// replayBudget bounds how long one read goes on starting replays. The others wait for the
	// next read, so that a crowd with many different cursors holds nobody up for long.
	replayBudget = 250 * time.Millisecond
	// replayAttempts is how often the Log is asked for missed events before a snapshot stands in.
	replayAttempts = 3
	// A summary is replayed over this many entries, or over one for so many bytes of its snapshot.
	shortReplay, snapshotBytesPerEntry = 100, 100
)

// An openView is what the hub keeps of a View.
type openView struct {
	name, tag      string
	at             Position
	routes         []string // sorted
	render, replay Renderer
	summary        bool
}

// A snapshotView is a view with its snapshot, which only those who arrive need.
type snapshotView struct {
	view     *openView
	snapshot *frame
}

// A read makes the first frames for a group of arrivals, away from the partition's goroutine.
type read struct {
	partition *partition
	name      string
	topic     Topic
	began     Position
	history   int

	// opened starts as the queue's last, if that may still be current.
	opened *snapshotView
	// replays has a key for each cursor that the arrivals brought, and nil until it is answered.
	replays map[Position]*frame
	took    time.Duration
}

func newRead(p *partition, arrivals *subscriberGroup, last *snapshotView) *read {
	r := &read{
		partition: p,
		name:      arrivals.groupKey.name,
		topic:     arrivals.members[0].topic,
		began:     p.position,
		history:   p.history,
		replays:   map[Position]*frame{},
	}
	if last != nil && last.view.at.Seq >= p.position.Seq {
		r.opened = last
	}
	for _, s := range arrivals.members {
		if s.resume != nil {
			r.replays[*s.resume] = nil
		}
	}
	return r
}

func (r *read) run() error {
	start := time.Now()
	if err := r.partition.hub.call(r.partition.ctx, r.open); err != nil {
		return err
	}
	r.took = time.Since(start)
	start = time.Now()
	for from := range r.replays {
		replay, err := r.replay(from)
		if err != nil {
			replay = r.opened.snapshot
		}
		r.replays[from] = replay
		if time.Since(start) > replayBudget {
			break
		}
	}
	return nil
}

func (r *read) open(ctx context.Context) error {
	if r.opened != nil {
		if head, err := r.partition.head(ctx); err != nil || head == r.opened.view.at {
			return err
		}
	}
	hub := r.partition.hub
	hub.counts.snapshotsRead.Add(1)
	opened, err := r.topic.Open(ctx)
	if err != nil {
		return err
	}
	view := &openView{
		name:    r.name,
		tag:     tagOf(r.name, r.topic.Key),
		at:      opened.At,
		routes:  slices.Sorted(slices.Values(opened.Routes)),
		render:  opened.Render,
		replay:  opened.Replay,
		summary: opened.Summary,
	}
	if view.replay == nil {
		view.replay = view.render
	}
	snapshot, err := view.snapshotFrame(opened.Snapshot)
	if err != nil {
		hub.options.Logger.ErrorContext(ctx, "cannot encode a snapshot", "topic", r.name, "error", err)
		return errInternal
	}
	r.opened = &snapshotView{view: view, snapshot: snapshot}
	return nil
}

// replay encodes the events between a cursor and the view.
func (r *read) replay(from Position) (*frame, error) {
	view := r.opened.view
	if from == view.at {
		return view.eventsFrame(view.at, nil)
	}
	longest := int64(max(shortReplay, len(r.opened.snapshot.webSocket)/snapshotBytesPerEntry))
	if from.Seq >= view.at.Seq || view.summary && view.at.Seq-from.Seq > longest {
		return nil, ErrCannotReplay
	}
	missed, err := r.partition.missed(from, view.at)
	if err != nil {
		return nil, err
	}
	var rendered []any
	if events := view.selectFrom(missed); len(events) > 0 {
		if rendered, err = r.partition.hub.apply(view.replay, events); err != nil {
			return nil, err
		}
	}
	return view.eventsFrame(view.at, rendered)
}

// missed returns the events after from, up to and including to. They come from the Log and never
// from memory, because the Log forgets what has been deleted.
func (p *partition) missed(from, to Position) ([]Event, error) {
	for range replayAttempts {
		batch, err := p.sharedSince(from)
		switch {
		case errors.Is(err, ErrCannotReplay) || batch.Reset:
			return nil, ErrCannotReplay
		case err != nil:
			p.hub.warn(p.ctx, "replay the log of "+p.name, err)
			sleep(p.ctx, retryAfter)
		case batch.To.Seq > to.Seq || batch.To == to: // A shared call may have begun too early.
			if end := slices.IndexFunc(batch.Events, func(e Event) bool { return e.Seq > to.Seq }); end >= 0 {
				return batch.Events[:end], nil
			}
			return batch.Events, nil
		}
	}
	return nil, ErrCannotReplay
}

// sharedSince is Log.Since, called once for all who ask at the same time.
func (p *partition) sharedSince(from Position) (Batch, error) {
	shared, err, _ := p.replays.Do(fmt.Sprint(from.Seq, " ", from.ID), func() (any, error) {
		ctx, cancel := context.WithTimeout(p.ctx, callTimeout)
		defer cancel()
		return p.hub.log.Since(ctx, p.name, from)
	})
	batch, _ := shared.(Batch)
	return batch, err
}

// selectFrom returns the events that are on the view's routes.
func (v *openView) selectFrom(events []Event) []Event {
	var selected []Event
	for _, event := range events {
		if _, follows := slices.BinarySearch(v.routes, event.Route); follows {
			selected = append(selected, event)
		}
	}
	return selected
}
