package ledger

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/store"
)

const (
	// A group ends with the batch that brings it to this many entries.
	maxGroup = 2000
	// How many fields prelude.lua gives an entry.
	entryFields = 10
)

// readJournal returns the entries after the watermark, having checked that they extend it.
// That of a frozen partition is only for the editor that holds its lease.
func (w *partitionWorker) readJournal(ctx context.Context, mark watermark, editor string) (meta, []Entry, error) {
	var messages *redis.XMessageSliceCmd
	answered := w.breaker.watch()
	found, err := w.readWithMeta(ctx, func(pipe redis.Pipeliner) {
		messages = pipe.XRangeN(ctx, w.keys.Key(journalKey), streamID(mark.Seq+1), "+", maxGroup)
	})
	answered()
	if err != nil {
		return meta{}, nil, fmt.Errorf("read the journal of %s: %w", w.partition, err)
	}
	if found.state == stateFrozen && found.holder == editor {
		found.state = stateReady
	}
	if cause := found.divergence(mark); cause != "" {
		return found, nil, cause
	}
	if err := messages.Err(); store.Unavailable(err) {
		return found, nil, fmt.Errorf("read the journal of %s: %w", w.partition, err)
	}
	var entries []Entry
	for _, message := range messages.Val() {
		if len(entries) < maxGroup {
			entries = append(entries, parseEntries(message)...)
		}
	}
	if count, pending := int64(len(entries)), found.head.Seq-mark.Seq; count < min(pending, maxGroup) || count > pending {
		return found, nil, divergence("gap")
	}
	head := mark.Position
	for _, entry := range entries {
		if entry.Seq != head.Seq+1 || entry.previousID != head.ID {
			return found, nil, divergence("forked")
		}
		head = entry.position()
	}
	return found, entries, nil
}

func streamID(seq int64) string { return strconv.FormatInt(seq, 10) + "-0" }

// parseEntries reads the entries of one batch. A damaged message leaves a gap, or extends no chain.
func parseEntries(message redis.XMessage) []Entry {
	fields := strings.Split(text(message.Values["entries"]), "\x00")
	if len(fields)%entryFields != 0 {
		return nil
	}
	entries := make([]Entry, len(fields)/entryFields)
	first := number(strings.TrimSuffix(message.ID, "-0")) - int64(len(entries)) + 1
	for i := range entries {
		field := fields[i*entryFields:]
		entries[i] = Entry{
			Seq: first + int64(i), ID: field[0], previousID: field[1],
			Kind: field[2], At: time.UnixMilli(number(field[3])).UTC(), Data: json.RawMessage(field[4]),
			request: field[5], fingerprint: field[6], Actor: field[7], proof: field[8], Secret: field[9],
		}
	}
	return entries
}
