package rush

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	// A heartbeat that is this old is repeated at the next tick.
	heartbeatAge = 400 * time.Millisecond
	// minOutage is the shortest gap between heartbeats that stops the clocks.
	minOutage = 3 * time.Second
	// minLeft is what a hold has after an outage, for the payment system to try again.
	minLeft = time.Minute
	// An opening or closing time this near keeps the heartbeat going, so that an outage around it is reported.
	scheduleWithin    = time.Hour
	extensionsPerStep = 1000
)

// A clockStatus is Redis's view of a rush's clock. Its times are Redis's too, so nodes need not agree on theirs.
type clockStatus struct {
	AliveAt      int64 `json:"alive_at"`
	BeatingSince int64 `json:"beating_since"`
	Extending    bool  `json:"extending"`
	now          int64
}

// A heartbeat says that SQL took a write after At, and gives the last time at which it knew the rush alive.
type heartbeat struct {
	At      int64 `json:"at"`
	AliveAt int64 `json:"alive_at"`
}

// SetMinOutage sets the shortest gap between heartbeats that stops the clocks. Zero selects the default.
func (s *Service) SetMinOutage(gap time.Duration) { s.minOutage = cmp.Or(gap, minOutage) }

// keepBeating gives a heartbeat to each rush that has a clock running. One that hangs delays no other.
func (s *Service) keepBeating(ctx context.Context) {
	var beating sync.WaitGroup
	defer beating.Wait()
	var busy sync.Map
	every(ctx, tick, "find running clocks", func() error {
		ids, err := store.All(ctx, s.db, store.Value[int64], `SELECT id FROM rushes WHERE beating_since <> 0 OR held > cases OR waiting > 0
			OR state = 'scheduled' AND opens_at < $1 OR state IN ('open', 'paused') AND closes_at BETWEEN 1 AND $1`,
			time.Now().Add(scheduleWithin).UnixMilli())
		for _, id := range ids {
			if _, taken := busy.LoadOrStore(id, true); !taken {
				beating.Go(func() {
					defer busy.Delete(id)
					report(ctx, "keep a rush's clock", s.beatIfDue(ctx, id))
				})
			}
		}
		return err
	})
}

// beatIfDue leaves alone a rush that another node has just seen to. After an outage it goes on until all holds are extended.
func (s *Service) beatIfDue(ctx context.Context, id int64) error {
	last, err := s.readClock(ctx, id, map[string]any{})
	for due := last.Extending || last.now-last.AliveAt >= heartbeatAge.Milliseconds(); due && err == nil; due = last.Extending {
		last, err = s.beat(ctx, id)
	}
	return err
}

// beat shows that a write gets through both stores. If none did for a while, it ends that outage,
// and extends the first holds. Callers on one node share a beat.
func (s *Service) beat(ctx context.Context, id int64) (clockStatus, error) {
	after, err, _ := s.beats.Do(strconv.FormatInt(id, 10), func() (any, error) {
		before, err := s.readClock(ctx, id, map[string]any{"probe": true})
		if err != nil {
			return before, err
		}
		written, err := s.storeHeartbeat(ctx, id, before)
		if err != nil {
			return before, err
		}
		return s.readClock(ctx, id, map[string]any{"written": written})
	})
	return after.(clockStatus), err
}

// storeHeartbeat keeps the time of the last finished heartbeat in SQL, where it outlasts Redis. This one's
// own time could lie inside an outage that its commit waits out. After a gap the old time stays until
// the outage is committed, so that a second failure cannot hide the first.
func (s *Service) storeHeartbeat(ctx context.Context, id int64, seen clockStatus) (heartbeat, error) {
	written := heartbeat{At: seen.now}
	// A full disk may take this update in place, and yet no commit.
	if err := s.ledger.Store().CheckSQL(ctx); err != nil {
		return written, fmt.Errorf("%w: %w", ledger.ErrUnavailable, err)
	}
	err := s.ledger.WriteLocked(ctx, Partition(id), func(ctx context.Context, tx *store.Tx) error {
		var since int64
		if err := tx.Row(ctx, `SELECT alive_at, beating_since FROM rushes WHERE id = $1`, id).Scan(&written.AliveAt, &since); err != nil {
			return err
		}
		if since == seen.BeatingSince {
			written.AliveAt = max(written.AliveAt, seen.AliveAt)
		}
		// The count makes it a real write: SQLite skips one that changes nothing.
		return tx.ExecOne(ctx, `UPDATE rushes SET alive_at = $2, beats = beats + 1 WHERE id = $1`, id, written.AliveAt)
	})
	return written, err
}

// readClock runs the heartbeat's script, which changes nothing unless args say that SQL took a write.
func (s *Service) readClock(ctx context.Context, id int64, args map[string]any) (clockStatus, error) {
	args["min_outage"], args["min_left"] = s.minOutage.Milliseconds(), minLeft.Milliseconds()
	args["schedule_within"], args["step"] = scheduleWithin.Milliseconds(), extensionsPerStep
	entry, err := s.ledger.Do(ctx, command(ledger.Request{}, id, heartbeatScript, args))
	if err != nil {
		return clockStatus{}, err
	}
	clock, err := ledger.Decode[clockStatus](entry)
	clock.now = entry.At.UnixMilli()
	return clock, err
}
