// Package outbox holds what leaves the site after a commit: webhooks and mail. A domain adds a message in the
// transaction that causes it, and any node delivers it, at least once. An event's webhook messages go in order;
// mails go each by itself.
package outbox

import (
	"context"
	"log/slog"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Health is what the console warns of.
type Health struct {
	// Webhooks has the failures in a row of each event's webhook that is failing.
	Webhooks map[ledger.Partition]int64 `json:"webhooks"`
	// Mails counts each event's mails that have failed. The site's own are under "".
	Mails map[ledger.Partition]int64 `json:"mails"`
}

// ReadHealth reads that of the whole site.
func ReadHealth(ctx context.Context, q store.Querier) (h Health, err error) {
	if h.Webhooks, err = store.Map[ledger.Partition, int64](ctx, q, `SELECT part, attempts FROM outbox_queues WHERE attempts > 0`); err != nil {
		return h, err
	}
	h.Mails, err = store.Map[ledger.Partition, int64](ctx, q, `SELECT part, count(*) FROM outbox_mails WHERE failed_at > 0 GROUP BY part`)
	return h, err
}

// report leaves outages to the ledger.
func report(ctx context.Context, message string, err error) {
	if err != nil && ctx.Err() == nil && !store.Unavailable(err) {
		slog.WarnContext(ctx, message, "error", err)
	}
}
