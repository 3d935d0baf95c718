package httpx

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/go-redis/redis_rate/v10"
)

// localRates keeps limits in one node's memory, by the same rule as redis_rate.
type localRates struct {
	mu sync.Mutex
	// fullAt is when each name has all its turns again. After that it can be forgotten.
	fullAt  map[string]time.Time
	sweepAt int
}

func (l *localRates) Allow(_ context.Context, name string, limit redis_rate.Limit) (*redis_rate.Result, error) {
	now, turn := time.Now(), limit.Period/time.Duration(limit.Rate)
	l.mu.Lock()
	defer l.mu.Unlock()
	owed := max(l.fullAt[name].Sub(now), 0) + turn
	if early := owed - time.Duration(limit.Burst)*turn; early > 0 {
		return &redis_rate.Result{RetryAfter: early}, nil
	}
	if len(l.fullAt) >= l.sweepAt {
		maps.DeleteFunc(l.fullAt, func(_ string, at time.Time) bool { return at.Before(now) })
		l.sweepAt = 2*len(l.fullAt) + 1000
	}
	l.fullAt[name] = now.Add(owed)
	return &redis_rate.Result{Allowed: 1}, nil
}
