package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/store"
)

const (
	maxPoints     = 300
	maxSeries     = 20
	defaultSeries = 8
)

// roundSteps are in seconds. Past the last, steps double.
var roundSteps = []int64{1, 5, 15, 60, 5 * 60, 15 * 60, 3600, 3 * 3600, 6 * 3600, secondsPerDay}

// A Timeline counts ballots in equal steps of time.
type Timeline struct {
	Start       event.Time `json:"start"`
	StepSeconds int64      `json:"step_seconds"`
	// Counted, Provisional and Void are for all candidates together.
	Counted     []int64  `json:"counted"`
	Provisional []int64  `json:"provisional"`
	Void        []int64  `json:"void"`
	Series      []Series `json:"series"`
	// Secret is the known people's ballots, which the others leave out. It is there only for the whole of a
	// contest with many such people, and takes no account of status, which a void could tie to a candidate.
	Secret []int64 `json:"secret"`
}

// A Series is one candidate's counted ballots in each step.
type Series struct {
	CandidateID int64   `json:"candidate_id"`
	Name        string  `json:"name"`
	Votes       []int64 `json:"votes"`
}

// Timeline plots a selection, with a series for each of some candidates: by default, its favourites.
func (s *Service) Timeline(ctx context.Context, id int64, selection Selection, candidates []int64) (Timeline, error) {
	if err := selection.check(); err != nil {
		return Timeline{}, err
	}
	if len(candidates) > maxSeries {
		return Timeline{}, fault.InvalidField("ids", "must list at most %d", maxSeries)
	}
	if len(candidates) == 0 && selection.CandidateID != 0 {
		candidates = []int64{selection.CandidateID}
	}
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (Timeline, error) {
		withSecret, err := selection.isWholeCrowd(ctx, tx, id)
		if err != nil {
			return Timeline{}, err
		}
		selection, err := s.maskOf(id).resolve(ctx, tx, c, selection)
		if err != nil {
			return Timeline{}, err
		}
		selection.GuestsOnly, selection.current = !withSecret, true
		var first, last event.Time
		err = selection.of(id, sql(`SELECT coalesce(min(at), 0), coalesce(max(at), 0)`)).row(ctx, tx).Scan(&first, &last)
		if err != nil {
			return Timeline{}, err
		}
		selection.GuestsOnly = true
		named, err := plotted(ctx, tx, id, selection, candidates)
		if err != nil {
			return Timeline{}, err
		}
		timeline := newTimeline(first, last, c.Zone(), named)
		if timeline.Secret = make([]int64, len(timeline.Counted)); withSecret {
			err = timeline.fillSecret(ctx, tx, id)
		}
		return timeline, cmp.Or(err, timeline.fill(ctx, tx, id, selection))
	})
}

func (s Selection) isWholeCrowd(ctx context.Context, tx *store.Tx, contest int64) (bool, error) {
	if s.GuestsOnly || s.LastID != 0 || !s.isEmpty() {
		return false, nil
	}
	return s.hasCrowd(ctx, tx, contest)
}

func (t Timeline) fillSecret(ctx context.Context, tx *store.Tx, contest int64) error {
	counts, err := Selection{current: true}.of(contest, sql(`SELECT (at - ?) / ?, count(*)`, int64(t.Start), t.StepSeconds*1000)).
		add(`AND `+byKnownPerson+` GROUP BY 1`).counts(ctx, tx)
	for point, count := range counts {
		t.Secret[point] = count
	}
	return err
}

// plotted gives the candidates asked for, in that order, or else those with most of the selection's
// votes. The contest's leaders would not do: a burst may be for someone far down the ranking.
func plotted(ctx context.Context, tx *store.Tx, contest int64, selection Selection, ids []int64) (named []Candidate, err error) {
	if len(ids) == 0 {
		favourites := selection.of(contest, sql(`SELECT candidate_id`)).
			add(`AND `+isCounted+` GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ?`, defaultSeries)
		if ids, err = columnOf[int64](ctx, tx, favourites); err != nil {
			return nil, err
		}
	}
	named, err = candidatesOf(contest).add(`AND id = ANY(?)`, ids).candidates(ctx, tx)
	slices.SortFunc(named, func(a, b Candidate) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return named, err
}

// newTimeline lays out empty steps that begin on round times of the zone's clocks.
func newTimeline(first, last event.Time, zone *time.Location, candidates []Candidate) Timeline {
	t, points := Timeline{StepSeconds: stepFor(int64(last-first) / 1000), Series: []Series{}}, int64(0)
	if first != 0 {
		_, offset := first.In(zone).Zone()
		step := t.StepSeconds * 1000
		t.Start = first - event.Time((int64(first)+int64(offset)*1000)%step)
		points = int64(last-t.Start)/step + 1
	}
	t.Counted, t.Provisional, t.Void = make([]int64, points), make([]int64, points), make([]int64, points)
	for _, c := range candidates {
		t.Series = append(t.Series, Series{CandidateID: c.ID, Name: c.Name, Votes: make([]int64, points)})
	}
	return t
}

func stepFor(seconds int64) int64 {
	// Rounding both ends outwards can add two points.
	fits := func(step int64) bool { return seconds/step+2 <= maxPoints }
	if i := slices.IndexFunc(roundSteps, fits); i >= 0 {
		return roundSteps[i]
	}
	step := int64(secondsPerDay)
	for !fits(step) {
		step *= 2
	}
	return step
}

func (t Timeline) fill(ctx context.Context, tx *store.Tx, contest int64, selection Selection) error {
	ids := make([]int64, len(t.Series))
	for i, series := range t.Series {
		ids[i] = series.CandidateID
	}
	columns := sql(`SELECT (at - ?) / ?, CASE WHEN candidate_id = ANY(?) THEN candidate_id ELSE 0 END, `+ballotStatus+`, count(*)`,
		int64(t.Start), t.StepSeconds*1000, ids)
	return selection.of(contest, columns).add(`GROUP BY 1, 2, 3`).each(ctx, tx, func(row store.Row) error {
		var point, candidate, count int64
		var status Status
		if err := row.Scan(&point, &candidate, &status, &count); err != nil {
			return err
		}
		if status != Counted {
			either(status == Voided, t.Void, t.Provisional)[point] += count
			return nil
		}
		t.Counted[point] += count
		if i := slices.Index(ids, candidate); i >= 0 {
			t.Series[i].Votes[point] += count
		}
		return nil
	})
}
