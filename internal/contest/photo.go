package contest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

const (
	photoIDBytes = 16
	// A thumbnail that no candidate was given is kept this long.
	stagingLife = 24 * time.Hour
)

var errUnknownUpload = fault.InvalidField("upload", "must name a photo that was sent to this contest within a day")

// photoURL names a thumbnail by its content, so browsers may keep it for ever.
func photoURL(contest int64, upload string) string {
	return fmt.Sprintf("/api/v1/contests/%d/photos/%s", contest, upload)
}

func isUploadName(upload string) bool {
	hash, err := hex.DecodeString(upload)
	return err == nil && len(hash) == photoIDBytes
}

// Photo gives a thumbnail. Its name cannot be guessed, so a draft's need no other guard.
func (s *Service) Photo(ctx context.Context, id int64, upload string) ([]byte, error) {
	if !isUploadName(upload) {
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

// StagePhoto keeps the thumbnail of an image for an Edit to name, so that a candidate and their photo
// are saved together or not at all.
func (s *Service) StagePhoto(ctx context.Context, id int64, image []byte) (upload string, err error) {
	thumbnail, err := photo.Thumbnail(ctx, image)
	if err != nil {
		return "", err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := loadContest(ctx, tx, id); err != nil {
			return err
		}
		upload, err = storePhoto(ctx, tx, id, thumbnail, time.Now().Add(stagingLife).UnixMilli())
		return err
	})
	return upload, err
}

// takeUpload gives a candidate the staged thumbnail that an Edit names, if it names one.
func (c *Candidate) takeUpload(ctx context.Context, tx *store.Tx, contest int64, upload *string) error {
	if upload == nil {
		return nil
	}
	c.dropPhoto()
	switch c.upload = *upload; {
	case c.upload == "":
		return nil
	case !isUploadName(c.upload):
		return errUnknownUpload
	}
	found, err := tx.Exec(ctx, `UPDATE photos SET staged_until = 0 WHERE contest_id = $1 AND id = $2`, contest, c.upload)
	if err == nil && found == 0 {
		return errUnknownUpload
	}
	return err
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

// prunePhotos deletes what no candidate has and nobody is about to attach.
func prunePhotos(ctx context.Context, tx *store.Tx, contest int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM photos WHERE contest_id = $1 AND staged_until < $2
		AND NOT EXISTS (SELECT 1 FROM candidates WHERE contest_id = $1 AND upload = photos.id)`, contest, time.Now().UnixMilli())
	return err
}
