package server

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/go-redis/redis_rate/v10"

	"hubbub/internal/fault"
	"hubbub/internal/store"
)

// Limits go by identity first, so that a hall behind one address is not refused.
// They are kept in Redis, so they hold across nodes. Operators have none.
var (
	identityLimit = redis_rate.Limit{Rate: 10, Period: time.Second, Burst: 200}
	// Those with no identity yet share their address's: joining, signing up, logging in.
	addressLimit = redis_rate.Limit{Rate: 100, Period: time.Second, Burst: 10_000}
	// guessLimit is for one guesser at one secret, and sharedGuessLimit for everyone at that secret.
	guessLimit       = redis_rate.Limit{Rate: 1, Period: time.Minute, Burst: 10}
	sharedGuessLimit = redis_rate.Limit{Rate: 10, Period: time.Minute, Burst: 100}
)

// A limiter's slow answer must not delay the 503 of a write whose Redis is down.
const limiterTimeout = time.Second

type limiter struct {
	rates      *redis_rate.Limiter
	prefix     string
	off        bool
	addressKey []byte
}

func newLimiter(stores *store.Store, off bool) *limiter {
	return &limiter{rates: redis_rate.NewLimiter(stores.Redis), prefix: stores.Prefix, off: off, addressKey: stores.Secret("addresses")}
}

// take spends one turn of a limit, or refuses with a code.
func (l *limiter) take(ctx context.Context, name string, limit redis_rate.Limit, code string) error {
	if l.off {
		return nil
	}
	result, err := l.rates.Allow(ctx, l.prefix+name, limit)
	if err != nil || result.Allowed > 0 {
		return err
	}
	return fault.Throttled(code, "That was too many attempts. Wait a little, then try again.", max(result.RetryAfter, time.Second))
}

// limitWrite spends one of the caller's turns. If Redis cannot say, the request goes on.
func (c *call) limitWrite() error {
	if c.server.limiter.off || c.who.IsOperator() {
		return nil
	}
	name, limit := c.who.Person(), identityLimit
	if name == "" {
		name, limit = "address:"+c.address(), addressLimit
	}
	ctx, cancel := context.WithTimeout(c.ctx, limiterTimeout)
	defer cancel()
	if refusal, ok := fault.As(c.server.limiter.take(ctx, name, limit, "rate_limited")); ok {
		return refusal
	}
	return nil
}

// guess runs a check of a secret that a person typed, and throttles those who keep getting it wrong.
// The turn is taken first, so that parallel guesses gain nothing, and given back if check succeeds.
// The name says who is guessing at what, such as "code:contest:3:guest:abc".
func (c *call) guess(name string, check func() error) error {
	l := c.server.limiter
	if err := l.take(c.ctx, "guess:"+name, guessLimit, "too_many_guesses"); err != nil {
		return err
	}
	err := check()
	if err == nil && !l.off {
		_ = l.rates.Reset(c.ctx, l.prefix+"guess:"+name) // failing that, the turn comes back in time
	}
	return err
}

// guessFor is guess for a secret that has an owner. Each address is throttled first, so that one
// guesser cannot use up the turns that all addresses share, and lock the owner out.
func (c *call) guessFor(kind, owner string, check func() error) error {
	target := fmt.Sprintf("%s:%.12x", kind, sha256.Sum256([]byte(owner)))
	return c.guess(target+":"+c.address(), func() error {
		if err := c.server.limiter.take(c.ctx, target, sharedGuessLimit, "too_many_guesses"); err != nil {
			return err
		}
		return check()
	})
}
