//go:build unix

package realtime

import "syscall"

// A directWriter writes to a socket's descriptor without waiting for room. Going through the net.Conn would
// miss the cache three more times for each delivery.
//
// A closed descriptor is soon another person's, so nothing but frameWriter.close may close the socket, and that
// first ends all writing. net/http has let go of it, the library has only a loan, and the writer keeps it from its finalizer.
type directWriter struct {
	fd     int32
	isOpen bool // If not, every write goes through the backlog.
}

func (d *directWriter) open(w wire) {
	conn, ok := w.(syscall.Conn)
	if !ok {
		return
	}
	if socket, err := conn.SyscallConn(); err == nil {
		_ = socket.Control(func(fd uintptr) { d.fd, d.isOpen = int32(fd), true })
	}
}

// write returns how many bytes the socket took. It reports no error: the blocking write of the
// remainder meets the same one.
func (d *directWriter) write(bytes []byte) int {
	if !d.isOpen || len(bytes) == 0 {
		return 0
	}
	return sendNow(uintptr(d.fd), bytes)
}
