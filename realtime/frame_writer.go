package realtime

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// flushBytes is the most that one blocking write takes on, so that progress shows.
	flushBytes = 64 << 10
	// partOverhead is what a place in the backlog costs, so that tiny frames are bounded too.
	partOverhead = 32
)

// longAgo, as a deadline, interrupts a read or a write.
var longAgo = time.Unix(1, 0)

// A wire is the part of a net.Conn that a connection needs.
type wire interface {
	io.ReadWriteCloser
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}

// A frameWriter writes whole frames to a wire in order, and never blocks. What the socket will not
// take at once goes to a backlog, which has a goroutine only for as long as it holds anything.
type frameWriter struct {
	hub     *Hub
	wire    wire
	flusher sync.WaitGroup

	mu     sync.Mutex
	direct directWriter
	// backlog refers to frames that other writers share, and never changes their bytes.
	backlog  [][]byte
	queued   int
	largest  int
	flushing bool
	sealed   bool // nothing more is accepted
	done     bool // nothing more is written
}

func (fw *frameWriter) open(h *Hub, w wire) {
	fw.hub, fw.wire = h, w
	if fw.direct.open(w); !fw.direct.isOpen {
		h.indirect.Store(true)
	}
}

// write sends head and then body, which may be nil. Neither may be changed afterwards.
func (fw *frameWriter) write(head, body []byte) {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.writeLocked(head, body)
}

// writeLast sends the final bytes, if any, and gives the peer until a deadline to hang up.
func (fw *frameWriter) writeLast(last []byte, hangUp time.Time) {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.writeLocked(last, nil)
	if !fw.sealed {
		fw.sealed = true
		fw.endReadingAt(hangUp)
	}
}

// endReadingAt makes the connection's reader, which may be parked, give up at a deadline.
func (fw *frameWriter) endReadingAt(deadline time.Time) {
	_ = fw.wire.SetReadDeadline(deadline)
	fw.hub.idle.wake(fw.direct.fd)
}

func (fw *frameWriter) writeLocked(head, body []byte) {
	if fw.sealed {
		return
	}
	written := 0
	if !fw.flushing {
		written = fw.writeDirect(head, body)
	}
	if written == len(head)+len(body) {
		return
	}
	fw.enqueue(head[min(written, len(head)):])
	fw.enqueue(body[max(written-len(head), 0):])
	if fw.queued-fw.largest+partOverhead*len(fw.backlog) > fw.hub.options.MaxQueuedBytes {
		fw.cutLocked()
	} else if !fw.flushing {
		fw.flushing = true
		fw.flusher.Go(fw.flush)
	}
}

var joinBuffers = sync.Pool{New: func() any { return new([flushBytes]byte) }}

// writeDirect returns how much the socket took. Short of a very large frame, it makes one call.
func (fw *frameWriter) writeDirect(head, body []byte) int {
	if len(body) == 0 {
		return fw.direct.write(head)
	}
	if len(head)+len(body) > flushBytes {
		written := fw.direct.write(head)
		if written == len(head) {
			written += fw.direct.write(body)
		}
		return written
	}
	buffer, _ := joinBuffers.Get().(*[flushBytes]byte)
	defer joinBuffers.Put(buffer)
	return fw.direct.write(append(append(buffer[:0], head...), body...))
}

func (fw *frameWriter) enqueue(part []byte) {
	if len(part) > 0 {
		fw.backlog = append(fw.backlog, part)
		fw.queued += len(part)
		fw.largest = max(fw.largest, len(part))
	}
}

func (fw *frameWriter) flush() {
	for parts := fw.nextParts(0); parts != nil; {
		if _, gathers := fw.wire.(*net.TCPConn); !gathers && len(parts) > 1 {
			parts = net.Buffers{bytes.Join(parts, nil)} // or each part would be a TLS record and a system call
		}
		written, err := parts.WriteTo(fw.wire)
		timedOut := errors.Is(err, os.ErrDeadlineExceeded)
		if timedOut && written == 0 {
			fw.cut()
		} else if err != nil && !timedOut {
			fw.abandon()
		}
		parts = fw.nextParts(int(written))
	}
}

// nextParts drops the bytes that have been written, and returns those to write next.
// When there are none, the writer goes back to writing directly.
func (fw *frameWriter) nextParts(written int) net.Buffers {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	if fw.done {
		return nil
	}
	fw.dequeue(written)
	if len(fw.backlog) == 0 {
		fw.backlog, fw.largest, fw.flushing = nil, 0, false
		_ = fw.wire.SetWriteDeadline(time.Time{})
		return nil
	}
	_ = fw.wire.SetWriteDeadline(time.Now().Add(fw.hub.options.Patience))
	var parts net.Buffers
	for room := flushBytes; room > 0 && len(parts) < len(fw.backlog); {
		part := fw.backlog[len(parts)]
		parts = append(parts, part[:min(room, len(part))])
		room -= len(part)
	}
	return parts
}

func (fw *frameWriter) dequeue(written int) {
	fw.queued -= written
	whole := 0
	for ; whole < len(fw.backlog) && written >= len(fw.backlog[whole]); whole++ {
		written -= len(fw.backlog[whole])
	}
	if fw.backlog = slices.Delete(fw.backlog, 0, whole); written > 0 {
		fw.backlog[0] = fw.backlog[0][written:]
	}
}

func (fw *frameWriter) isBehind() bool {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	return fw.flushing
}

// cut gives up on a reader that is too slow. It will resume from its cursor.
func (fw *frameWriter) cut() {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.cutLocked()
}

func (fw *frameWriter) cutLocked() {
	if !fw.done {
		fw.hub.counts.readersCut.Add(1)
		fw.abandonLocked()
	}
}

// abandon drops the backlog and wakes the connection's reader, which closes it.
// Closing here could block a fan-out, because TLS says goodbye first.
func (fw *frameWriter) abandon() {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.abandonLocked()
}

func (fw *frameWriter) abandonLocked() {
	if !fw.done {
		fw.sealed, fw.done, fw.backlog = true, true, nil
		_ = fw.wire.SetWriteDeadline(longAgo)
		fw.endReadingAt(longAgo)
	}
}

// close waits for the backlog to be written or abandoned, and closes the wire.
func (fw *frameWriter) close() {
	fw.writeLast(nil, longAgo)
	fw.flusher.Wait()
	fw.mu.Lock()
	fw.done = true
	fw.mu.Unlock()
	_ = fw.wire.Close()
}
