// Package server is Hubbub over HTTP: it wires the domains together, and translates between them
// and the API. Handlers decode, call and encode; the rules live in the domains.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/account"
	"hubbub/internal/captcha"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
	"hubbub/web"
)

// Writes in flight are given this long to finish when the server stops.
const shutdownGrace = 20 * time.Second

// A Server is one node of a site.
type Server struct {
	config   Config
	store    *store.Store
	ledger   *ledger.Ledger
	hub      *realtime.Hub
	accounts *account.Service
	captchas *captcha.Service
	origins  *origins
	limiter  *limiter
	census   *census
	metrics  *metrics
	features []feature

	viewers, published, drafts *readout

	api, pages http.Handler
	requests   requests
	capacity   *capacity
	draining   atomic.Bool
	// unready is whether /readyz last found a store at fault.
	unready atomic.Bool
}

// New wires a node to open stores. It starts nothing; Close it before the stores.
func New(stores *store.Store, config Config) (*Server, error) {
	config, err := config.checked()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, store: stores, metrics: newMetrics(), pages: web.Handler(), requests: newRequests(), capacity: newCapacity(config)}
	if s.origins, err = newOrigins(config); err != nil {
		return nil, err
	}
	s.ledger = ledger.New(stores, ledger.Options{
		Logger: config.Logger, Patience: config.Patience, OnCommit: s.metrics.committed, OnRebuild: s.noteRebuild,
	})
	s.census = &census{server: s}
	s.viewers = &readout{name: "viewers", node: s.requests.node, read: s.census.current}
	s.published = &readout{name: "published", node: s.requests.node, read: s.listPublished}
	s.drafts = &readout{name: "drafts", node: s.requests.node, read: s.listDrafts}
	s.hub = realtime.NewHub(s.ledger.Bus(), siteLog{s.ledger, []*readout{s.viewers, s.published, s.drafts}}, realtime.Options{
		Admit: s.admitLive, Heartbeat: config.Heartbeat, DrainFor: config.DrainFor,
		Logger: config.Logger, OnDelivery: s.metrics.delivered,
	})
	s.metrics.watch(s.hub)
	s.accounts = account.New(s.ledger)
	s.captchas = captcha.New(stores.Secret("captcha"), stores.Redis, stores.Prefix+"captcha:")
	s.limiter = newLimiter(s.ledger, config.NoRateLimits)
	s.features = []feature{s.siteFeature(), s.accountFeature(), s.feedFeature(), s.contestFeature(), s.rushFeature()}
	s.api = s.router()
	return s, nil
}

func (s *Server) noteRebuild(p ledger.Partition, cause string) {
	s.metrics.rebuilds.WithLabelValues(p.Kind(), cause).Inc()
	// Amendments raise the epoch, and a Redis that has just started has nothing.
	if cause != "epoch" && cause != "missing" {
		s.config.Logger.Info("rebuilt a partition from SQL", "partition", p, "cause", cause)
	}
}

// ServeHTTP answers the API, the health checks and the browser client.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength != 0 { // net/http waits even for a body that nobody reads; reading it gives it more time
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(partingTimeout))
	}
	if headerLines(r) > maxHeaderLines {
		http.Error(w, "431 Request Header Fields Too Large", http.StatusRequestHeaderFieldsTooLarge) // as net/http says it
		return
	}
	if path := r.URL.Path; strings.HasPrefix(path, "/api/") || path == "/healthz" || path == "/readyz" {
		s.api.ServeHTTP(w, r)
		return
	}
	s.pages.ServeHTTP(w, r)
}

// Serve runs the node until the context ends. It then finishes the writes in flight, delivers what
// they committed, and closes live connections over Config.DrainFor.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	// The background work outlives the context, since the last requests still need it.
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	group, failed := errgroup.WithContext(background)
	group.Go(func() error { return s.ledger.Run(failed) })
	group.Go(func() error { return s.hub.Run(failed) })
	for _, f := range s.features {
		if f.run != nil {
			group.Go(func() error { return f.run(failed) })
		}
	}

	httpServer := &http.Server{
		Handler: s, MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: 2 * requestTimeout, ConnState: s.capacity.noteConnection,
	}
	group.Go(func() error {
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	select {
	case <-ctx.Done():
	case <-failed.Done():
	}

	s.draining.Store(true)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := httpServer.Shutdown(grace); err != nil {
		s.config.Logger.Warn("cutting requests that did not finish in time")
		_ = httpServer.Close()
	}
	stop()
	return group.Wait()
}

// Close ends the node's remaining work on its stores.
func (s *Server) Close() { s.ledger.Close() }

// SetupPath is the one-time link that makes the first admin, or "" if the site has one.
// The secret follows a "#", so it reaches no proxy's log.
func (s *Server) SetupPath(ctx context.Context) (string, error) {
	token, err := s.accounts.SetupToken(ctx)
	if token == "" {
		return "", err
	}
	return "/setup#" + token, nil
}

// RecoveryPath makes a user an admin, and returns the one-time link that sets a new password.
func (s *Server) RecoveryPath(ctx context.Context, username string) (string, error) {
	token, err := s.accounts.Recover(ledger.WithRequest(ctx, ledger.Request{Actor: "command line"}), username)
	return resetPath(token), err
}
