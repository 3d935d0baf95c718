package contest

import (
	"context"
	"fmt"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

var errUnknownUpload = fault.InvalidField("upload", "must name a photo that was sent to this contest within a day")

func imageOwner(contest int64) media.Owner { return media.Owner(Partition(contest)) }

func photoURL(contest int64, upload string) string {
	return fmt.Sprintf("/api/v1/contests/%d/photos/%s", contest, upload)
}

// Photo gives a thumbnail. Its name cannot be guessed, so a draft's need no other guard.
func (s *Service) Photo(ctx context.Context, id int64, upload string) ([]byte, error) {
	data, err := media.Get(ctx, s.db, imageOwner(id), upload)
	return data, store.OrMissing(err, ErrNotFound)
}

// SetPhoto gives a candidate the thumbnail of an image, in place of any link.
func (s *Service) SetPhoto(ctx context.Context, request ledger.Request, id, candidate int64, image []byte) (Candidate, error) {
	thumbnail, err := photo.Thumbnail(ctx, image)
	if err != nil {
		return Candidate{}, err
	}
	return s.changeCandidate(ctx, request, id, candidate, "", func(e *editor, c *Candidate) error {
		upload, err := media.Stage(ctx, e.Tx, imageOwner(id), thumbnail)
		if err != nil {
			return err
		}
		return e.useUpload(ctx, c, &upload)
	})
}

// StagePhoto keeps the thumbnail of an image for a CandidateEdit to name, so that a candidate and their
// photo are saved together or not at all.
func (s *Service) StagePhoto(ctx context.Context, id int64, image []byte) (string, error) {
	thumbnail, err := photo.Thumbnail(ctx, image)
	if err != nil {
		return "", err
	}
	return Kind.Stage(ctx, s.db, id, imageOwner(id), thumbnail)
}

// RemovePhoto removes an upload or a link.
func (s *Service) RemovePhoto(ctx context.Context, request ledger.Request, id, candidate int64) (Candidate, error) {
	return s.changeCandidate(ctx, request, id, candidate, "", func(e *editor, c *Candidate) error { return e.useUpload(ctx, c, new("")) })
}

// useUpload gives a candidate the staged thumbnail that a CandidateEdit names, if it names one.
func (e *editor) useUpload(ctx context.Context, c *Candidate, upload *string) error {
	if upload == nil {
		return nil
	}
	if isLink(c.Photo) { // the name of a file stays, for a later ZIP to match
		c.Photo = ""
	}
	if c.upload = *upload; c.upload == "" {
		return nil
	}
	return store.OrMissing(media.Use(ctx, e.Tx, imageOwner(e.ID), c.upload), errUnknownUpload)
}

// releaseUploads lets go of the old uploads that no candidate has now.
func (e *editor) releaseUploads(ctx context.Context) error {
	unused, err := store.All(ctx, e.Tx, store.Value[string], `SELECT id FROM images WHERE owner = $1 AND id = ANY($2)
		EXCEPT SELECT upload FROM candidates WHERE contest_id = $3 AND upload = ANY($2)`, string(imageOwner(e.ID)), e.oldUploads, e.ID)
	if err != nil {
		return err
	}
	return media.Release(ctx, e.Tx, imageOwner(e.ID), unused...)
}
