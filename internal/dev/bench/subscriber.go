package bench

import (
	"bytes"
	"context"
	"net"
	"net/http"

	"hubbub/internal/client"
)

// sourceKey names the address, in a context, from which liveClient dials.
type sourceKey struct{}

// liveClient resets its connections when it closes them, so that runs do not use up the ports.
var liveClient = &http.Client{Transport: &http.Transport{
	ResponseHeaderTimeout: requestPatience,
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		dialer := net.Dialer{Timeout: requestPatience}
		if from, ok := ctx.Value(sourceKey{}).(net.IP); ok {
			dialer.LocalAddr = &net.TCPAddr{IP: from}
		}
		conn, err := dialer.DialContext(ctx, network, address)
		if tcp, ok := conn.(*net.TCPConn); ok {
			_ = tcp.SetLinger(0)
		}
		return conn, err
	},
}}

// live is a token's identity, for live connections.
func (s Site) live(token string) client.Client {
	return client.Client{URL: s.Admin.URL, Token: token, HTTP: liveClient}
}

// Dial opens a WebSocket at any server, and sends its first messages.
func Dial(ctx context.Context, address string, header http.Header, messages ...string) (client.Socket, error) {
	return client.Client{URL: address, Header: header, HTTP: liveClient}.Dial(ctx, "", messages...)
}

// field finds a string in a frame without parsing it. The value must have no escapes.
func field(frame []byte, name string) []byte {
	_, value, _ := bytes.Cut(frame, []byte(`"`+name+`":"`))
	value, _, _ = bytes.Cut(value, []byte(`"`))
	return value
}
