package siteapi

import (
	"strconv"
	"strings"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/server/httpx"
)

// An auditTrail is what is left to list of one partition's audit log.
type auditTrail struct {
	partition ledger.Partition
	before    int64
	entries   []httpx.AuditEntry
}

// auditedPartitions share no sequence, so a cursor holds a place in each.
var auditedPartitions = []ledger.Partition{feed.Partition, account.Partition, ledger.Deletions}

// audit lists what operators did to posts and to accounts, and the events that they deleted, as one log, newest first.
func (s *Site) audit(c *httpx.Call) error {
	limit, err := c.QueryInt("limit", 50, 1, httpx.MaxPerPage)
	if err != nil {
		return err
	}
	trails, err := parseAuditCursor(c.Query("cursor"))
	if err != nil {
		return err
	}
	nameTokens := func(entries []ledger.Entry) error { return s.api.Accounts.NameTokens(c.Ctx, entries) }
	for _, trail := range trails {
		// One more than is listed shows whether there is a next page.
		if trail.entries, err = c.AuditEntries(trail.partition, trail.before, limit+1, nameTokens); err != nil {
			return err
		}
	}

	listed, next := []httpx.AuditEntry{}, ""
	for trail := newestTrail(trails); trail != nil; trail = newestTrail(trails) {
		if len(listed) == int(limit) {
			next = auditCursor(trails)
			break
		}
		trail.entries[0].Area = trail.partition
		listed = append(listed, trail.entries[0])
		trail.before, trail.entries = trail.entries[0].ID, trail.entries[1:]
	}
	return c.OK(httpx.Object{"entries": listed, "next": next}, nil)
}

// newestTrail returns the trail whose next entry is the latest, or nil if all are spent.
func newestTrail(trails []*auditTrail) (newest *auditTrail) {
	for _, trail := range trails {
		if len(trail.entries) > 0 && (newest == nil || !newest.entries[0].At.After(trail.entries[0].At)) {
			newest = trail
		}
	}
	return newest
}

func auditCursor(trails []*auditTrail) string {
	places := make([]string, len(trails))
	for i, trail := range trails {
		places[i] = strconv.FormatInt(trail.before, 10)
	}
	return strings.Join(places, ".")
}

func parseAuditCursor(cursor string) (trails []*auditTrail, err error) {
	places := strings.Split(cursor, ".")
	for i, partition := range auditedPartitions {
		before, ok := int64(httpx.MaxID-1), cursor == ""
		if !ok && len(places) == len(auditedPartitions) {
			before, ok = httpx.ParseID(places[i])
		}
		if !ok {
			return nil, fault.InvalidField("cursor", "must be the next of an earlier page")
		}
		trails = append(trails, &auditTrail{partition: partition, before: before})
	}
	return trails, nil
}
