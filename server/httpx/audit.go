package httpx

import (
	"encoding/json"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

// An AuditEntry is one thing that an operator did.
type AuditEntry struct {
	ID      int64           `json:"id"`
	At      time.Time       `json:"at"`
	Actor   string          `json:"actor"`
	Action  string          `json:"action"`
	Details json.RawMessage `json:"details"`
	// Area is set in a list of several partitions' entries.
	Area ledger.Partition `json:"area,omitempty"`
}

// AuditLog answers with a page of one partition's audit log, as AuditEntries reads it.
func (c *Call) AuditLog(p ledger.Partition, addNames ...func([]ledger.Entry) error) error {
	before, err := c.QueryInt("before", MaxID, 1, MaxID)
	if err != nil {
		return err
	}
	limit, err := c.QueryInt("limit", 50, 1, MaxPerPage)
	if err != nil {
		return err
	}
	entries, err := c.AuditEntries(p, before, limit, addNames...)
	return c.OK(Object{"entries": entries}, err)
}

// AuditEntries lists them newest first, from just before an id. Each addNames may add names to entries that give only a number.
func (c *Call) AuditEntries(p ledger.Partition, before, limit int64, addNames ...func([]ledger.Entry) error) ([]AuditEntry, error) {
	entries, err := c.api.Ledger.Audit(c.Ctx, p, before, int(limit))
	for _, add := range addNames {
		if err == nil {
			err = add(entries)
		}
	}
	if err == nil {
		err = participant.NameEntries(c.Ctx, c.api.Ledger.Store().DB, p, entries)
	}
	listed := make([]AuditEntry, len(entries))
	for i, entry := range entries {
		listed[i] = AuditEntry{ID: entry.Seq, At: entry.At, Actor: entry.Actor, Action: entry.Kind, Details: entry.Data}
	}
	return listed, err
}
