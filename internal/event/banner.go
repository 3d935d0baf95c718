package event

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

const bannerPath = "/api/v1/banners/"

var errUnknownBanner = fault.InvalidField("banner", "must be uploaded with PUT, or be empty")

// A Banner is the id of an image, or empty. In JSON it is the image's address.
type Banner string

// URL is a path on this site, or empty.
func (b Banner) URL() string {
	if b == "" {
		return ""
	}
	return bannerPath + string(b)
}

// MarshalJSON writes the URL.
func (b Banner) MarshalJSON() ([]byte, error) { return json.Marshal(b.URL()) }

// UnmarshalJSON reads a URL. Null clears it.
func (b *Banner) UnmarshalJSON(data []byte) error {
	var url string
	err := json.Unmarshal(data, &url)
	if *b = Banner(strings.TrimPrefix(url, bannerPath)); url != "" && !media.IsID(string(*b)) {
		return errUnknownBanner
	}
	return err
}

// BannerOwner owns an event's banner.
func (k Kind) BannerOwner(id int64) media.Owner { return media.Owner(k.Partition(id) + "/banner") }

// StageBanner makes a banner of an image, and keeps it for the event's settings to name.
func (k Kind) StageBanner(ctx context.Context, db *store.DB, id int64, image []byte) (Banner, error) {
	image, err := photo.Banner(ctx, image)
	if err != nil {
		return "", err
	}
	staged, err := k.Stage(ctx, db, id, k.BannerOwner(id), image)
	return Banner(staged), err
}

// Stage is media.Stage for an image of an event, which must exist.
func (k Kind) Stage(ctx context.Context, db *store.DB, id int64, owner media.Owner, image []byte) (staged string, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		if _, err := store.Value[int64](tx.Row(ctx, `SELECT id FROM `+k.Table+` WHERE id = $1`, id)); err != nil {
			return store.OrMissing(err, ledger.ErrNoPartition)
		}
		staged, err = media.Stage(ctx, tx, owner, image)
		return err
	})
	return staged, err
}

// FindBanner gives an event that has this banner, a published one if there is any, or else media.ErrNotFound.
func (k Kind) FindBanner(ctx context.Context, q store.Querier, banner Banner) (id int64, state State, err error) {
	err = q.Row(ctx, `SELECT id, state FROM `+k.Table+` WHERE banner = $1 ORDER BY state = 'draft', id LIMIT 1`, string(banner)).Scan(&id, &state)
	return id, state, err
}

// bannerOf is empty also for an event that is not stored yet.
func (k Kind) bannerOf(ctx context.Context, tx *store.Tx, id int64) (string, error) {
	return store.Value[string](tx.Row(ctx, `SELECT coalesce(max(banner), '') FROM `+k.Table+` WHERE id = $1`, id))
}

// followBanner keeps the image that an event's row now names, and lets go of the one before. An event that
// was made from another's settings gets its own copy.
func (k Kind) followBanner(ctx context.Context, tx *store.Tx, id int64, before string) error {
	after, err := k.bannerOf(ctx, tx, id)
	if err != nil || after == before {
		return err
	}
	if after != "" {
		if err = media.Use(ctx, tx, k.BannerOwner(id), after); errors.Is(err, media.ErrNotFound) {
			err = k.copyBanner(ctx, tx, id, after)
		}
		if err != nil {
			return err
		}
	}
	return media.Release(ctx, tx, k.BannerOwner(id), before)
}

func (k Kind) copyBanner(ctx context.Context, tx *store.Tx, to int64, banner string) error {
	from, err := store.Value[int64](tx.Row(ctx, `SELECT id FROM `+k.Table+` WHERE banner = $1 AND id <> $2 LIMIT 1`, banner, to))
	if err != nil {
		return store.OrMissing(err, errUnknownBanner)
	}
	return media.Copy(ctx, tx, k.BannerOwner(from), k.BannerOwner(to), banner)
}
