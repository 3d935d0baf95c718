package realtime

import "time"

// AgeSockets stands in for time in which no WebSocket's peer has been heard.
func (h *Hub) AgeSockets(by time.Duration) {
	h.eachConnection(0, func(c *connection) {
		if socket, ok := c.transport.(*webSocket); ok {
			socket.aliveAt.Add(-int64(by))
		}
	})
}
