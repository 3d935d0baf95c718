package realtime

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"time"
)

// canHijack looks beneath a framework's wrappers, which offer Hijack even where it would panic.
func canHijack(w http.ResponseWriter) bool {
	for {
		wrapper, ok := w.(interface{ Unwrap() http.ResponseWriter })
		if !ok {
			_, ok = w.(http.Hijacker)
			return ok
		}
		w = wrapper.Unwrap()
	}
}

// hijack takes the socket from net/http, whose goroutine and buffers are then freed.
// It also returns any bytes that had been read past the request.
func hijack(w http.ResponseWriter) (conn net.Conn, early []byte, err error) {
	conn, buffers, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, nil, fmt.Errorf("take over the connection: %w", err)
	}
	if n := buffers.Reader.Buffered(); n > 0 {
		early, _ = buffers.Peek(n)
	}
	return conn, bytes.Clone(early), nil
}

// responseHead encodes the answer on a hijacked socket.
func responseHead(status int, header http.Header) []byte {
	header.Set("Date", time.Now().UTC().Format(http.TimeFormat))
	var head bytes.Buffer
	fmt.Fprintf(&head, "HTTP/1.1 %d %s\r\n", status, http.StatusText(status))
	_ = header.Write(&head) // A buffer takes everything.
	head.WriteString("\r\n")
	return head.Bytes()
}
