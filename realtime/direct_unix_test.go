//go:build unix

package realtime

import (
	"io"
	"net"
	"testing"
)

// A keptConn stays open when it is closed, like a descriptor that another connection has been given.
type keptConn struct{ *net.TCPConn }

func (keptConn) Close() error { return nil }

func TestNothingIsWrittenToADescriptorThatWasClosed(t *testing.T) {
	t.Parallel()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	peer, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer peer.Close()
	conn, err := listener.AcceptTCP()
	if err != nil {
		t.Fatal(err)
	}

	var out frameWriter
	out.open(NewHub(Bus{}, nil, Options{}), keptConn{conn})
	out.write([]byte("before"), nil)
	out.close()
	out.write([]byte("after"), nil)
	out.writeLast([]byte("last"), longAgo)
	_ = conn.Close()
	if got, err := io.ReadAll(peer); err != nil || string(got) != "before" {
		t.Errorf("the peer got %q, %v", got, err)
	}
}
