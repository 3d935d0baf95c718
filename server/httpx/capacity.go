package httpx

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/fair"
	"hubbub/internal/store"
)

const defaultMaxConnections = 50_000

// Capacity is all that a node's requests compete for. Each part is shared fairly between addresses.
type Capacity struct {
	Requests, SlowRequests, Downloads, Bodies, LiveConnections *fair.Budget
	ImageCaptchas                                              *fair.Queue

	IdleConnections *fair.Budget
	idle            sync.Map // each such connection's share
	streams         atomic.Int64
}

func newCapacity(maxConnections int) *Capacity {
	return &Capacity{
		Requests:        fair.NewBudget(maxRequests),
		SlowRequests:    fair.NewBudget(MaxSlowRequests),
		Downloads:       fair.NewBudget(maxDownloads),
		Bodies:          fair.NewBudget(MaxArrivingBodyBytes),
		LiveConnections: fair.NewBudget(int64(cmp.Or(maxConnections, defaultMaxConnections))),
		ImageCaptchas:   fair.NewQueue(fair.Cores, maxQueuedImageCaptchas),
		IdleConnections: fair.NewBudget(maxIdleConnections),
	}
}

// noteConnection bounds the connections that are idle, or have not finished their headers.
func (c *Capacity) noteConnection(conn net.Conn, state http.ConnState) {
	if share, found := c.idle.LoadAndDelete(conn); found {
		share.(*fair.Share).Release()
	}
	if state == http.StateNew || state == http.StateIdle {
		client := clientKey(peer(conn.RemoteAddr().String()))
		socket := conn
		if secure, ok := conn.(*tls.Conn); ok {
			socket = secure.NetConn() // TLS would wait to say goodbye, under the budget's lock
		}
		c.idle.Store(conn, c.IdleConnections.Displace(client, 1, func() { _ = socket.Close() }))
	}
}

// AwaitOnlyStreams returns true once all that is left of the requests is live streams over HTTP/2.
// Those are still in their handlers, so a server's Shutdown would wait for them.
func (c *Capacity) AwaitOnlyStreams(ctx context.Context) bool {
	for store.Sleep(ctx, 20*time.Millisecond) {
		if c.streams.Load() > 0 && c.Requests.Free() == maxRequests {
			return true
		}
	}
	return false
}

// becomeStream stops counting the call as a request, if it will last as long as its live connection.
func (c *Call) becomeStream() (end func()) {
	if c.gin.Request.ProtoMajor == 1 {
		return func() {}
	}
	c.slot.Release()
	c.api.Capacity.streams.Add(1)
	return func() { c.api.Capacity.streams.Add(-1) }
}

// AdmitLive finds room for a live connection.
func (a *API) AdmitLive(r *http.Request, evict func()) (release func()) {
	if share := a.Capacity.LiveConnections.Take(clientKey(a.origins.proxies.Client(r)), 1, evict); share != nil {
		return share.Release
	}
	return nil
}

// evict ends the call, to make room for another. It is the one method that other goroutines may use.
func (c *Call) evict() {
	c.evicted.Store(true)
	c.cancel()
	controller, now := http.NewResponseController(c.gin.Writer), time.Now()
	_, _ = controller.SetReadDeadline(now), controller.SetWriteDeadline(now.Add(lingerTimeout))
}

func headerLines(r *http.Request) (count int) {
	for _, values := range r.Header {
		count += len(values)
	}
	return count
}
