package ledger

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

const (
	// Past this many scripts waiting for one partition, more are refused as overload.
	maxQueuedScripts   = 16_384
	maxScriptsPerFlush = 512
)

// A pipeline sends the scripts of concurrent requests to Redis together, in order of arrival.
type pipeline struct {
	redis redis.UniversalClient
	chore chore

	mu     sync.Mutex
	queued []*flight
}

// A flight is one sending of a call.
type flight struct {
	*call
	abandoned <-chan struct{}
	landed    chan *redis.Cmd
}

func newPipeline(client redis.UniversalClient, owner *chores) *pipeline {
	p := &pipeline{redis: client}
	p.chore = chore{owner: owner, work: p.flush}
	return p
}

func (p *pipeline) run(ctx context.Context, c *call) ([]any, error) {
	f := &flight{call: c, abandoned: ctx.Done(), landed: make(chan *redis.Cmd, 1)}
	p.mu.Lock()
	full := len(p.queued) >= maxQueuedScripts
	if !full {
		p.queued = append(p.queued, f)
	}
	p.mu.Unlock()
	if full {
		return nil, ErrOverloaded
	}
	p.chore.ask()
	select {
	case result := <-f.landed:
		return result.Slice()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (p *pipeline) flush(ctx context.Context) {
	p.mu.Lock()
	queued := p.queued
	p.queued = nil
	p.mu.Unlock()
	for len(queued) > 0 {
		count := min(len(queued), maxScriptsPerFlush)
		// A Redis that has restarted has forgotten the scripts, and needs their text once.
		p.send(ctx, p.send(ctx, queued[:count], false), true)
		queued = queued[count:]
	}
}

// send lands each flight whose script Redis knows, and returns the others.
func (p *pipeline) send(ctx context.Context, flights []*flight, withSource bool) (unknown []*flight) {
	if len(flights) == 0 {
		return nil
	}
	// go-redis sends again after a timeout. A node that was frozen must not, once our keys have expired.
	ctx, cancel := context.WithTimeout(ctx, ownKeyLife/2)
	defer cancel()
	pipe := p.redis.Pipeline()
	results := make([]*redis.Cmd, len(flights))
	for i, f := range flights {
		select {
		case <-f.abandoned:
			continue
		default:
		}
		if withSource {
			results[i] = pipe.Eval(ctx, f.Script.source, f.keys, f.args...)
		} else {
			results[i] = pipe.EvalSha(ctx, f.Script.hash, f.keys, f.args...)
		}
	}
	_, _ = pipe.Exec(ctx) // each result carries its own error
	for i, result := range results {
		switch {
		case result == nil:
		case !withSource && result.Err() != nil && redis.HasErrorPrefix(result.Err(), "NOSCRIPT"):
			unknown = append(unknown, flights[i])
		default:
			flights[i].landed <- result
		}
	}
	return unknown
}
