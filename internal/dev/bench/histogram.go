package bench

import (
	"math/bits"
	"sync/atomic"
	"time"
)

// Each doubling of microseconds has this many buckets, so a quantile is at most about 3% too high.
const (
	precisionBits = 5
	perDoubling   = 1 << precisionBits
)

// A histogram takes millions of latencies a second from many goroutines, without a lock.
type histogram [64 * perDoubling]atomic.Int64

// Latency is in milliseconds.
type Latency struct {
	P50 float64 `json:"p50_ms"`
	P99 float64 `json:"p99_ms"`
	Max float64 `json:"max_ms"`
}

func (h *histogram) add(d time.Duration) {
	micros := uint64(max(d.Microseconds(), 0))
	shift := max(bits.Len64(micros)-precisionBits-1, 0)
	h[shift*perDoubling+int(micros>>shift)].Add(1)
}

// quantile is the upper edge of the bucket that holds it.
func (h *histogram) quantile(q float64) float64 {
	var total, seen int64
	for i := range h {
		total += h[i].Load()
	}
	for i := range h {
		if seen += h[i].Load(); seen > 0 && float64(seen) >= q*float64(total) {
			shift := max(i/perDoubling-1, 0)
			return float64(uint64(i-shift*perDoubling+1)<<shift) / 1000
		}
	}
	return 0
}

func (h *histogram) latency() Latency {
	return Latency{P50: h.quantile(0.5), P99: h.quantile(0.99), Max: h.quantile(1)}
}
