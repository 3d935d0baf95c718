// Package fair shares what is scarce on a node between its clients. A client that is alone may
// use all of it, and gives way when others come.
package fair

import (
	"container/heap"
	"container/list"
	"sync"
)

// A Budget is a number of places or bytes. When it runs out, whoever holds the most gives some back.
// It is safe for concurrent use.
type Budget struct {
	mu      sync.Mutex
	free    int64
	clients map[string]*holder
	largest holders
}

// A Share is a part of a Budget, held until it is released or evicted.
type Share struct {
	budget *Budget
	holder *holder
	amount int64
	evict  func()
	place  *list.Element // nil once the share has ended
}

type holder struct {
	client string
	held   int64
	shares list.List // oldest first
	index  int       // in the heap
}

// NewBudget returns a budget of a size that no single share may exceed.
func NewBudget(size int64) *Budget { return &Budget{free: size, clients: map[string]*holder{}} }

// Take is for work under way. It makes room by evicting the newest shares of a client that holds more
// than this one would, and returns nil if there is none.
//
// evict must make the share's work end soon. It is called under the budget's lock, and never after Release.
func (b *Budget) Take(client string, amount int64, evict func()) *Share {
	b.mu.Lock()
	defer b.mu.Unlock()
	wanted := amount
	if own := b.clients[client]; own != nil {
		wanted += own.held
	}
	for b.free < amount {
		if b.largest[0].held <= wanted {
			return nil
		}
		b.evict(b.largest[0].shares.Back())
	}
	return b.grant(client, amount, evict)
}

// Displace is Take for waiting on a client, where the oldest wait is the least likely to end. It always
// succeeds, by evicting the oldest shares of whoever holds the most, who may be this client.
func (b *Budget) Displace(client string, amount int64, evict func()) *Share {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.free < amount {
		b.evict(b.largest[0].shares.Front())
	}
	return b.grant(client, amount, evict)
}

// Free is how much nobody holds.
func (b *Budget) Free() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.free
}

// Release gives the share back. It does nothing to a share that is nil or has ended.
func (s *Share) Release() {
	if s == nil {
		return
	}
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	if s.place != nil {
		s.budget.end(s)
	}
}

func (b *Budget) grant(client string, amount int64, evict func()) *Share {
	h := b.clients[client]
	if h == nil {
		h = &holder{client: client}
		b.clients[client] = h
		heap.Push(&b.largest, h)
	}
	s := &Share{budget: b, holder: h, amount: amount, evict: evict}
	s.place = h.shares.PushBack(s)
	h.held, b.free = h.held+amount, b.free-amount
	heap.Fix(&b.largest, h.index)
	return s
}

func (b *Budget) evict(place *list.Element) {
	s := place.Value.(*Share)
	b.end(s)
	s.evict()
}

func (b *Budget) end(s *Share) {
	h := s.holder
	h.shares.Remove(s.place)
	s.place, h.held, b.free = nil, h.held-s.amount, b.free+s.amount
	if h.shares.Len() > 0 {
		heap.Fix(&b.largest, h.index)
		return
	}
	heap.Remove(&b.largest, h.index)
	delete(b.clients, h.client)
}

// holders is a heap with the largest first.
type holders []*holder

func (hs holders) Len() int           { return len(hs) }
func (hs holders) Less(i, j int) bool { return hs[i].held > hs[j].held }

func (hs holders) Swap(i, j int) {
	hs[i], hs[j] = hs[j], hs[i]
	hs[i].index, hs[j].index = i, j
}

func (hs *holders) Push(h any) {
	h.(*holder).index = len(*hs)
	*hs = append(*hs, h.(*holder))
}

func (hs *holders) Pop() any {
	last := len(*hs) - 1
	h := (*hs)[last]
	(*hs)[last], *hs = nil, (*hs)[:last]
	return h
}
