package contest

import (
	"sync"

	"github.com/segmentio/encoding/json"
)

// maxDecodedBytes bounds the texts that one decodedTexts keeps. Past it, all are forgotten.
const maxDecodedBytes = 1 << 20

// A decodedTexts decodes JSON that a whole crowd reads from Redis, once. Its key is the text itself,
// so it is never stale. Results share their slices, which must not be changed.
type decodedTexts[T any] struct {
	mu     sync.Mutex
	values map[string]T
	bytes  int
}

func (d *decodedTexts[T]) decode(text string) (T, error) {
	d.mu.Lock()
	value, known := d.values[text]
	d.mu.Unlock()
	if known {
		return value, nil
	}
	var fresh T
	if err := json.Unmarshal([]byte(text), &fresh); err != nil {
		return value, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.bytes += len(text); d.values == nil || d.bytes > maxDecodedBytes {
		d.values, d.bytes = map[string]T{}, len(text)
	}
	d.values[text] = fresh
	return fresh, nil
}
