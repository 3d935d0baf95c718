package bench

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"hubbub/internal/client"
)

// Reconnect drops every subscriber of a Hubbub channel, posts some messages, and brings them all back
// at once with their cursors. Latency is from that moment to each missed message's arrival.
func Reconnect(ctx context.Context, progress Progress, channel Channel, subscribers int) (Deliveries, error) {
	const missed = 5
	cursors := make([]string, subscribers)
	join := func(i int) (client.Subscriber, error) { return channel.Subscribe(ctx, cursors[i]) }
	before, err := gather(ctx, progress, subscribers, 64, join, func(i int, frame []byte) {
		cursors[i] = cmp.Or(string(field(frame, "cursor")), cursors[i])
	})
	if err != nil {
		return Deliveries{}, err
	}
	before.leave()
	sent, err := Load{Count: missed, Connections: 1}.Send(ctx, progress, "publishing", channel.URL, channel.Published,
		func(i int) Request { return channel.Publish(mark(i)) })
	if err = cmp.Or(err, sent.Err()); err != nil {
		return Deliveries{}, err
	}

	var latencies histogram
	counted, start := newTally(subscribers, missed), time.Now()
	after, err := gather(ctx, progress, subscribers, subscribers, join, func(i int, frame []byte) {
		if bytes.Contains(frame, []byte(`"events":`)) { // a snapshot would have the posts too, but is no resumption
			counted.count(i, frame, func(int) { latencies.add(time.Since(start)) })
		}
	})
	if err != nil {
		return Deliveries{}, err
	}
	after.leave()
	return counted.deliveries(&latencies), nil
}
