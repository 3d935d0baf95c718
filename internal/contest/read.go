package contest

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	// MaxIDs bounds a list of ids in one request.
	MaxIDs = 1000
	// What was read from SQL for readers is kept this long, unless an edit comes first.
	cacheLife = 10 * time.Minute
)

var requireKeyScript = scripts.Script("require_key.lua")

// Get reads a contest from Redis.
func (s *Service) Get(ctx context.Context, id int64, audience event.Audience) (Contest, error) {
	b, err := s.readLive(ctx, id, audience, nil)
	return b.Contest, err
}

// Tallies gives candidates' counts in the order asked, by one MGET.
func (s *Service) Tallies(ctx context.Context, id int64, audience event.Audience, candidates []int64) ([]int64, error) {
	if err := checkIDs(candidates); err != nil {
		return nil, err
	}
	b, err := s.readLive(ctx, id, audience, candidates)
	if err != nil {
		return nil, err
	}
	if b.hidesResultsFrom(audience) {
		return nil, ErrResultsHidden
	}
	votes := make([]int64, len(candidates))
	for i, candidate := range candidates {
		var known bool
		if votes[i], known = b.votes[candidate]; !known {
			return nil, ErrUnknownCandidate.Saying("This contest has no candidate %d.", candidate)
		}
	}
	return votes, nil
}

func checkIDs(ids []int64) error {
	if len(ids) > MaxIDs {
		return fault.InvalidField("ids", "must list at most %d", MaxIDs)
	}
	return nil
}

// A liveContest is a contest and some of its counts at one moment.
type liveContest struct {
	Contest
	votes map[int64]int64
	seen  ledger.Status
}

// summarise gives what summaryKey holds: a contest without what scripts change.
func summarise(c Contest) string {
	c.State, c.Total = "", 0
	return string(event.Encode(c))
}

func (s *Service) readLive(ctx context.Context, id int64, audience event.Audience, candidates []int64) (liveContest, error) {
	names := []string{summaryKey, ballotsKey, voidedKey, provisionalKey}
	for _, candidate := range candidates {
		names = append(names, votesKey(candidate))
	}
	var values *redis.SliceCmd
	var state *redis.StringCmd
	seen, err := s.ledger.Read(ctx, Partition(id), func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		values, state = pipe.MGet(ctx, fullNames(keys, names)...), pipe.HGet(ctx, keys.Key(event.ScheduleKey), "state")
	})
	if err != nil {
		return liveContest{}, err
	}
	b := liveContest{seen: seen}
	var missing []string
	for i, value := range values.Val() {
		if value == nil {
			missing = append(missing, names[i])
		}
	}
	if b.State = event.State(state.Val()); seen.Retired {
		b.State = event.Closed
	} else if b.State == "" {
		missing = append(missing, event.ScheduleKey)
	}
	if len(missing) == 0 {
		err = b.parse(&s.summaries, values.Val(), candidates)
	} else {
		err = s.readFromSQL(ctx, id, &b, candidates, missing)
	}
	if err == nil && !b.visibleTo(audience) {
		return liveContest{}, ErrNotFound
	}
	b.State = b.StateAt(b.State, time.Now())
	return b, err
}

func fullNames(keys ledger.Keyspace, names []string) []string {
	full := make([]string, len(names))
	for i, name := range names {
		full[i] = keys.Key(name)
	}
	return full
}

// parse takes the summary, the three counts of ballots, and a count for each candidate.
func (b *liveContest) parse(summaries *decodedTexts[Contest], values []any, candidates []int64) (err error) {
	state := b.State
	if b.Contest, err = summaries.decode(values[0].(string)); err != nil {
		return err
	}
	counts := make([]int64, len(values)-1)
	for i := 0; err == nil && i < len(counts); i++ {
		counts[i], err = strconv.ParseInt(values[1+i].(string), 10, 64)
	}
	b.ballots, b.voided, b.provisional = counts[0], counts[1], counts[2]
	b.State, b.Total, b.votes = state, b.counted(), make(map[int64]int64, len(candidates))
	for i, candidate := range candidates {
		b.votes[candidate] = counts[3+i]
	}
	return err
}

// readFromSQL answers a miss from SQL, and puts back what was missing. While votes may come, that takes a
// rebuild: a counter set from SQL would lack the votes that are journalled but not yet committed.
func (s *Service) readFromSQL(ctx context.Context, id int64, b *liveContest, candidates []int64, missing []string) (err error) {
	b.votes, err = event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (map[int64]int64, error) {
		b.Contest = c
		return talliesOfSome(id, candidates).counts(ctx, tx)
	})
	if err != nil {
		return err
	}
	values := map[string]string{summaryKey: summarise(b.Contest), ballotsKey: decimal(b.ballots), voidedKey: decimal(b.voided), provisionalKey: decimal(b.provisional)}
	for candidate, votes := range b.votes {
		values[votesKey(candidate)] = decimal(votes)
	}
	if b.seen.Retired {
		return s.ledger.Cache(ctx, Partition(id), b.seen, cacheLife, values)
	}
	lost := slices.IndexFunc(missing, func(name string) bool { return values[name] != "" || name == event.ScheduleKey })
	if lost < 0 {
		return nil // they were never candidates
	}
	_, err = s.ledger.Do(ctx, ledger.Command{
		Partition: Partition(id), Script: requireKeyScript, IfRetired: event.ErrNotOpen,
		Keys: ledger.Keys{"rules": rulesKey, "missing": missing[lost]}, Args: map[string]string{"version": decimal(b.Version)},
	})
	if errors.Is(err, event.ErrNotOpen) {
		return nil
	}
	return err
}
