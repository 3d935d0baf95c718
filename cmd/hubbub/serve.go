package main

import (
	"context"
	"log/slog"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/https"
	"hubbub/internal/store"
)

type serveCommand struct {
	Node   nodeFlags  `embed:""`
	HTTPS  httpsFlags `embed:""`
	Stores storeFlags `embed:""`
}

func (c serveCommand) Run(ctx context.Context, t terminal) error {
	if err := c.HTTPS.settle(&c.Node); err != nil {
		return err
	}
	config, discard := c.Node.config(t.err), store.DiscardIfNew(c.Stores.Data)
	n, err := startNode(ctx, c.Node, config, c.Stores.config())
	if err != nil {
		discard()
		return err
	}
	var certificates *https.Manager
	if c.HTTPS.Domain != "" {
		if certificates, err = n.useHTTPS(c.HTTPS, c.Stores.Data, config.Logger); err != nil {
			n.close()
			discard()
			return err
		}
	}
	defer n.close()
	defer context.AfterFunc(ctx, func() { config.Logger.Info("stopping", "cause", context.Cause(ctx)) })()

	// The authority comes to the site's own ports, so they are served before there is a certificate.
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return n.server.Serve(running, n.listener) })
	group.Go(func() (err error) {
		if certificates != nil {
			err = certificates.Start(running)
		}
		if err == nil {
			err = n.announce(running, t, config.Logger)
		}
		if running.Err() != nil {
			return nil
		}
		return err
	})
	return group.Wait()
}

// announce says that the site is up, and what to do next.
func (n *node) announce(ctx context.Context, t terminal, logger *slog.Logger) error {
	setupPath, err := n.server.SetupPath(ctx)
	if err != nil {
		return err
	}
	if err := n.stores.SetAddress(ctx, n.publicURL); err != nil {
		logger.Warn(`cannot record the site's address for "hubbub recover"`, "error", err)
	}
	n.sayIfRestored(t)
	t.say("Hubbub is listening on %s", n.localURL)
	n.sayWhereInTheNetwork(t)
	if setupPath != "" {
		t.say("This site has no admin yet. Make one within a day at this link, which works once:\n\n  %s\n", n.publicURL+setupPath)
	}
	if n.stores.RedisInProcess() {
		t.say("Redis runs inside this process, which serves a hall. For a larger crowd or a second node, use --redis-url.")
	}
	return nil
}
