package main

import (
	"context"

	"hubbub/internal/store"
)

type serveCommand struct {
	Node   nodeFlags  `embed:""`
	Stores storeFlags `embed:""`
}

func (c serveCommand) Run(ctx context.Context, t terminal) error {
	config, discard := c.Node.config(t.err), store.DiscardIfNew(c.Stores.Data)
	n, err := startNode(ctx, c.Node, config, c.Stores.config())
	if err != nil {
		discard()
		return err
	}
	defer n.close()
	setupPath, err := n.server.SetupPath(ctx)
	if err != nil {
		return err
	}
	if err := n.stores.SetAddress(ctx, n.publicURL); err != nil {
		config.Logger.Warn(`cannot record the site's address for "hubbub recover"`, "error", err)
	}
	if n.stores.FoundRestored {
		t.say("This database is a restored copy.")
		sayRestored(t, false)
	}
	t.say("Hubbub is listening on %s", n.localURL)
	n.sayWhereInTheNetwork(t)
	if setupPath != "" {
		t.say("This site has no admin yet. Make one within a day at this link, which works once:\n\n  %s\n", n.publicURL+setupPath)
	}
	if n.stores.RedisInProcess() {
		t.say("Redis runs inside this process, which serves a hall. For a larger crowd or a second node, use --redis-url.")
	}
	defer context.AfterFunc(ctx, func() { config.Logger.Info("stopping", "cause", context.Cause(ctx)) })()
	return n.server.Serve(ctx, n.listener)
}
