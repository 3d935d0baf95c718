package httpx

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

var (
	errWrongMethod = &fault.Error{Code: "method_not_allowed"}
	errInternal    = &fault.Error{Code: "internal"}

	jsonType = []string{"application/json; charset=utf-8"}

	statuses = map[fault.Kind]int{
		fault.KindMalformed:       http.StatusBadRequest,
		fault.KindUnauthenticated: http.StatusUnauthorized,
		fault.KindForbidden:       http.StatusForbidden,
		fault.KindNotFound:        http.StatusNotFound,
		fault.KindConflict:        http.StatusConflict,
		fault.KindTooLarge:        http.StatusRequestEntityTooLarge,
		fault.KindInvalid:         http.StatusUnprocessableEntity,
		fault.KindThrottled:       http.StatusTooManyRequests,
		fault.KindUnavailable:     http.StatusServiceUnavailable,
	}
)

// An Object is a JSON answer too small to need a type.
type Object = map[string]any

// OK answers 200 with a value, unless the call that gave it failed.
func (c *Call) OK(value any, err error) error { return c.Reply(http.StatusOK, value, err) }

// Created answers 201 in the same way.
func (c *Call) Created(value any, err error) error { return c.Reply(http.StatusCreated, value, err) }

// NoContent answers 204 in the same way.
func (c *Call) NoContent(err error) error {
	if err == nil {
		c.gin.Status(http.StatusNoContent)
	}
	return err
}

// Reply answers with any status in the same way.
func (c *Call) Reply(status int, value any, err error) error {
	if err != nil {
		return err
	}
	body, err := json.Marshal(value)
	if err == nil {
		header := c.gin.Writer.Header()
		header["Content-Type"], header["Content-Length"] = jsonType, []string{strconv.Itoa(len(body))}
		c.gin.Status(status)
		_, _ = c.gin.Writer.Write(body) // a client that has gone needs no answer
	}
	return err
}

// Send answers 200 with a body that is not JSON.
func (c *Call) Send(contentType string, body []byte, err error) error {
	if err == nil {
		c.gin.Data(http.StatusOK, contentType, body)
	}
	return err
}

// finish answers a handler's error, and logs and counts the request.
func (c *Call) finish(err error) {
	level := slog.LevelDebug
	begun := c.gin.Writer.Written()
	if err != nil {
		refusal, status := c.refusalFor(err)
		c.api.OnRefusal(refusal.Code)
		if status == http.StatusInternalServerError && !errors.Is(c.Ctx.Err(), context.Canceled) {
			level = slog.LevelError
		}
		if !begun {
			c.refuse(refusal, status)
		}
	} else if c.route.Method != http.MethodGet && c.route.Access.role() != "" {
		level = slog.LevelInfo
	}
	// The query is left out, since it may hold what someone typed.
	if logger := c.api.Logger; logger.Enabled(c.Ctx, level) {
		details := []any{
			"id", c.id, "method", c.gin.Request.Method, "path", pathForLog(c.gin.Request.URL.Path),
			"status", c.gin.Writer.Status(), "took", time.Since(c.started),
		}
		// Anyone else's requests would show when they voted, and at whose page they looked.
		if c.route.Access.role() != "" {
			details = append(details, "who", c.Who.Person())
		}
		if err != nil {
			details = append(details, "error", err)
		}
		logger.Log(c.Ctx, level, "request", details...)
	}
	if err != nil && begun {
		panic(http.ErrAbortHandler) // cuts the connection, so that half an export cannot pass for a whole one
	}
}

func (c *Call) refusalFor(err error) (*fault.Error, int) {
	refusal, named := fault.As(err)
	switch {
	case errors.Is(err, errWrongMethod):
		return refusal, http.StatusMethodNotAllowed
	case named:
		return refusal, statuses[refusal.Kind]
	case store.Unavailable(err):
		return ledger.ErrUnavailable, http.StatusServiceUnavailable
	default:
		return errInternal.Saying("Something went wrong on our side. The server's log has it as request %s.", c.id),
			http.StatusInternalServerError
	}
}

func (c *Call) refuse(refusal *fault.Error, status int) {
	header := c.gin.Writer.Header()
	for _, promised := range []string{"Content-Disposition", "Content-Type", "Etag"} {
		delete(header, promised)
	}
	header["Cache-Control"] = noStore
	if refusal.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
	}
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	_ = c.Reply(status, struct {
		Error *fault.Error `json:"error"`
	}{refusal}, nil)
}

// OKWithETag is OK for an answer that a browser may keep, and ask about by its ETag.
func (c *Call) OKWithETag(value any, err error) error {
	if err != nil {
		return err
	}
	body, err := json.Marshal(value)
	if err == nil {
		sum := sha256.Sum256(body)
		c.SendCacheable(hex.EncodeToString(sum[:12]), "no-cache", jsonType[0], body)
	}
	return err
}

// SendCacheable answers 304 if the caller has this body already. A proxy may have weakened its tag.
func (c *Call) SendCacheable(tag, cacheControl, contentType string, body []byte) {
	tag = `"` + tag + `"`
	c.gin.Header("Etag", tag)
	c.gin.Header("Cache-Control", cacheControl)
	if held := c.gin.GetHeader("If-None-Match"); held == "*" || strings.Contains(held, tag) {
		c.gin.Status(http.StatusNotModified)
		return
	}
	c.gin.Data(http.StatusOK, contentType, body)
}

// What follows these in a path may be an IP address, a payment code, or a person's id, such as their mailbox.
var privateInPath = regexp.MustCompile(`(?s)/(addresses|payment-codes|roster)/.+`)

func pathForLog(path string) string {
	if strings.HasSuffix(path, "/roster/import") || strings.HasSuffix(path, "/roster/mail") {
		return path
	}
	return privateInPath.ReplaceAllString(path, "/$1/-")
}
