package siteapi

import (
	"context"
	"time"

	"hubbub/internal/fault"
	"hubbub/server/httpx"
)

const readyTimeout = 2 * time.Second

// Drain makes the node answer that it is stopping.
func (s *Site) Drain() { s.draining.Store(true) }

// Ready answers 200 while the node can take writes, and otherwise says why not.
func (s *Site) Ready(c *httpx.Call) error {
	ctx, cancel := context.WithTimeout(c.Ctx, readyTimeout)
	defer cancel()
	if s.draining.Load() {
		return fault.Unavailable("draining", "This node is stopping.")
	}
	if err := s.store.CheckRedis(ctx); err != nil {
		return s.notReady(err, fault.Unavailable("redis_unavailable", "Redis cannot be reached, is full, or does not take writes."))
	}
	if err := s.store.CheckSQL(ctx); err != nil {
		return s.notReady(err, fault.Unavailable("sql_unavailable", "The SQL database cannot be reached, has a full disk, or does not take writes."))
	}
	if s.unready.Swap(false) {
		s.api.Logger.Info("ready again")
	}
	return c.Send("text/plain; charset=utf-8", []byte("ready\n"), nil)
}

// notReady logs the cause, which may name addresses, and is not for whoever asks.
// It does so once, since the log may be on the disk that is full.
func (s *Site) notReady(cause error, refusal *fault.Error) error {
	if !s.unready.Swap(true) {
		s.api.Logger.Warn("not ready", "code", refusal.Code, "error", cause)
	}
	return refusal
}
