package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/internal/feed"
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

// auditLog answers with a page of one partition's audit log, newest first. Each addNames may add
// names to entries that give only a number.
func (c *call) auditLog(p ledger.Partition, addNames ...func([]ledger.Entry) error) error {
	before, err := c.number("before", maxID, 1, maxID)
	if err != nil {
		return err
	}
	limit, err := c.number("limit", 50, 1, maxPerPage)
	if err != nil {
		return err
	}
	entries, err := c.server.ledger.Audit(c.ctx, p, before, int(limit))
	for _, add := range addNames {
		if err == nil {
			err = add(entries)
		}
	}
	listed := make([]auditEntry, len(entries))
	for i, entry := range entries {
		listed[i] = asAuditEntry(entry)
	}
	return c.ok(object{"entries": listed}, err)
}

// An auditTrail is what is left to list of one partition's audit log.
type auditTrail struct {
	partition ledger.Partition
	before    int64
	entries   []ledger.Entry
}

// siteAudit lists what operators did to posts and to accounts as one log, newest first.
// The two share no sequence, so a cursor holds a place in each.
func siteAudit(c *call) error {
	limit, err := c.number("limit", 50, 1, maxPerPage)
	if err != nil {
		return err
	}
	posts, people := &auditTrail{partition: feed.Partition}, &auditTrail{partition: account.Partition}
	if posts.before, people.before, err = parseAuditCursor(c.query("cursor")); err != nil {
		return err
	}
	for _, trail := range []*auditTrail{posts, people} {
		// One more than is listed shows whether there is a next page.
		if trail.entries, err = c.server.ledger.Audit(c.ctx, trail.partition, trail.before, int(limit)+1); err != nil {
			return err
		}
	}
	if err := c.server.accounts.NameTokens(c.ctx, people.entries); err != nil {
		return err
	}

	type listedEntry struct {
		auditEntry
		Area ledger.Partition `json:"area"`
	}
	listed, next := []listedEntry{}, ""
	for trail := newerTrail(posts, people); trail != nil; trail = newerTrail(posts, people) {
		if len(listed) == int(limit) {
			next = fmt.Sprintf("%d.%d", posts.before, people.before)
			break
		}
		listed = append(listed, listedEntry{asAuditEntry(trail.entries[0]), trail.partition})
		trail.before, trail.entries = trail.entries[0].Seq, trail.entries[1:]
	}
	return c.ok(object{"entries": listed, "next": next}, nil)
}

// newerTrail returns the trail whose next entry is the later, or nil if both are spent.
func newerTrail(a, b *auditTrail) *auditTrail {
	switch {
	case len(a.entries) > 0 && (len(b.entries) == 0 || a.entries[0].At.After(b.entries[0].At)):
		return a
	case len(b.entries) > 0:
		return b
	default:
		return nil
	}
}

func parseAuditCursor(cursor string) (posts, people int64, err error) {
	if cursor == "" {
		return maxID - 1, maxID - 1, nil
	}
	first, second, _ := strings.Cut(cursor, ".")
	posts, postsOK := parseID(first)
	people, peopleOK := parseID(second)
	if !postsOK || !peopleOK {
		return 0, 0, fault.InvalidField("cursor", "must be the next of an earlier page")
	}
	return posts, people, nil
}
