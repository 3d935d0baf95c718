package feed

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/jpeg"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/feed/posting"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

// MaxPictures is how many pictures a post may have.
const MaxPictures = 4

// The ways in which pictures are refused.
var (
	ErrTooManyPictures = fault.Invalid("too_many_pictures", fmt.Sprintf("A post may have at most %d pictures.", MaxPictures))
	ErrNoUpload        = fault.Invalid("picture_not_uploaded", "You have uploaded no such picture in the last 23 hours. Upload it again.")
	ErrUploadLimit     = fault.Conflict("picture_limit", "You have uploaded as many pictures as anyone may in a day. Try again tomorrow.")
)

// An Upload is a picture that its owner may put in a post. The post gets its own copy.
type Upload struct {
	ID     string `json:"id"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// An Attachment names an upload for a new post.
type Attachment struct {
	ID  string `json:"id"`
	Alt string `json:"alt"`
}

// A Picture is part of a post.
type Picture struct {
	Upload
	Alt string `json:"alt"`
	URL string `json:"url,omitempty"`
}

// A pictureList is a post's pictures as they are stored: JSON, or nothing. Scripts pass it on unread.
type pictureList string

func (list pictureList) decode(post int64) (pictures []Picture, err error) {
	if list != "" {
		err = json.Unmarshal([]byte(list), &pictures)
	}
	for i := range pictures {
		pictures[i].URL = fmt.Sprintf("/api/v1/posts/%d/pictures/%s", post, pictures[i].ID)
	}
	return pictures, err
}

const uploadOwners = "uploads:"

func uploadsOf(user int64) media.Owner  { return media.Owner(numbered(uploadOwners, user)) }
func picturesOf(post int64) media.Owner { return media.Owner(numbered("post:", post)) }

// Upload keeps a picture for a day, upright and without metadata. Nobody can read it until it is posted.
func (s *Service) Upload(ctx context.Context, user int64, file []byte) (Upload, error) {
	image, err := photo.Picture(ctx, file)
	if err != nil {
		return Upload{}, err
	}
	var id string
	err = s.db.Write(ctx, func(tx *store.Tx) (err error) {
		if err := media.Expire(ctx, tx, uploadOwners); err != nil {
			return err
		}
		if id, err = media.Stage(ctx, tx, uploadsOf(user), image); err != nil {
			return err
		}
		count, err := media.Count(ctx, tx, uploadsOf(user))
		if count > s.options.MaxUploads {
			return ErrUploadLimit
		}
		return err
	})
	if err != nil {
		return Upload{}, err
	}
	return measure(id, image)
}

func measure(id string, image []byte) (Upload, error) {
	size, err := jpeg.DecodeConfig(bytes.NewReader(image))
	return Upload{ID: id, Width: size.Width, Height: size.Height}, err
}

// Picture reads one of a post's pictures.
func (s *Service) Picture(ctx context.Context, post int64, id string) ([]byte, error) {
	image, err := media.Get(ctx, s.db, picturesOf(post), id)
	return image, store.OrMissing(err, ErrNoPost)
}

// attach finds the uploads that a new post names.
func (s *Service) attach(ctx context.Context, author int64, attachments []Attachment) (pictureList, error) {
	switch {
	case len(attachments) == 0:
		return "", nil
	case len(attachments) > MaxPictures:
		return "", ErrTooManyPictures
	}
	pictures := make([]Picture, len(attachments))
	for i, attachment := range attachments {
		if err := posting.CheckField("alt", attachment.Alt); err != nil {
			return "", err
		}
		image, err := media.GetStaged(ctx, s.db, uploadsOf(author), attachment.ID)
		if err != nil {
			return "", store.OrMissing(err, ErrNoUpload)
		}
		pictures[i].Alt = attachment.Alt
		if pictures[i].Upload, err = measure(attachment.ID, image); err != nil {
			return "", err
		}
	}
	return pictureList(event.Encode(pictures)), nil
}

func (list pictureList) ids() ([]string, error) {
	pictures, err := list.decode(0)
	ids := make([]string, len(pictures))
	for i, picture := range pictures {
		ids[i] = picture.ID
	}
	return ids, err
}

func copyPictures(ctx context.Context, tx *store.Tx, posted change) error {
	ids, err := posted.Pictures.ids()
	if err != nil || len(ids) == 0 {
		return err
	}
	// Another post with the picture may have been deleted a moment ago. A refusal here would fail the whole group.
	return store.OrMissing(media.Copy(ctx, tx, uploadsOf(posted.UserID), picturesOf(posted.PostID), ids...), nil)
}

func deletePictures(ctx context.Context, tx *store.Tx, deleted change, list pictureList) error {
	ids, err := list.ids()
	if err != nil || len(ids) == 0 {
		return err
	}
	if err := media.Delete(ctx, tx, picturesOf(deleted.PostID), ids...); err != nil {
		return err
	}
	return media.Delete(ctx, tx, uploadsOf(deleted.UserID), ids...)
}
