package server

import (
	"encoding/json"
	"time"

	"hubbub/internal/ledger"
)

// An auditEntry is one thing that an operator did.
type auditEntry struct {
	ID      int64           `json:"id"`
	At      time.Time       `json:"at"`
	Actor   string          `json:"actor"`
	Action  string          `json:"action"`
	Details json.RawMessage `json:"details"`
}

func asAuditEntry(entry ledger.Entry) auditEntry {
	return auditEntry{ID: entry.Seq, At: entry.At, Actor: entry.Actor, Action: entry.Kind, Details: entry.Data}
}

// auditLog answers with a page of one partition's audit log, newest first.
func (c *call) auditLog(p ledger.Partition) error {
	before, err := c.number("before", maxID, 1, maxID)
	if err != nil {
		return err
	}
	limit, err := c.number("limit", 50, 1, maxPerPage)
	if err != nil {
		return err
	}
	entries, err := c.server.ledger.Audit(c.ctx, p, before, int(limit))
	listed := make([]auditEntry, len(entries))
	for i, entry := range entries {
		listed[i] = asAuditEntry(entry)
	}
	return c.ok(object{"entries": listed}, err)
}
