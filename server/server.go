// Package server is Hubbub over HTTP. It wires the stores, the hub and each domain's handlers into a node.
// Handlers decode, call and encode; the rules live in the domains.
package server

import (
	"context"
	_ "embed"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/erasure"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
	"hubbub/realtime"
	"hubbub/server/accountapi"
	"hubbub/server/contestapi"
	"hubbub/server/erasureapi"
	"hubbub/server/feedapi"
	"hubbub/server/httpx"
	"hubbub/server/lookapi"
	"hubbub/server/outboxapi"
	"hubbub/server/roomapi"
	"hubbub/server/rushapi"
	"hubbub/server/siteapi"
	"hubbub/web"
)

// Writes in flight are given this long to finish when the server stops.
const shutdownGrace = 20 * time.Second

//go:embed duties.txt
var dutyTable string

// A Server is one node of a site.
type Server struct {
	config   Config
	ledger   *ledger.Ledger
	hub      *realtime.Hub
	metrics  *metrics
	api      *httpx.API
	site     *siteapi.Site
	handler  http.Handler
	erasures *erasure.Service
}

// New wires a node to open stores. It starts nothing; Close it before the stores.
func New(stores *store.Store, config Config) (*Server, error) {
	config, err := config.checked()
	if err != nil {
		return nil, err
	}
	smtp, err := config.newSMTP()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, metrics: newMetrics()}
	s.ledger = ledger.New(stores, ledger.Options{
		Logger: config.Logger, Patience: config.Patience, OnCommit: s.metrics.committed, OnRebuild: s.noteRebuild,
	})
	if s.api, err = httpx.New(s.ledger, config.Options); err != nil {
		s.Close()
		return nil, err
	}
	s.api.Rules, s.api.OnRefusal = httpx.MustParseRules(dutyTable), s.metrics.refused
	provider, err := s.connectOIDC(context.Background())
	if err != nil {
		s.Close()
		return nil, err
	}
	s.api.Logins = httpx.Logins{SSO: config.SSO.IsOn(), SSOName: config.SSO.Label(), SSOButton: config.SSO.HasButton(), Email: config.SMTPURL != ""}
	s.site = siteapi.New(s.api)
	s.hub = realtime.NewHub(s.ledger.Bus(), s.site, realtime.Options{
		Admit: s.api.AdmitLive, DrainFor: config.DrainFor, Logger: config.Logger, OnDelivery: s.metrics.delivered,
	})
	s.metrics.watch(s.hub)
	s.api.AddHealthChecks(s.site.Ready)
	mailer := s.newMailer(smtp)
	look := lookapi.New(s.api, config.PreviewTimeout)
	features := []httpx.Feature{
		look.Feature(),
		s.site.Feature(s.hub, sync.OnceValues(s.describe)),
		accountapi.New(s.api, accountapi.Options{
			Demo: config.Demo, Version: config.Version, CaptchaProvider: config.Captcha.Provider, SSO: config.SSO, OIDC: provider, Mailer: mailer,
		}),
		look.WhileFeedIsOn(feedapi.New(s.api, config.PushLimit)),
		roomapi.New(s.api),
		contestapi.New(s.api),
		rushapi.New(s.api, s.hub, mailer, config.MinOutage),
	}
	var erasures httpx.Feature
	s.erasures, erasures = erasureapi.New(s.api, features)
	s.api.Add(append(features, erasures)...)
	s.api.Add(outboxapi.Webhooks(s.api), outboxapi.Mail(s.api, mailer), s.watchSMTP(smtp))
	s.handler = s.api.WithPages(web.Site{Head: look.Head, CaptchaSources: s.api.CaptchaSources})
	return s, nil
}

func (s *Server) noteRebuild(p ledger.Partition, cause string) {
	s.metrics.rebuilds.WithLabelValues(p.Kind(), cause).Inc()
	// An upgrade raises the epoch, and a Redis that has just started has nothing.
	if cause != "epoch" && cause != "missing" {
		s.config.Logger.Info("rebuilt a partition from SQL", "partition", p, "cause", cause)
	}
}

// ServeHTTP answers the API, the health checks and the browser client.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// HTTPServer makes a server that shares the node's limits on headers, time and idle connections.
func (s *Server) HTTPServer(handler http.Handler) *http.Server { return s.api.HTTPServer(handler) }

// Serve runs the node until the context ends. It then finishes the writes in flight, delivers what
// they committed, and closes live connections over Config.DrainFor.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	// The background work outlives the context, since the last requests still need it.
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	group, failed := errgroup.WithContext(background)
	group.Go(func() error { return s.ledger.Run(failed) })
	group.Go(func() error { return s.hub.Run(failed) })
	for _, f := range s.api.Features {
		if f.Run != nil {
			group.Go(func() error { return f.Run(failed) })
		}
	}

	httpServer := s.HTTPServer(s)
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

	s.site.Drain()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace+s.config.DrainFor)
	defer cancel()
	group.Go(func() error {
		if s.api.Capacity.AwaitOnlyStreams(failed) {
			stop() // the hub ends them
		}
		return nil
	})
	if err := httpServer.Shutdown(grace); err != nil {
		s.config.Logger.Warn("cutting requests that did not finish in time")
		_ = httpServer.Close()
	}
	stop()
	return group.Wait()
}

// Close ends the node's remaining work on its stores.
func (s *Server) Close() { s.ledger.Close() }

// Check recounts SQL and, if asked, compares Redis with it. It changes neither.
func (s *Server) Check(ctx context.Context, compareRedis bool, progress func(done, total int64)) (siteapi.Report, error) {
	return s.site.Check(ctx, compareRedis, progress)
}

// SetupPath is the one-time link that makes the first admin, or "" if the site has one.
// The secret follows a "#", so it reaches no proxy's log.
func (s *Server) SetupPath(ctx context.Context) (string, error) {
	token, err := s.api.Accounts.SetupToken(ctx)
	if token == "" {
		return "", err
	}
	return "/setup#" + token, nil
}

// RecoveryPath makes a user an admin, and returns the one-time link that sets a new password.
func (s *Server) RecoveryPath(ctx context.Context, username string) (string, error) {
	token, err := s.api.Accounts.Recover(ctx, ledger.Request{Actor: "command line"}, username)
	return accountapi.ResetPath(token), err
}
