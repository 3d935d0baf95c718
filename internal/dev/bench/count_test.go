package bench

import (
	"math"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
)

func TestQuantilesAreAtMostThreePercentHigh(t *testing.T) {
	var h histogram
	for millis := range 1000 {
		h.add(time.Duration(millis+1) * time.Millisecond)
	}
	for q, want := range map[float64]float64{0.001: 1, 0.5: 500, 0.99: 990, 1: 1000} {
		if got := h.quantile(q); got < want || got > want*1.032 {
			t.Errorf("quantile %v = %v, want %v", q, got, want)
		}
	}
	h.add(math.MaxInt64)
	h.add(-time.Second)
}

func TestMissingAndRepeatedDeliveriesAreFound(t *testing.T) {
	counted := newTally(2, 12)
	counted.count(0, []byte(`[{"content":"^0xx"},{"content":"^11"}]`), func(int) {})
	counted.count(1, []byte(`^11 ^11 ^12`), func(int) {})
	got := counted.deliveries(new(histogram))
	testkit.Equal(t, "deliveries", got, Deliveries{Expected: 24, Delivered: 3, Repeated: 2})
	testkit.Equal(t, "the error", got.Err().Error(), "3 of 24 deliveries arrived in time, and 2 came twice")
}

func TestAServerThatHoldsUpTheSenderShowsAsLatency(t *testing.T) {
	const each = 20 * time.Millisecond
	slow := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(each) }))
	defer slow.Close()
	result, err := Load{Count: 10, Connections: 1, Rate: 1e6}.Send(t.Context(), nil, "", slow.URL, http.StatusCreated, func(int) Request { return Request{Path: "/"} })
	testkit.Check(t, err)
	testkit.Equal(t, "the last request waited for all before it", result.Latency.Max >= 199, true)
	testkit.Equal(t, "the error", result.Err().Error(), `an unexpected 200 saying ""`)
}
