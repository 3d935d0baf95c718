package httpx

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/go-redis/redis_rate/v10"
	"github.com/redis/go-redis/v9"

	"hubbub/internal/fault"
	"hubbub/internal/keyed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Limits go by identity first, so that a hall behind one address is not refused.
// They are kept in Redis, so they hold across nodes. Operators have none.
var (
	identityLimit = redis_rate.Limit{Rate: 10, Period: time.Second, Burst: 200}
	// Joining, signing up and logging in go by address, or each new guest could fetch more guests.
	AddressLimit = redis_rate.Limit{Rate: 100, Period: time.Second, Burst: 10_000}
	// guessLimit is for one guesser at one secret, and sharedGuessLimit for everyone at that secret.
	guessLimit       = redis_rate.Limit{Rate: 1, Period: time.Minute, Burst: 10}
	sharedGuessLimit = redis_rate.Limit{Rate: 10, Period: time.Minute, Burst: 100}
)

// A limiter's slow answer must not delay the 503 of a write whose Redis is down.
const limiterTimeout = time.Second

// A Limiter keeps the rate limits.
type Limiter struct {
	// Every write spends a turn, so those share a pipeline, or stay in memory.
	writes     rates
	guesses    *redis_rate.Limiter
	prefix     string
	off        bool
	addressKey *keyed.Hash
}

func newLimiter(l *ledger.Ledger, off bool) *Limiter {
	stores := l.Store()
	var writes rates = &localRates{fullAt: map[string]time.Time{}}
	if !stores.RedisInProcess() {
		writes = sharedRates{redis_rate.NewLimiter(pipelined{stores.Redis, l}), writes}
	}
	return &Limiter{
		writes: writes, guesses: redis_rate.NewLimiter(stores.Redis),
		prefix: stores.Prefix, off: off, addressKey: keyed.New(stores.Secret("addresses")),
	}
}

type rates interface {
	Allow(ctx context.Context, name string, limit redis_rate.Limit) (*redis_rate.Result, error)
}

// sharedRates counts in Redis, and on this node alone when Redis cannot say. A Cluster may go on
// taking writes while the master that has a limit is silent or full.
type sharedRates struct{ inRedis, local rates }

func (s sharedRates) Allow(ctx context.Context, name string, limit redis_rate.Limit) (*redis_rate.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, limiterTimeout)
	defer cancel()
	if result, err := s.inRedis.Allow(ctx, name, limit); err == nil {
		return result, nil
	}
	return s.local.Allow(ctx, name, limit)
}

type pipelined struct {
	limiterRedis
	ledger *ledger.Ledger
}

// limiterRedis is what redis_rate needs. Embedding the whole client would wrap hundreds of methods.
type limiterRedis interface {
	redis.Scripter
	Del(ctx context.Context, keys ...string) *redis.IntCmd
}

func (p pipelined) EvalSha(ctx context.Context, hash string, keys []string, args ...any) *redis.Cmd {
	return redis.NewCmdResult(p.ledger.EvalUnjournaled(ctx, hash, keys, args...))
}

// take spends one turn of a limit, or refuses with a code.
func (l *Limiter) take(ctx context.Context, rates rates, name string, limit redis_rate.Limit, code fault.Code) error {
	if l.off {
		return nil
	}
	result, err := rates.Allow(ctx, l.prefix+name, limit)
	if err != nil || result.Allowed > 0 {
		return err
	}
	return fault.Throttled(code, "That was too many attempts. Wait a little, then try again.", max(result.RetryAfter, time.Second))
}

// LimitAsWrite spends one of the caller's turns. Every write does so, and a GET that costs as much should.
func (c *Call) LimitAsWrite() error {
	if c.api.Limiter.off || c.Who.IsOperator() {
		return nil
	}
	name, limit := c.Who.Person(), identityLimit
	if c.route.Access == Anyone {
		name, limit = "address:"+c.Address(), AddressLimit
	}
	return c.api.Limiter.take(c.Ctx, c.api.Limiter.writes, name, limit, "rate_limited")
}

// LimitGuesses runs a check of a secret that a person typed, and throttles those who keep getting it wrong.
// A right guess gives them all their turns back.
// The name says who is guessing at what, such as "code:contest:3:guest:abc".
func (c *Call) LimitGuesses(name string, check func() error) error {
	return c.api.Limiter.guess(c.Ctx, name, check)
}

func (l *Limiter) guess(ctx context.Context, name string, check func() error) error {
	name = "guess:" + name
	err := l.spend(ctx, name, guessLimit, "too_many_guesses", wasNotJudged, check)
	if err == nil && !l.off {
		_ = l.guesses.Reset(context.WithoutCancel(ctx), l.prefix+name) // failing that, the turn comes back in time
	}
	return err
}

// LimitGuessesAt is LimitGuesses for a secret that has an owner. Each address is throttled first, so that one
// guesser cannot use up the turns that all addresses share, and lock the owner out.
func (c *Call) LimitGuessesAt(kind, owner string, check func() error) error {
	return c.api.Limiter.LimitGuessesAt(c.Ctx, c.Address(), kind, owner, check)
}

// LimitGuessesAt is that of a Call from the address.
func (l *Limiter) LimitGuessesAt(ctx context.Context, address, kind, owner string, check func() error) error {
	target := fmt.Sprintf("%s:%.12x", kind, sha256.Sum256([]byte(owner)))
	return l.guess(ctx, target+":"+address, func() error {
		return l.spend(ctx, target, sharedGuessLimit, "too_many_guesses", wasNotJudged, check)
	})
}

// wasNotJudged reports that the site was too busy or broken to check a guess. Such a guess is free,
// so that retrying through a storm locks nobody out.
func wasNotJudged(err error) bool {
	refusal, named := fault.As(err)
	return named && refusal.Kind == fault.KindUnavailable || store.Unavailable(err)
}

// spend takes a turn before it acts, so that parallel requests gain nothing, and gives it back if the outcome is free.
func (l *Limiter) spend(ctx context.Context, name string, limit redis_rate.Limit, code fault.Code, isFree func(error) bool, act func() error) error {
	if err := l.take(ctx, l.guesses, name, limit, code); err != nil {
		return err
	}
	err := act()
	if isFree(err) {
		l.giveBack(ctx, name, limit)
	}
	return err
}

// giveBack may fail, and the turn then comes back in time.
func (l *Limiter) giveBack(ctx context.Context, name string, limit redis_rate.Limit) {
	if !l.off {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limiterTimeout)
		defer cancel()
		_, _ = l.guesses.AllowN(ctx, l.prefix+name, limit, -1)
	}
}
