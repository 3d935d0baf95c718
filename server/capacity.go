package server

import (
	"cmp"
	"net"
	"net/http"
	"sync"
	"time"

	"hubbub/internal/fair"
	"hubbub/realtime"
)

// capacity is all that a node's requests compete for. Each part is shared fairly between addresses.
type capacity struct {
	requests, slowRequests, bodies, liveConnections *fair.Budget
	drawings                                        *fair.Queue

	silentConnections *fair.Budget
	silent            sync.Map // each such connection's share
}

func newCapacity(config Config) *capacity {
	return &capacity{
		requests:          fair.NewBudget(maxRequestsInFlight),
		slowRequests:      fair.NewBudget(maxSlowRequestsInFlight),
		bodies:            fair.NewBudget(maxArrivingBodyBytes),
		liveConnections:   fair.NewBudget(int64(cmp.Or(config.MaxConnections, realtime.DefaultMaxConnections))),
		drawings:          fair.NewQueue(fair.Cores, maxQueuedDrawings),
		silentConnections: fair.NewBudget(maxSilentConnections),
	}
}

// noteConnection bounds the connections that are idle, or have not finished their headers.
func (c *capacity) noteConnection(conn net.Conn, state http.ConnState) {
	if share, found := c.silent.LoadAndDelete(conn); found {
		share.(*fair.Share).Release()
	}
	if state == http.StateNew || state == http.StateIdle {
		client := household(peer(conn.RemoteAddr().String()))
		c.silent.Store(conn, c.silentConnections.Displace(client, 1, func() { _ = conn.Close() }))
	}
}

// admitLive finds room for a live connection.
func (s *Server) admitLive(r *http.Request, evict func()) (release func()) {
	if share := s.capacity.liveConnections.Take(household(s.origins.proxies.client(r)), 1, evict); share != nil {
		return share.Release
	}
	return nil
}

// evict ends the call, to make room for another. It is the one method that other goroutines may use.
func (c *call) evict() {
	c.evicted.Store(true)
	c.cancel()
	controller, now := http.NewResponseController(c.gin.Writer), time.Now()
	_, _ = controller.SetReadDeadline(now), controller.SetWriteDeadline(now.Add(partingTimeout))
}

func headerLines(r *http.Request) (count int) {
	for _, values := range r.Header {
		count += len(values)
	}
	return count
}
