package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/qr"
	"hubbub/internal/schedule"
)

const readyTimeout = 2 * time.Second

// siteFeature is what belongs to no domain.
func (s *Server) siteFeature() feature {
	return feature{
		routes: []route{
			get("/ws", anyone, s.live(s.hub.ServeWebSocket)),
			get("/events", anyone, s.live(s.hub.ServeEvents)),
			get("/openapi.json", anyone, serveOpenAPI),
			get("/qr", anyone, drawQR),
			get("/viewers", operator, s.census.show),
			slow(get("/site/check", admin, s.checkSite)),
		},
		topics: []topic{s.viewers.topic(operator), s.published.topic(anyone), s.drafts.topic(operator)},
		run:    s.census.run,
	}
}

// listDrafts is what the console's lists follow, besides the published events.
func (s *Server) listDrafts(ctx context.Context) (_ any, err error) {
	lists := map[string][]schedule.Listing{}
	for _, table := range []string{"contests", "rushes"} {
		if lists[table], err = schedule.Drafts(ctx, s.store.DB, table); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// listPublished is what the front page follows.
func (s *Server) listPublished(ctx context.Context) (any, error) {
	lists := map[string][]schedule.Listing{}
	for _, f := range s.features {
		if f.published != nil {
			if err := f.published(ctx, lists); err != nil {
				return nil, err
			}
		}
	}
	return lists, nil
}

// ready answers 200 while the node can take writes, and otherwise says why not.
func (s *Server) ready(c *call) error {
	ctx, cancel := context.WithTimeout(c.ctx, readyTimeout)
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
		s.config.Logger.Info("ready again")
	}
	c.gin.String(http.StatusOK, "ready\n")
	return nil
}

// notReady logs the cause, which may name addresses, and is not for whoever asks.
// It does so once, since the log may be on the disk that is full.
func (s *Server) notReady(cause error, refusal *fault.Error) error {
	if !s.unready.Swap(true) {
		s.config.Logger.Warn("not ready", "code", refusal.Code, "error", cause)
	}
	return refusal
}

func (s *Server) checkSite(c *call) error { return c.ok(s.Check(c.ctx, true, func(int64, int64) {})) }

// drawQR encodes one of the site's own pages, never another address.
func drawQR(c *call) error {
	path := c.query("path")
	if !strings.HasPrefix(path, "/") || len(path) > qr.MaxBytes/2 {
		return fault.InvalidField("path", "must be a page of this site, such as /contests/3")
	}
	image, err := qr.QR(c.baseURL() + path)
	if err == nil {
		c.gin.Data(http.StatusOK, qr.ContentType, image)
	}
	return err
}
