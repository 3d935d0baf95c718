package realtime

// CanPark reports whether Run has started the poller.
func (h *Hub) CanPark() bool {
	h.idle.mu.Lock()
	defer h.idle.mu.Unlock()
	return h.idle.parked != nil
}
