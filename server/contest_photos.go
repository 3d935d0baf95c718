package server

import (
	"crypto/sha256"
	"errors"
	"io"
	"os"

	"hubbub/internal/photo"
)

func (h contestAPI) showPhoto(c *call, id int64) error {
	name := c.gin.Param("photo")
	thumbnail, err := h.service.Photo(c.ctx, id, name)
	if err == nil {
		c.cacheable(name, "public, max-age=31536000, immutable", photo.ContentType, thumbnail)
	}
	return err
}

func (c *call) uploadImage() ([]byte, error) {
	image, err := c.upload(photo.MaxBytes)
	if errors.Is(err, errBodyTooLarge) {
		return nil, photo.ErrTooLarge
	}
	return image, err
}

func (h contestAPI) stagePhoto(c *call, id int64) error {
	image, err := c.uploadImage()
	if err != nil {
		return err
	}
	upload, err := h.service.StagePhoto(c.ctx, id, image)
	return c.created(object{"upload": upload}, err)
}

func (h contestAPI) uploadPhoto(c *call, id, candidate int64) error {
	image, err := c.uploadImage()
	if err != nil {
		return err
	}
	return c.ok(h.service.SetPhoto(c.ctx, id, candidate, image))
}

func (h contestAPI) removePhoto(c *call, id, candidate int64) error {
	return c.ok(h.service.RemovePhoto(c.ctx, id, candidate))
}

// importPhotos spools the ZIP to disk: it may be larger than memory, and its index is at the end.
func (h contestAPI) importPhotos(c *call, id int64) error {
	dryRun, err := c.flag("dry_run")
	if err != nil {
		return err
	}
	spool, discard, err := newSpool()
	if err != nil {
		return c.diskFailed(err)
	}
	defer discard()
	archive, err := c.spoolArchive(spool)
	if err != nil {
		return err
	}
	return c.ok(h.service.ImportPhotos(c.ctx, id, archive, dryRun))
}

func (c *call) spoolArchive(spool *os.File) (*photo.Archive, error) {
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(spool, hash), c.body(photo.MaxArchiveBytes))
	if errors.Is(err, errBodyTooLarge) {
		return nil, photo.ErrArchiveTooLarge
	}
	if err != nil {
		return nil, c.diskFailed(err)
	}
	c.fingerprint(hash.Sum(nil))
	return photo.OpenArchive(spool, size)
}
