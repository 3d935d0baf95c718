package realtime

import (
	"context"
	"time"
)

// keepPolling tells each partition where its log ends. That gives a new partition its position,
// and shows the others what pub/sub lost without a trace.
func (h *Hub) keepPolling() {
	for {
		pause := h.options.PollEvery
		if err := h.poll(); err != nil {
			h.warn(h.ctx, "read the heads of the log", err)
			pause = min(pause, retryAfter)
		}
		select {
		case <-h.ctx.Done():
			return
		case <-h.pollNow:
		case <-time.After(pause):
		}
	}
}

func (h *Hub) poll() error {
	partitions := h.activePartitions()
	if len(partitions) == 0 {
		return nil
	}
	names := make([]string, len(partitions))
	for i, p := range partitions {
		names[i] = p.name
	}
	ctx, cancel := context.WithTimeout(h.ctx, callTimeout)
	defer cancel()
	heads, err := h.log.Heads(ctx, names)
	if err != nil {
		return err
	}
	for _, p := range partitions {
		head := heads[p.name]
		p.post(func() { p.compare(head) })
	}
	return nil
}
