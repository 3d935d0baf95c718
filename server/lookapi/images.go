package lookapi

import (
	"context"
	"errors"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/server/httpx"
)

const (
	imageTimeout = 10 * time.Second
	keepForGood  = "public, max-age=31536000, immutable"
)

var errNoImage = ledger.ErrNoPartition

// shareRead joins the read of this name that is under way, or starts it. One caller's leaving does not end it.
func shareRead[T any](ctx context.Context, l *Look, name string, timeout time.Duration, read func(context.Context) (T, error)) (T, error) {
	found, err, _ := l.reads.Do(name, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		return read(ctx)
	})
	return found.(T), err
}

type storedImage struct {
	id      string
	data    []byte
	inDraft bool
}

func (l *Look) showLogo(c *httpx.Call) error {
	logo, err := shareRead(c.Ctx, l, "logo "+c.Query("v"), imageTimeout, func(ctx context.Context) (logo storedImage, err error) {
		logo.id, logo.data, err = l.site.Logo(ctx)
		return logo, err
	})
	switch {
	case errors.Is(err, media.ErrNotFound):
		return errNoImage
	case err != nil:
		return err
	case logo.id == c.Query("v"):
		c.SendCacheable(logo.id, keepForGood, photo.LogoContentType, logo.data)
	default: // an old mail shows today's logo
		c.SendCacheable(logo.id, "no-cache", photo.LogoContentType, logo.data)
	}
	return nil
}

func (l *Look) showBanner(c *httpx.Call) error {
	id := c.Param("banner")
	banner, err := shareRead(c.Ctx, l, "banner "+id, imageTimeout, func(ctx context.Context) (storedImage, error) { return l.readBanner(ctx, id) })
	switch {
	case errors.Is(err, media.ErrNotFound), err == nil && banner.inDraft && !c.Who.IsOperator():
		return errNoImage
	case err != nil:
		return err
	case banner.inDraft:
		c.SendCacheable(id, "private, no-cache", photo.ContentType, banner.data)
	default:
		c.SendCacheable(id, keepForGood, photo.ContentType, banner.data)
	}
	return nil
}

// readBanner looks among all kinds of event, since one picture may be a draft's and a published event's.
func (l *Look) readBanner(ctx context.Context, id string) (storedImage, error) {
	db := l.api.Ledger.Store().DB
	var owner media.Owner
	banner := storedImage{id: id, inDraft: true}
	for _, kind := range l.api.Kinds() {
		if !banner.inDraft {
			break
		}
		switch found, state, err := kind.FindBanner(ctx, db, event.Banner(id)); {
		case err == nil:
			owner, banner.inDraft = kind.BannerOwner(found), state == event.Draft
		case !errors.Is(err, media.ErrNotFound):
			return banner, err
		}
	}
	var err error
	banner.data, err = media.Get(ctx, db, owner, id)
	return banner, err
}

// BannerRoutes makes the routes that set and remove the banner of one kind of event, by that kind's way to change settings.
func BannerRoutes[Settings interface{ SetBanner(event.Banner) }, Answer any](api *httpx.API, kind event.Kind,
	update func(context.Context, ledger.Request, int64, func(Settings) error) (Answer, error)) []httpx.Route {
	set := func(c *httpx.Call, id int64, banner event.Banner) error {
		return c.OK(update(c.Ctx, c.Request(), id, func(s Settings) error {
			s.SetBanner(banner)
			return nil
		}))
	}
	upload := func(c *httpx.Call, id int64) error {
		image, err := c.Image()
		if err != nil {
			return err
		}
		banner, err := kind.StageBanner(c.Ctx, api.Ledger.Store().DB, id, image)
		if err != nil {
			return err
		}
		return set(c, id, banner)
	}
	path := "/" + kind.Table + "/{id}/banner"
	return []httpx.Route{
		httpx.Slow(httpx.Put(path, httpx.Operator, httpx.WithID(upload))),
		httpx.Delete(path, httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error { return set(c, id, "") })),
	}
}
