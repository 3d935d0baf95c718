package server

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strings"

	"hubbub/internal/contest"
	"hubbub/internal/fault"
)

// withCandidate makes a handler of one that takes the path's {id} and {candidate}.
func withCandidate(handle func(c *call, id, candidate int64) error) func(*call) error {
	return withID(func(c *call, id int64) error {
		candidate, err := c.pathID("candidate")
		if err != nil {
			return err
		}
		return handle(c, id, candidate)
	})
}

// idList reads the parameter ids.
func (c *call) idList() (ids []int64, err error) {
	if c.query("ids") == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(c.query("ids"), ",") {
		id, ok := parseID(strings.TrimSpace(text))
		if !ok {
			return nil, fault.InvalidField("ids", "must be ids with commas between them")
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// tagged is ok for an answer that a browser may keep, and ask about by its ETag.
func (c *call) tagged(value any, err error) error {
	if err != nil {
		return err
	}
	body, err := json.Marshal(value)
	if err == nil {
		sum := sha256.Sum256(body)
		c.cacheable(hex.EncodeToString(sum[:12]), "no-cache", "application/json; charset=utf-8", body)
	}
	return err
}

// cacheable answers 304 if the caller has this body already. A proxy may have weakened its tag.
func (c *call) cacheable(tag, cacheControl, contentType string, body []byte) {
	tag = `"` + tag + `"`
	c.gin.Header("Etag", tag)
	c.gin.Header("Cache-Control", cacheControl)
	if held := c.gin.GetHeader("If-None-Match"); held == "*" || strings.Contains(held, tag) {
		c.gin.Status(http.StatusNotModified)
		return
	}
	c.gin.Data(http.StatusOK, contentType, body)
}

func (h contests) listCandidates(c *call, id int64) (err error) {
	if c.values.Has("ids") {
		return h.lookUpCandidates(c, id)
	}
	listing := contest.Listing{Sort: contest.Sort(c.query("sort")), Search: c.query("q")}
	if listing.Window, err = c.window(50); err != nil {
		return err
	}
	if listing.All, err = c.flag("all"); err != nil {
		return err
	}
	return c.tagged(h.service.Candidates(c.ctx, id, c.audience(), listing))
}

func (h contests) lookUpCandidates(c *call, id int64) error {
	ids, err := c.idList()
	if err != nil {
		return err
	}
	found, err := h.service.Lookup(c.ctx, id, c.audience(), ids)
	return c.tagged(contest.Page{Candidates: found, Total: int64(len(found))}, err)
}

func (h contests) showCandidate(c *call, id, candidate int64) error {
	found, err := h.service.Lookup(c.ctx, id, c.audience(), []int64{candidate})
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return contest.ErrUnknownCandidate
	default:
		return c.tagged(found[0], nil)
	}
}

func (h contests) addCandidate(c *call, id int64) error {
	var edit contest.Edit
	if err := c.decode(&edit); err != nil {
		return err
	}
	return c.created(h.service.AddCandidate(c.ctx, id, edit))
}

func (h contests) editCandidate(c *call, id, candidate int64) error {
	var edit contest.Edit
	if err := c.decode(&edit); err != nil {
		return err
	}
	return c.ok(h.service.EditCandidate(c.ctx, id, candidate, edit))
}

func (h contests) removeCandidate(c *call, id, candidate int64) error {
	return c.noContent(h.service.RemoveCandidate(c.ctx, id, candidate))
}

func (h contests) importCandidates(c *call, id int64) error {
	replace, err := c.flag("replace")
	if err != nil {
		return err
	}
	upload, err := c.uploadSheet()
	if err != nil {
		return err
	}
	return c.ok(h.service.Import(c.ctx, id, contest.Import{File: upload.data, Options: upload.options, Replace: replace, DryRun: upload.dryRun}))
}
