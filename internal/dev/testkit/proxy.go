package testkit

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// A Proxy stands between a client and a server of the test's own, and fails as networks do.
type Proxy struct {
	Addr string
	Port int

	mu     sync.Mutex
	target string
	links  map[*link]struct{}
	marker []byte
	onLoss func()
	// losesRequest says that the marked request itself is lost, and not its reply.
	losesRequest bool
	// cuts is replaced, never changed.
	cuts []*cut
}

type cut struct {
	parts  func(greeting string) bool
	healed chan struct{}
	met    atomic.Bool
}

// A link's greeting is this many of the client's first bytes.
const greetingLength = 256

type link struct {
	client, server   net.Conn
	silent, listener atomic.Bool
	onReply          atomic.Pointer[func()]
	greeting         atomic.Pointer[string]
}

// NewProxy forwards connections to a loopback address until the test ends.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	p := &Proxy{Addr: listener.Addr().String(), Port: listener.Addr().(*net.TCPAddr).Port, target: target, links: map[*link]struct{}{}}
	var accepting, copying sync.WaitGroup
	accepting.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			copying.Go(func() { p.serve(client) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		p.each(func(l *link) { l.close() })
	})
	return p
}

// LoseReplyTo lets the next request that contains marker through, then calls meanwhile
// and cuts the connection in place of the reply.
func (p *Proxy) LoseReplyTo(marker string, meanwhile func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.marker, p.onLoss, p.losesRequest = []byte(marker), meanwhile, false
}

// LoseRequest calls meanwhile, and cuts the connection, in place of the next request that contains marker.
func (p *Proxy) LoseRequest(marker string, meanwhile func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.marker, p.onLoss, p.losesRequest = []byte(marker), meanwhile, true
}

// Redirect sends new connections elsewhere, as a changed DNS record does. Open ones stay where they are.
func (p *Proxy) Redirect(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = target
}

// Silence makes every open link carry nothing, as when the server's machine has gone.
func (p *Proxy) Silence() { p.each(func(l *link) { l.silent.Store(true) }) }

// Cut splits the network for the links, open or new, that it picks by their greeting, in which a client names itself.
// As in TCP, what was sent meanwhile arrives after heal, which reports whether there was any.
func (p *Proxy) Cut(parts func(greeting string) bool) (heal func() (heldBack bool)) {
	c := &cut{parts: parts, healed: make(chan struct{})}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cuts = append(slices.Clip(p.cuts), c)
	return sync.OnceValue(func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.cuts = slices.DeleteFunc(slices.Clone(p.cuts), func(other *cut) bool { return other == c })
		close(c.healed)
		return c.met.Load()
	})
}

func (p *Proxy) awaitHealing(l *link) {
	p.mu.Lock()
	cuts := p.cuts
	p.mu.Unlock()
	for _, c := range cuts {
		if greeting := l.greeting.Load(); greeting != nil && c.parts(*greeting) {
			c.met.Store(true)
			<-c.healed
		}
	}
}

// SilenceSubscribers makes the open Redis pub/sub links carry nothing, without closing them.
// It returns how many there were.
func (p *Proxy) SilenceSubscribers() (count int) {
	p.each(func(l *link) {
		if l.listener.Load() {
			l.silent.Store(true)
			count++
		}
	})
	return count
}

func (p *Proxy) each(visit func(*link)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		visit(l)
	}
}

func (p *Proxy) serve(client net.Conn) {
	p.mu.Lock()
	target := p.target
	p.mu.Unlock()
	server, err := net.Dial("tcp", target)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.mu.Lock()
	p.links[l] = struct{}{}
	p.mu.Unlock()

	go p.copy(l, client, server, func(request []byte) bool {
		if l.greeting.Load() == nil {
			l.greeting.Store(new(string(request[:min(len(request), greetingLength)])))
		}
		meanwhile := p.inspect(l, request)
		if meanwhile != nil {
			meanwhile()
		}
		return meanwhile == nil
	})
	p.copy(l, server, client, func([]byte) bool {
		meanwhile := l.onReply.Load()
		if meanwhile != nil {
			(*meanwhile)()
		}
		return meanwhile == nil
	})

	p.mu.Lock()
	delete(p.links, l)
	p.mu.Unlock()
}

// inspect returns what to call in place of a request that is to be lost.
func (p *Proxy) inspect(l *link, request []byte) func() {
	if bytes.Contains(request, []byte("\r\nsubscribe\r\n")) {
		l.listener.Store(true)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.marker == nil || !bytes.Contains(request, p.marker) {
		return nil
	}
	meanwhile := p.onLoss
	if p.marker = nil; p.losesRequest {
		return meanwhile
	}
	l.onReply.Store(&meanwhile)
	return nil
}

func (p *Proxy) copy(l *link, from, to net.Conn, pass func([]byte) bool) {
	defer l.close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		passes := err == nil && pass(buffer[:n])
		if p.awaitHealing(l); !passes {
			return
		}
		if l.silent.Load() {
			continue
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}
