// Package like is the likes of the site's feed and of each room: one a person, which can be taken back.
//
// Likes are a crowd's write, so scripts decide them in batches, a commit stores a group of them in a few
// statements, and viewers are sent each post's latest total. Whoever owns the posts says who may like
// which, and keeps each total in the post's row.
package like

import (
	"context"
	_ "embed" // for Lua
	"strconv"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Lua goes in a ledger.Library as Shared. like.lua lists what it gives each script.
//
//go:embed like.lua
var Lua string

const (
	// A hash for each post that has likes: its total; person → 1 if theirs counts or 0, and then any
	// browser; and that browser → "=" and the person.
	likesPrefix = "likes:"
	likedKey    = "liked" // hash: the posts that have one, so that a lost one is noticed
)

// Keys adds those that Lua needs to a script's own.
func Keys(own ledger.Keys) ledger.Keys {
	own["likes"], own["liked"] = likesPrefix, likedKey
	return own
}

// Key names the hash of a post's likes.
func Key(post int64) string { return likesPrefix + strconv.FormatInt(post, 10) }

// The kinds of entry that Lua makes. Their data is a Change.
const (
	KindLiked   = "liked"
	KindUnliked = "unliked"
)

// A Change is a like that was given or taken back, with the total that it led to.
type Change struct {
	PostID int64  `json:"post_id"`
	Person string `json:"person"`
	Likes  int64  `json:"likes"`
	// The rest is for places where guests may like.
	Browser   string `json:"browser"`
	Address   string `json:"address"`
	OverLimit bool   `json:"over_limit"`
	Uncounted bool   `json:"uncounted"`
}

const selectLikes = `SELECT post_id, person, browser, counted FROM likes WHERE part = $1`

// Restore loads a partition's likes.
func Restore(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	load.HSet(likedKey, "loaded", "yes")
	return loadLikes(ctx, tx, load, map[int64]int64{}, selectLikes+` ORDER BY post_id`, string(p))
}

// Reload patches Redis after an edit has changed or deleted the likes of some posts, and gives their totals.
func Reload(ctx context.Context, edit *ledger.Edit, p ledger.Partition, posts []int64) (map[int64]int64, error) {
	totals := map[int64]int64{}
	for _, post := range posts {
		totals[post] = 0
		edit.Patch.Delete(Key(post))
		edit.Patch.HDel(likedKey, post)
	}
	return totals, loadLikes(ctx, edit.Tx, edit.Patch, totals, selectLikes+` AND post_id = ANY($2) ORDER BY post_id`, string(p), append([]int64{}, posts...))
}

func loadLikes(ctx context.Context, tx *store.Tx, load *ledger.Loader, totals map[int64]int64, query string, args ...any) error {
	var liked []int64
	err := tx.Each(ctx, func(row store.Row) error {
		var post, worth int64
		var person, browser string
		var counted bool
		err := row.Scan(&post, &person, &browser, &counted)
		if counted {
			worth = 1
		}
		if len(liked) == 0 || liked[len(liked)-1] != post {
			liked = append(liked, post)
		}
		totals[post] += worth
		load.HSet(Key(post), person, strconv.FormatInt(worth, 10)+browser)
		if browser != "" {
			load.HSet(Key(post), browser, "="+person)
		}
		return err
	}, query, args...)
	for _, post := range liked {
		load.HSet(Key(post), "total", totals[post])
		load.HSet(likedKey, post, 1)
	}
	return err
}
