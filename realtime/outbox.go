package realtime

import (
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

// An outbox writes whole frames to a wire in order, and never blocks. What the socket will not
// take at once goes to a backlog, which has a goroutine only for as long as it holds anything.
type outbox struct {
	hub     *Hub
	wire    wire
	flusher sync.WaitGroup

	mu     sync.Mutex
	direct directWriter
	// backlog refers to frames that other outboxes share, and never changes their bytes.
	backlog  [][]byte
	queued   int
	largest  int
	flushing bool
	sealed   bool // nothing more is accepted
	done     bool // nothing more is written
}

func (o *outbox) open(h *Hub, w wire) {
	o.hub, o.wire = h, w
	o.direct.open(w)
}

// write sends head and then body, which may be nil. Neither may be changed afterwards.
func (o *outbox) write(head, body []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.writeLocked(head, body)
}

// writeLast sends the final bytes, if any, and gives the peer until a deadline to hang up.
func (o *outbox) writeLast(last []byte, hangUp time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.writeLocked(last, nil)
	if !o.sealed {
		o.sealed = true
		_ = o.wire.SetReadDeadline(hangUp)
	}
}

func (o *outbox) writeLocked(head, body []byte) {
	if o.sealed {
		return
	}
	written := 0
	if !o.flushing {
		written = o.writeDirect(head, body)
	}
	if written == len(head)+len(body) {
		return
	}
	o.enqueue(head[min(written, len(head)):])
	o.enqueue(body[max(written-len(head), 0):])
	if o.queued-o.largest+partOverhead*len(o.backlog) > o.hub.options.MaxQueuedBytes {
		o.cutLocked()
	} else if !o.flushing {
		o.flushing = true
		o.flusher.Go(o.flush)
	}
}

var joinBuffers = sync.Pool{New: func() any { return new([flushBytes]byte) }}

// writeDirect returns how much the socket took. Short of a very large frame, it makes one call.
func (o *outbox) writeDirect(head, body []byte) int {
	if len(body) == 0 {
		return o.direct.write(head)
	}
	if len(head)+len(body) > flushBytes {
		written := o.direct.write(head)
		if written == len(head) {
			written += o.direct.write(body)
		}
		return written
	}
	buffer, _ := joinBuffers.Get().(*[flushBytes]byte)
	defer joinBuffers.Put(buffer)
	return o.direct.write(append(append(buffer[:0], head...), body...))
}

func (o *outbox) enqueue(part []byte) {
	if len(part) > 0 {
		o.backlog = append(o.backlog, part)
		o.queued += len(part)
		o.largest = max(o.largest, len(part))
	}
}

func (o *outbox) flush() {
	for parts := o.nextParts(0); parts != nil; {
		written, err := parts.WriteTo(o.wire)
		timedOut := errors.Is(err, os.ErrDeadlineExceeded)
		if timedOut && written == 0 {
			o.cut()
		} else if err != nil && !timedOut {
			o.abandon()
		}
		parts = o.nextParts(int(written))
	}
}

// nextParts drops the bytes that have been written, and returns those to write next.
// When there are none, the outbox goes back to writing directly.
func (o *outbox) nextParts(written int) net.Buffers {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.done {
		return nil
	}
	o.dequeue(written)
	if len(o.backlog) == 0 {
		o.backlog, o.largest, o.flushing = nil, 0, false
		_ = o.wire.SetWriteDeadline(time.Time{})
		return nil
	}
	_ = o.wire.SetWriteDeadline(time.Now().Add(o.hub.options.Patience))
	var parts net.Buffers
	for room := flushBytes; room > 0 && len(parts) < len(o.backlog); {
		part := o.backlog[len(parts)]
		parts = append(parts, part[:min(room, len(part))])
		room -= len(part)
	}
	return parts
}

func (o *outbox) dequeue(written int) {
	o.queued -= written
	whole := 0
	for ; whole < len(o.backlog) && written >= len(o.backlog[whole]); whole++ {
		written -= len(o.backlog[whole])
	}
	if o.backlog = slices.Delete(o.backlog, 0, whole); written > 0 {
		o.backlog[0] = o.backlog[0][written:]
	}
}

func (o *outbox) isBehind() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.flushing
}

// cut gives up on a reader that is too slow. It will resume from its cursor.
func (o *outbox) cut() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.cutLocked()
}

func (o *outbox) cutLocked() {
	if !o.done {
		o.hub.counts.readersCut.Add(1)
		o.abandonLocked()
	}
}

// abandon drops the backlog and wakes the connection's reader, which closes it.
// Closing here could block a sweep, because TLS says goodbye first.
func (o *outbox) abandon() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.abandonLocked()
}

func (o *outbox) abandonLocked() {
	if !o.done {
		o.sealed, o.done, o.backlog = true, true, nil
		_ = o.wire.SetWriteDeadline(longAgo)
		_ = o.wire.SetReadDeadline(longAgo)
	}
}

// close waits for the backlog to be written or abandoned, and closes the wire.
func (o *outbox) close() {
	o.writeLast(nil, longAgo)
	o.flusher.Wait()
	o.mu.Lock()
	o.done = true
	o.mu.Unlock()
	_ = o.wire.Close()
}
