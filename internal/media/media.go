// Package media stores images. Each has an owner, and is named by its content, so that its address
// cannot be guessed and browsers may keep it for ever.
//
// An image is staged first, which may be slow, and then used by the change that shows it.
package media

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"hubbub/internal/store"
)

const (
	idBytes = 16
	// An image that nothing uses is kept this long after it was staged.
	stagingLife = 24 * time.Hour
)

// ErrNotFound says that the owner has no such image. store.OrMissing turns it into a refusal.
var ErrNotFound = store.ErrNoRows

// An Owner is what images belong to, such as "contest:1".
type Owner string

// IsID reports whether an image could have this id.
func IsID(id string) bool {
	hash, err := hex.DecodeString(id)
	return err == nil && len(hash) == idBytes
}

// Get reads an image.
func Get(ctx context.Context, q store.Querier, owner Owner, id string) ([]byte, error) {
	if !IsID(id) {
		return nil, ErrNotFound
	}
	return store.Value[[]byte](q.Row(ctx, `SELECT data FROM images WHERE owner = $1 AND id = $2`, string(owner), id))
}

// Stage keeps an image for a day, and returns its id.
func Stage(ctx context.Context, tx *store.Tx, owner Owner, data []byte) (string, error) {
	sum := sha256.Sum256(data)
	id := hex.EncodeToString(sum[:idBytes])
	_, err := tx.Exec(ctx, `INSERT INTO images (owner, id, used, staged_until, data) VALUES ($1, $2, FALSE, $3, $4)
		ON CONFLICT (owner, id) DO UPDATE SET staged_until = excluded.staged_until`,
		string(owner), id, time.Now().Add(stagingLife).UnixMilli(), data)
	return id, err
}

// GetStaged is Get for an image that will be kept for another hour, so that a change has time to use it.
func GetStaged(ctx context.Context, q store.Querier, owner Owner, id string) ([]byte, error) {
	return store.Value[[]byte](q.Row(ctx, `SELECT data FROM images WHERE owner = $1 AND id = $2 AND staged_until > $3`,
		string(owner), id, time.Now().Add(time.Hour).UnixMilli()))
}

// Count says how many images an owner has.
func Count(ctx context.Context, q store.Querier, owner Owner) (int, error) {
	return store.Value[int](q.Row(ctx, `SELECT count(*) FROM images WHERE owner = $1`, string(owner)))
}

// Use keeps images until they are released.
func Use(ctx context.Context, tx *store.Tx, owner Owner, ids ...string) error {
	return changeEach(ctx, tx, ids, `UPDATE images SET used = TRUE, staged_until = 0 WHERE id = ANY($1) AND owner = $2`, string(owner))
}

// Copy gives another owner its own copies of images, in use.
func Copy(ctx context.Context, tx *store.Tx, from, to Owner, ids ...string) error {
	return changeEach(ctx, tx, ids, `INSERT INTO images (owner, id, used, staged_until, data)
		SELECT CAST($3 AS TEXT), id, TRUE, 0, data FROM images WHERE id = ANY($1) AND owner = $2
		ON CONFLICT (owner, id) DO UPDATE SET used = TRUE, staged_until = 0`, string(from), string(to))
}

// changeEach runs a statement that must change one row for each of the ids, which are its $1.
func changeEach(ctx context.Context, tx *store.Tx, ids []string, statement string, args ...any) error {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if slices.ContainsFunc(ids, func(id string) bool { return !IsID(id) }) {
		return ErrNotFound
	}
	changed, err := tx.Exec(ctx, statement, append([]any{ids}, args...)...)
	if err == nil && changed != int64(len(ids)) {
		return ErrNotFound
	}
	return err
}

// Release marks images as unused, and deletes the owner's unused ones unless they are still staged.
func Release(ctx context.Context, tx *store.Tx, owner Owner, ids ...string) error {
	if len(ids) > 0 {
		if _, err := tx.Exec(ctx, `UPDATE images SET used = FALSE WHERE owner = $1 AND id = ANY($2)`, string(owner), ids); err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, `DELETE FROM images WHERE owner = $1 AND NOT used AND staged_until < $2`, string(owner), time.Now().UnixMilli())
	return err
}

// Delete removes images at once, even if they are used or staged.
func Delete(ctx context.Context, tx *store.Tx, owner Owner, ids ...string) error {
	tx.NoteErasure()
	_, err := tx.Exec(ctx, `DELETE FROM images WHERE owner = $1 AND id = ANY($2)`, string(owner), ids)
	return err
}

// Expire deletes the unused images that are no longer staged, of all owners whose names begin with a prefix.
func Expire(ctx context.Context, tx *store.Tx, prefix Owner) error {
	_, err := tx.Exec(ctx, `DELETE FROM images WHERE NOT used AND staged_until < $1 AND owner LIKE $2`, time.Now().UnixMilli(), string(prefix)+"%")
	return err
}
