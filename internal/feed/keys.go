package feed

import (
	"slices"
	"strconv"
	"strings"

	"hubbub/internal/ledger"
)

// The partition's keys. Those that end in a colon are followed by a user's or a post's id.
const (
	keyPostID    = "global:postid"
	keyPostFloor = "global:postfloor"
	keyPost      = "post:postid:"
	keyPosts     = "posts:"
	keyDeleted   = "deleted"
	keyFollowing = "following:"
	keyFollower  = "follower:"
	keyReporters = "reporters:"
	keyReporting = "reporting:"
	keySizes     = "sizes"

	keyReceived = "receivepost:"
	keyPull     = "pull:"
	keyLastPull = "lastpull:"
	keyUnpushed = "unpushed"
)

// keptField is in the sizes and unpushed hashes from the start, so that their loss can be seen.
const keptField = "kept"

var scriptKeys = ledger.Keys{
	"postid": keyPostID, "postfloor": keyPostFloor, "post": keyPost, "posts": keyPosts, "deleted": keyDeleted,
	"following": keyFollowing, "follower": keyFollower, "reporters": keyReporters, "reporting": keyReporting,
	"sizes": keySizes, "received": keyReceived, "pull": keyPull, "lastpull": keyLastPull, "unpushed": keyUnpushed,
}

func numbered(prefix string, id int64) string { return prefix + strconv.FormatInt(id, 10) }

// Derived implements ledger.Deriver: home timelines refill on their first read.
func (s *Service) Derived(key string) bool {
	return slices.ContainsFunc([]string{keyReceived, keyPull, keyLastPull, keyUnpushed}, func(prefix string) bool {
		return strings.HasPrefix(key, prefix)
	})
}
