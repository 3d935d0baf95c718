package realtime

import (
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
)

const (
	// cursorSeparator joins the cursors of several topics.
	cursorSeparator = "~"
	maxCursorBytes  = 256
	tagBytes        = 6
)

// A cursor is a position in the log, as seen through one topic.
type cursor struct {
	// tag stands for the topic, so that another topic's cursor, or another person's, is not used.
	tag string
	at  Position
}

func tagOf(name, key string) string {
	sum := sha256.Sum256([]byte(name + "\x00" + key))
	return base64.RawURLEncoding.EncodeToString(sum[:tagBytes])
}

func (c cursor) String() string {
	return c.tag + "." + strconv.FormatInt(c.at.Seq, 36) + "." + base64.RawURLEncoding.EncodeToString([]byte(c.at.ID))
}

// parseCursor accepts only what String writes, with an id that is safe to look up in SQL.
func parseCursor(text string) (cursor, bool) {
	if len(text) > maxCursorBytes {
		return cursor{}, false
	}
	tagText, rest, _ := strings.Cut(text, ".")
	seqText, idText, _ := strings.Cut(rest, ".")
	tag, tagErr := base64.RawURLEncoding.DecodeString(tagText)
	seq, seqErr := strconv.ParseInt(seqText, 36, 64)
	id, idErr := base64.RawURLEncoding.DecodeString(idText)
	if tagErr != nil || seqErr != nil || idErr != nil || len(tag) != tagBytes || seq < 0 || !printable(string(id)) {
		return cursor{}, false
	}
	c := cursor{tag: base64.RawURLEncoding.EncodeToString(tag), at: Position{Seq: seq, ID: string(id)}}
	return c, c.String() == text
}

// parseCursors returns the well-formed cursors of a joined list, up to a limit.
// Of several for one topic it keeps the newest.
func parseCursors(joined string, limit int) map[string]Position {
	positions := map[string]Position{}
	for text := range strings.SplitSeq(joined, cursorSeparator) {
		c, ok := parseCursor(text)
		if !ok {
			continue
		}
		if kept, seen := positions[c.tag]; (seen && c.at.Seq > kept.Seq) || (!seen && len(positions) < limit) {
			positions[c.tag] = c.at
		}
	}
	return positions
}
