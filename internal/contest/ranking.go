package contest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

const (
	// A node works a contest's ranking out at most this often. Those who ask meanwhile share the next.
	rankingRest = 100 * time.Millisecond
	// It forgets one that nobody has asked for in this long.
	rankingIdle = time.Minute
)

// A ranking is the standing candidates at one moment, by category, votes and number. It never changes.
type ranking struct {
	contest    Contest
	epoch      int64
	began      time.Time
	contenders []contender
	undecided  func() Undecided
}

// rankings has each contest's latest.
type rankings struct {
	mu    sync.Mutex
	slots map[int64]*rankingSlot
}

type rankingSlot struct {
	askedAt time.Time     // guarded by rankings.mu
	turn    chan struct{} // guards latest, and can be waited for with a context
	latest  *ranking
}

func (r *rankings) slot(contest int64, now time.Time) *rankingSlot {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.slots[contest] == nil {
		maps.DeleteFunc(r.slots, func(_ int64, s *rankingSlot) bool { return now.Sub(s.askedAt) > rankingIdle })
		r.slots[contest] = &rankingSlot{turn: make(chan struct{}, 1)}
	}
	r.slots[contest].askedAt = now
	return r.slots[contest]
}

// ranking has every vote that was acknowledged before the call.
func (s *Service) ranking(ctx context.Context, b liveContest, audience event.Audience) (*ranking, error) {
	asked := time.Now()
	slot := s.rankings.slot(b.ID, asked)
	select {
	case slot.turn <- struct{}{}:
		defer func() { <-slot.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	last := slot.latest
	if last == nil || last.began.Before(asked) && (last.epoch != b.seen.Epoch || last.contest.ballots < b.ballots) {
		if last != nil {
			time.Sleep(rankingRest - time.Since(last.began))
		}
		next, err := s.rank(ctx, b, last)
		if err != nil {
			return nil, err
		}
		slot.latest = next
	}
	if slot.latest.contest.hidesResultsFrom(audience) { // since Redis was read
		return nil, ErrResultsHidden
	}
	return slot.latest, nil
}

// rank reads only the counts that have moved since the last ranking, unless there has been an edit.
func (s *Service) rank(ctx context.Context, b liveContest, last *ranking) (*ranking, error) {
	next := &ranking{epoch: b.seen.Epoch, began: time.Now()}
	next.undecided = sync.OnceValue(func() Undecided { return byCategory(next.contenders).undecided(next.contest) })
	return event.Snapshot(ctx, s.db, b.ID, loadContest, func(tx *store.Tx, c Contest) (_ *ranking, err error) {
		next.contest = c
		if last == nil || last.epoch != next.epoch || last.contest.Version != c.Version {
			next.contenders, err = contendersOf(c.ID).contenders(ctx, tx)
		} else {
			next.contenders, err = last.movedOn(ctx, tx)
		}
		slices.SortFunc(next.contenders, byPlace)
		return next, err
	})
}

func (r *ranking) movedOn(ctx context.Context, tx *store.Tx) ([]contender, error) {
	// As in talliesOfSome, the contest is hidden from the planner.
	moved, err := sql(selectContenders+` WHERE contest_id + 0 = ? AND NOT disqualified AND id IN (
		SELECT candidate_id FROM ballots WHERE contest_id = ? AND id > ?)`, r.contest.ID, r.contest.ID, r.contest.lastBallot()).contenders(ctx, tx)
	byID := make(map[int64]contender, len(moved))
	for _, c := range moved {
		byID[c.id] = c
	}
	all := slices.Clone(r.contenders)
	for i, c := range all {
		if now, has := byID[c.id]; has {
			all[i] = now
		}
	}
	return all, err
}

// byPlace is rankingOrder. Those without a category come last, as their 0 less 1 is the largest number.
func byPlace(a, b contender) int {
	switch {
	case a.category != b.category:
		return cmp.Compare(uint64(a.category-1), uint64(b.category-1))
	case a.votes != b.votes:
		return cmp.Compare(b.votes, a.votes)
	default:
		return cmp.Compare(a.number, b.number)
	}
}

// rankOf counts from 1 within a category. Equals share a rank.
func (r *ranking) rankOf(c contender) int64 {
	first := func(votes int64) int {
		at, _ := slices.BinarySearchFunc(r.contenders, contender{category: c.category, votes: votes, number: -1}, byPlace)
		return at
	}
	return int64(1 + first(c.votes) - first(1<<62))
}

// ranked is a page of the ranking, or of those in it whom a search finds.
func (s *Service) ranked(ctx context.Context, b liveContest, audience event.Audience, q GalleryQuery) (page CandidatePage, err error) {
	r, err := s.ranking(ctx, b, audience)
	if err != nil {
		return page, err
	}
	var found map[int64]int64
	if q.isSearch() {
		found, err = costlySnapshot(ctx, s, b.ID, func(tx *store.Tx, c Contest) (map[int64]int64, error) {
			return q.narrow(c, sql(`SELECT id, id FROM candidates WHERE contest_id = ?`, c.ID)).counts(ctx, tx)
		})
		if err != nil {
			return page, err
		}
	}
	list, _ := q.listing(r.contest)
	var ids []int64
	shown := map[int64]contender{}
	for _, c := range r.contenders {
		if list.category != everyCategory && c.category != list.category || q.isSearch() && found[c.id] == 0 {
			continue
		}
		if page.Total++; page.Total > int64(q.Offset) && len(ids) < q.Limit {
			ids, shown[c.id] = append(ids, c.id), c
		}
	}
	page.Candidates, err = s.lookUp(ctx, b, ids)
	for i, candidate := range page.Candidates {
		c := shown[candidate.ID]
		page.Candidates[i].Votes, page.Candidates[i].Rank = &c.votes, r.rankOf(c)
	}
	return page, err
}
