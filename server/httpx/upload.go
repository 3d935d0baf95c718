package httpx

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"hubbub/internal/fair"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/photo"
)

var (
	errCutShort     = fault.Malformed("incomplete_body", "The body did not arrive whole and in time.")
	ErrBodyTooLarge = fault.TooLarge("too_large", "The body is too large.")
)

const (
	// A body up to this size arrives in memory. A larger one waits in a temporary file until it is whole.
	smallBodyBytes = 16 << 10
	// What a body counts for while it arrives: its buffers, and its connection's.
	arrivingBodyBytes = 64 << 10
)

// Upload reads the whole body, up to a limit.
func (c *Call) Upload(limit int64) ([]byte, error) {
	length := c.gin.Request.ContentLength
	if length > limit {
		return nil, tooLarge(limit)
	}
	defer c.holdForBody(arrivingBodyBytes).Release()
	if length < 0 || length > smallBodyBytes {
		length = smallBodyBytes
	}
	// The spare byte tells a small body from the start of a large one.
	source, body := c.Body(limit), make([]byte, length+1)
	size, err := io.ReadFull(source, body)
	switch {
	case err == nil:
		if body, err = c.spoolRest(body, source); err != nil {
			return nil, err
		}
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		body = body[:size]
	default:
		return nil, err
	}
	c.Fingerprint(body)
	return body, nil
}

// spoolRest returns a large body, of which start has been read. The buffer is used again for the rest.
func (c *Call) spoolRest(start []byte, rest io.Reader) ([]byte, error) {
	c.largeBody = c.holdForBody(maxJSONBytes)
	spool, discard, err := NewSpool()
	if err != nil {
		return nil, c.DiskFailed(err)
	}
	defer discard()
	if _, err = spool.Write(start); err == nil {
		_, err = io.CopyBuffer(struct{ io.Writer }{spool}, rest, start) // a file would make a buffer of its own
	}
	if err != nil {
		return nil, c.DiskFailed(err)
	}
	return os.ReadFile(spool.Name())
}

// NewSpool makes a temporary file for a body.
func NewSpool() (spool *os.File, discard func(), err error) {
	spool, err = os.CreateTemp("", "hubbub-body-")
	return spool, func() { _, _ = spool.Close(), os.Remove(spool.Name()) }, err
}

// DiskFailed turns a temporary file's error into a 503, and leaves any other as it is.
func (c *Call) DiskFailed(err error) error {
	if _, ourDisk := errors.AsType[*os.PathError](err); !ourDisk {
		return err
	}
	c.api.Logger.Error("cannot keep a request's body: make room in the temporary folder, or set TMPDIR", "error", err)
	return fmt.Errorf("%w: %w", ledger.ErrUnavailable, err)
}

// holdForBody takes a share of the bodies' budget. Slow requests need none, since they are few.
func (c *Call) holdForBody(bytes int64) *fair.Share {
	if c.route.slow || c.gin.Request.ContentLength == 0 {
		return nil
	}
	return c.api.Capacity.Bodies.Displace(c.client, bytes, c.evict)
}

// Body streams the request's body, up to a limit. Its errors are refusals. Its caller sets the fingerprint.
func (c *Call) Body(limit int64) io.Reader {
	return bodyReader{c, http.MaxBytesReader(c.gin.Writer, c.gin.Request.Body, limit), limit}
}

type bodyReader struct {
	call   *Call
	source io.Reader
	limit  int64
}

func (r bodyReader) Read(into []byte) (int, error) {
	c := r.call
	switch length := c.gin.Request.ContentLength; {
	case length == 0:
		return 0, io.EOF
	case length > r.limit:
		return 0, tooLarge(r.limit)
	}
	// Even an upload that has minutes left must keep coming.
	deadline := time.Now().Add(requestTimeout)
	if end, _ := c.Ctx.Deadline(); end.Before(deadline) {
		deadline = end
	}
	controller := http.NewResponseController(c.gin.Writer)
	_ = controller.SetReadDeadline(deadline)
	if c.evicted.Load() { // the new deadline may have replaced the eviction's
		c.evict()
		return 0, ledger.ErrOverloaded
	}
	size, err := r.source.Read(into)
	if _, exceeded := errors.AsType[*http.MaxBytesError](err); exceeded {
		return 0, tooLarge(r.limit)
	}
	// HTTP/1 would take the deadline's passing after the end for a hang-up. HTTP/2 would, between any two reads.
	if errors.Is(err, io.EOF) || c.gin.Request.ProtoMajor > 1 {
		_ = controller.SetReadDeadline(time.Time{})
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, errCutShort
	}
	return size, err
}

func tooLarge(limit int64) error {
	return ErrBodyTooLarge.Saying("The body may have at most %d KiB.", limit>>10)
}

// Image reads a body that is a picture.
func (c *Call) Image() ([]byte, error) {
	image, err := c.Upload(photo.MaxBytes)
	if errors.Is(err, ErrBodyTooLarge) {
		return nil, photo.ErrTooLarge
	}
	return image, err
}
