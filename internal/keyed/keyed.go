// Package keyed makes keyed hashes (HMAC-SHA-256) cheaply enough for every request.
package keyed

import (
	"crypto/hmac"
	"crypto/sha256"
	"hash"
	"sync"
)

// A Hash has one key, which it prepares once instead of for each sum. It is safe for concurrent use.
type Hash struct{ states sync.Pool }

type state struct {
	mac     hash.Hash
	scratch []byte
}

// New returns the Hash of a key.
func New(key []byte) *Hash {
	return &Hash{sync.Pool{New: func() any { return &state{mac: hmac.New(sha256.New, key)} }}}
}

// Sum hashes the parts as one text.
func (h *Hash) Sum(parts ...string) [sha256.Size]byte {
	s := h.states.Get().(*state)
	defer h.states.Put(s)
	s.scratch = s.scratch[:0]
	for _, part := range parts {
		s.scratch = append(s.scratch, part...)
	}
	s.mac.Reset()
	s.mac.Write(s.scratch)
	s.scratch = s.mac.Sum(s.scratch[:0])
	return [sha256.Size]byte(s.scratch)
}
