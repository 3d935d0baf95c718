package realtime

import (
	"context"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// A poller watches the sockets whose peers are silent, so that those need no goroutine.
type poller struct {
	mu     sync.Mutex
	epoll  int
	parked map[int32]*connection // by descriptor; nil unless the poller is running
}

// run wakes each parked connection when it has something to read, until ctx ends.
func (p *poller) run(ctx context.Context) error {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	// As a non-blocking file it is watched by Go's own poller, and takes no thread.
	_ = unix.SetNonblock(epoll, true)
	file := os.NewFile(uintptr(epoll), "epoll")
	defer file.Close()
	ready, err := file.SyscallConn()
	if err != nil {
		return err
	}
	p.mu.Lock()
	p.epoll, p.parked = epoll, map[int32]*connection{}
	p.mu.Unlock()
	defer p.wakeAll()
	defer context.AfterFunc(ctx, func() { _ = file.SetReadDeadline(longAgo) })()

	events := make([]unix.EpollEvent, 128)
	return ready.Read(func(uintptr) bool {
		for count := len(events); count == len(events); {
			count, _ = unix.EpollWait(epoll, events, 0) // It does not wait, so no signal interrupts it.
			for _, event := range events[:max(count, 0)] {
				p.wake(event.Fd)
			}
		}
		return false
	})
}

// park reports whether the poller has taken a connection over from the calling goroutine.
func (p *poller) park(c *connection) bool {
	fd := c.out.direct.fd
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parked == nil || !c.out.direct.isOpen {
		return false
	}
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLRDHUP | unix.EPOLLONESHOT, Fd: fd}
	if unix.EpollCtl(p.epoll, unix.EPOLL_CTL_MOD, int(fd), &event) != nil && unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, int(fd), &event) != nil {
		return false
	}
	p.parked[fd] = c
	return true
}

// wake gives a parked connection a goroutine again. A parked socket is never closed, so its descriptor is
// its own. A late call may wake the descriptor's next owner, which then waits in a read.
func (p *poller) wake(fd int32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.parked[fd]; c != nil {
		delete(p.parked, fd)
		go c.serve()
	}
}

func (p *poller) wakeAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.parked {
		go c.serve()
	}
	p.parked = nil
}

func (p *poller) count() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return int64(len(p.parked))
}
