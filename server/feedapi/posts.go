package feedapi

import (
	"cmp"
	"context"
	"math"

	"hubbub/internal/account"
	"hubbub/internal/feed"
	"hubbub/internal/ledger"
	"hubbub/internal/photo"
	"hubbub/server/httpx"
)

func (h handlers) publish(c *httpx.Call) error {
	var draft feed.Draft
	if err := c.Decode(&draft); err != nil {
		return err
	}
	return c.Created(h.feed.Publish(c.Ctx, c.Request(), feed.Person{ID: c.Who.User.ID, Name: c.Who.User.Username}, draft))
}

func (h handlers) showPost(c *httpx.Call, id int64) error { return c.OK(h.feed.Post(c.Ctx, id)) }

func (h handlers) deletePost(c *httpx.Call, id int64) error {
	if c.Who.IsOperator() {
		c.Audit()
	}
	return c.NoContent(h.feed.Delete(c.Ctx, c.Request(), id, c.Who.User.ID, c.Who.IsOperator()))
}

func (h handlers) showThread(c *httpx.Call, id int64) error {
	after, err := c.QueryInt("after", 0, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	return c.OK(h.feed.Thread(c.Ctx, viewerOf(c.Who), id, after))
}

func changeLike(change func(ctx context.Context, request ledger.Request, post, user int64) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error { return c.NoContent(change(c.Ctx, c.Request(), id, c.Who.User.ID)) })
}

func (h handlers) listLiked(c *httpx.Call) error {
	ids, err := c.QueryIDs()
	if err != nil {
		return err
	}
	liked, err := h.feed.Liked(c.Ctx, c.Who.User.ID, ids)
	return c.OK(httpx.Object{"liked": liked}, err)
}

func (h handlers) timeline(c *httpx.Call, timeline feed.Timeline) error {
	before, limit, err := queryRun(c)
	if err != nil {
		return err
	}
	return c.OK(h.feed.Read(c.Ctx, timeline, before, limit))
}

func (h handlers) authorTimeline(c *httpx.Call, author account.User) error {
	return h.timeline(c, feed.By(author.ID).For(viewerOf(c.Who)))
}

// queryRun reads where a page of a list that runs from new to old begins, and how long it is.
func queryRun(c *httpx.Call) (before int64, limit int, err error) {
	if before, err = c.QueryInt("before", 0, 0, math.MaxInt64); err != nil {
		return 0, 0, err
	}
	length, err := c.QueryInt("limit", feed.PageSize, 1, feed.MaxPageSize)
	return min(before, httpx.MaxID), int(length), err
}

func (h handlers) previewPost(ctx context.Context, ids []int64) (httpx.Preview, error) {
	post, err := h.feed.Post(ctx, ids[0])
	preview := httpx.Preview{Title: post.Username, Description: post.Content}
	if len(post.Pictures) > 0 {
		preview.Image, preview.Description = post.Pictures[0].URL, cmp.Or(post.Content, post.Pictures[0].Alt)
	}
	if preview.Description != "" {
		preview.Title += ": " + preview.Description
	}
	return preview, err
}

// No shared cache may keep a picture, since its post can be deleted.
const pictureCaching = "private, max-age=86400"

func (h handlers) upload(c *httpx.Call) error {
	file, err := c.Image()
	if err != nil {
		return err
	}
	return c.Created(h.feed.Upload(c.Ctx, c.Who.User.ID, file))
}

func (h handlers) showPicture(c *httpx.Call, post int64) error {
	image, err := h.feed.Picture(c.Ctx, post, c.Param("picture"))
	if err == nil {
		c.SendCacheable(c.Param("picture"), pictureCaching, photo.ContentType, image)
	}
	return err
}
