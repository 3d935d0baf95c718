// Package siteapi has the handlers of what belongs to no domain: live connections, lists of events,
// viewer counts, the audit log and checks.
package siteapi

import (
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/qr"
	"hubbub/internal/site"
	"hubbub/internal/store"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

// A Site is the state of these handlers on one node.
type Site struct {
	api   *httpx.API
	store *store.Store

	computed      map[string]*computedTopic
	viewerCounter *viewerCounter

	draining atomic.Bool
	// unready is whether /readyz last found a store at fault.
	unready atomic.Bool
}

// New makes a Site. It is the log of the hub, which its Feature needs in turn.
func New(api *httpx.API) *Site {
	s := &Site{api: api, store: api.Ledger.Store(), computed: map[string]*computedTopic{}}
	s.viewerCounter = &viewerCounter{site: s}
	return s
}

// Feature makes the site's routes and topics.
func (s *Site) Feature(hub *realtime.Hub, openAPI func() (json.RawMessage, error)) httpx.Feature {
	return httpx.Feature{
		Routes: append(arrivalRoutes(),
			httpx.Get("/ws", httpx.Anyone, s.api.Live(hub.ServeWebSocket)),
			httpx.Get("/events", httpx.Anyone, s.api.Live(hub.ServeEvents)),
			httpx.Get("/openapi.json", httpx.Anyone, func(c *httpx.Call) error { return c.OK(openAPI()) }),
			httpx.Get("/qr", httpx.Anyone, s.drawQR),
			httpx.Get("/viewers", httpx.Operator, func(c *httpx.Call) error { return c.OK(s.viewerCounter.current(c.Ctx)) }),
			httpx.Get("/audit", httpx.Operator, s.audit),
			httpx.Slow(httpx.Get("/site/check", httpx.Admin, func(c *httpx.Call) error { return c.OK(s.Check(c.Ctx, true, func(int64, int64) {})) })),
		),
		Topics: []httpx.Topic{
			s.addComputed("viewers", httpx.Operator, s.viewerCounter.current),
			s.addComputed("published", httpx.Anyone, s.listEvents(event.Kind.Published)),
			s.addComputed("drafts", httpx.Operator, s.listEvents(event.Kind.Drafts)),
			s.addComputed("site", httpx.Anyone, func(ctx context.Context) (any, error) { return site.Read(ctx, s.store.DB) }),
			s.addComputed("outbox", httpx.Operator, func(ctx context.Context) (any, error) { return outbox.ReadHealth(ctx, s.store.DB) }),
		},
		Run: func(ctx context.Context) error { return s.viewerCounter.run(ctx, hub) },
	}
}

// listEvents makes a reader of one list for each kind of event, under its table's name.
func (s *Site) listEvents(list func(event.Kind, context.Context, store.Querier) ([]event.Listing, error)) func(context.Context) (any, error) {
	return func(ctx context.Context) (_ any, err error) {
		lists := map[string][]event.Listing{}
		for _, kind := range s.api.Kinds() {
			if lists[kind.Table], err = list(kind, ctx, s.store.DB); err != nil {
				break
			}
		}
		return lists, err
	}
}

// drawQR encodes one of the site's own pages, never another address.
func (s *Site) drawQR(c *httpx.Call) error {
	path := c.Query("path")
	if !strings.HasPrefix(path, "/") || len(path) > qr.MaxBytes/2 {
		return fault.InvalidField("path", "must be a page of this site, such as /contests/3")
	}
	image, err := ledger.CostlyRead(c.Ctx, s.api.Ledger, func() ([]byte, error) { return qr.QR(c.BaseURL() + path) })
	return c.Send(qr.ContentType, image, err)
}
