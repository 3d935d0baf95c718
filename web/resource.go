package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// A resource is a fixed answer, compressed once when first asked for.
type resource struct {
	contentType string
	etag        string
	body        []byte
	gzipped     func() []byte
}

func newResource(contentType string, body []byte) *resource {
	sum := sha256.Sum256(body)
	return &resource{
		contentType: contentType,
		etag:        fmt.Sprintf(`"%x"`, sum[:12]),
		body:        body,
		gzipped:     sync.OnceValue(func() []byte { return compress(body) }),
	}
}

func (res *resource) serve(w http.ResponseWriter, r *http.Request, status int) {
	header := w.Header()
	header.Add("Vary", "Accept-Encoding")
	// Weak, because it stands for both encodings.
	header.Set("ETag", "W/"+res.etag)
	if status == http.StatusOK && strings.Contains(r.Header.Get("If-None-Match"), res.etag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	body := res.body
	if acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		body = res.gzipped()
	}
	header.Set("Content-Type", res.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only when the visitor has left.
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, quality, weighted := strings.Cut(offer, ";q="); coding == "gzip" {
			return !weighted || strings.Trim(quality, "0.") != ""
		}
	}
	return false
}

// compress ignores errors: the level is valid, and a buffer takes every write.
func compress(body []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(body)
	_ = writer.Close()
	return packed.Bytes()
}
