package realtime_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"hubbub/realtime"
)

var bareRequests = map[string][]byte{
	"websocket": socketRequest("a"),
	"sse":       []byte("GET /events?topics=a HTTP/1.1\r\nHost: test\r\n\r\n"),
}

// gather opens bare sockets, and waits for the snapshot of each.
func (s *site) gather(request []byte, n int) []net.Conn {
	s.t.Helper()
	crowd := make([]net.Conn, n)
	for i := range crowd {
		crowd[i] = s.connect(request)
	}
	for _, conn := range crowd {
		if _, err := bufio.NewReader(conn).ReadString('}'); err != nil {
			s.t.Fatal(err)
		}
		_ = conn.SetReadDeadline(time.Time{})
	}
	return crowd
}

// BenchmarkDelivery reports the time from Publish to the end of a fan-out, for each event and
// subscriber. The readers run in the same process.
func BenchmarkDelivery(b *testing.B) {
	const subscribers = 1000
	for transport, request := range bareRequests {
		for _, events := range []int{1, 50} {
			b.Run(fmt.Sprintf("%s/%d events a frame", transport, events), func(b *testing.B) {
				sent := make(chan time.Duration, 1)
				s := newSite(b, realtime.Options{PollEvery: never, DrainFor: 1, OnDelivery: func(lag time.Duration) { sent <- lag }})
				for _, conn := range s.gather(request, subscribers) {
					go func() { _, _ = io.Copy(io.Discard, conn) }()
				}
				s.awaitListeners(1)
				entries := slices.Repeat([]entry{{route: "a", text: strings.Repeat("x", 180)}}, events)

				var total, lag time.Duration
				for b.Loop() {
					time.Sleep(max(lag, 50*time.Millisecond)) // Let the hub rest, so that the lag is all work.
					s.publish(feed, s.log.commit(feed, entries...))
					lag = <-sent
					total += lag
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(total)/float64(b.N*events*subscribers), "ns/delivery")
			})
		}
	}
}

// BenchmarkIdleConnection reports the heap and stack of a subscribed connection, together with
// the bare socket of its client.
func BenchmarkIdleConnection(b *testing.B) {
	const connections = 4000
	inUse := func() float64 {
		runtime.GC()
		runtime.GC() // The second empties the pools.
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc + memory.StackInuse)
	}
	for transport, request := range bareRequests {
		b.Run(transport, func(b *testing.B) {
			var total float64
			for b.Loop() {
				s := newSite(b, realtime.Options{DrainFor: 1})
				before := inUse()
				crowd := s.gather(request, connections)
				total += inUse() - before
				for _, conn := range crowd {
					_ = conn.Close()
				}
				s.stop()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total/float64(b.N*connections), "B/connection")
		})
	}
}
