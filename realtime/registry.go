package realtime

import (
	"maps"
	"slices"
)

// follow returns the named partition, starting it for its first listener.
// The caller must unfollow it.
func (h *Hub) follow(name string) *partition {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.partitions[name]
	if p == nil {
		p = newPartition(h, name)
		h.partitions[name] = p
		h.workers.Go(p.run)
		h.relink.raise()
		h.pollNow.raise()
	}
	p.listeners++
	return p
}

// unfollow stops a partition when its last listener has left.
func (h *Hub) unfollow(p *partition) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p.listeners--; p.listeners == 0 {
		delete(h.partitions, p.name)
		p.stop()
		h.relink.raise()
	}
}

// countWatchers changes what Watching reports for a key.
func (h *Hub) countWatchers(p *partition, key string, change int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p.watching[key] += change; p.watching[key] == 0 {
		delete(p.watching, key)
	}
}

// activePartition returns nil for a partition without listeners.
func (h *Hub) activePartition(name string) *partition {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.partitions[name]
}

func (h *Hub) activePartitions() []*partition {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.partitions))
}
