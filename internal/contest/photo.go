package contest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"hubbub/internal/photo"
	"hubbub/internal/store"
)

const photoIDBytes = 16

// photoURL names a thumbnail by its content, so browsers may keep it for ever.
func photoURL(contest int64, upload string) string {
	return fmt.Sprintf("/api/v1/contests/%d/photos/%s", contest, upload)
}

// Photo gives a thumbnail. Its name cannot be guessed, so a draft's need no other guard.
func (s *Service) Photo(ctx context.Context, id int64, upload string) ([]byte, error) {
	if hash, err := hex.DecodeString(upload); err != nil || len(hash) != photoIDBytes {
		return nil, ErrNotFound
	}
	data, err := store.Value[[]byte](s.db.Row(ctx, `SELECT data FROM photos WHERE contest_id = $1 AND id = $2`, id, upload))
	return data, store.OrMissing(err, ErrNotFound)
}

// SetPhoto gives a candidate the thumbnail of an image, in place of any link.
func (s *Service) SetPhoto(ctx context.Context, id, candidate int64, image []byte) (Candidate, error) {
	thumbnail, err := photo.Thumbnail(ctx, image)
	if err != nil {
		return Candidate{}, err
	}
	return s.changeCandidate(ctx, id, candidate, "", func(tx *store.Tx, c *Candidate) (err error) {
		c.dropPhoto()
		c.upload, err = storePhoto(ctx, tx, id, thumbnail, 0)
		return err
	})
}

// RemovePhoto removes an upload or a link.
func (s *Service) RemovePhoto(ctx context.Context, id, candidate int64) (Candidate, error) {
	return s.changeCandidate(ctx, id, candidate, "", func(_ *store.Tx, c *Candidate) error {
		c.dropPhoto()
		return nil
	})
}

// dropPhoto keeps the name of a file, for a later ZIP to match.
func (c *Candidate) dropPhoto() {
	if c.upload = ""; isLink(c.Photo) {
		c.Photo = ""
	}
}

func storePhoto(ctx context.Context, tx *store.Tx, contest int64, thumbnail []byte, stagedUntil int64) (string, error) {
	sum := sha256.Sum256(thumbnail)
	upload := hex.EncodeToString(sum[:photoIDBytes])
	_, err := tx.Exec(ctx, `INSERT INTO photos (contest_id, id, staged_until, data) VALUES ($1, $2, $3, $4)
		ON CONFLICT (contest_id, id) DO UPDATE SET staged_until = greatest(photos.staged_until, excluded.staged_until)`,
		contest, upload, stagedUntil, thumbnail)
	return upload, err
}

// prunePhotos deletes what no candidate has and no ZIP import is about to attach.
func prunePhotos(ctx context.Context, tx *store.Tx, contest int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM photos WHERE contest_id = $1 AND staged_until < $2
		AND NOT EXISTS (SELECT 1 FROM candidates WHERE contest_id = $1 AND upload = photos.id)`, contest, time.Now().UnixMilli())
	return err
}
