//go:build !unix

package realtime

// A directWriter takes nothing on this system, so every write goes through the backlog.
type directWriter struct {
	fd     int32
	isOpen bool
}

func (*directWriter) open(wire) {}

func (*directWriter) write([]byte) int { return 0 }
