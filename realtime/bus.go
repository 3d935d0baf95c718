package realtime

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/encoding/json"
)

// A Bus carries committed batches to the hubs of every node, on a Redis channel per partition.
type Bus struct {
	Redis redis.UniversalClient
	// Prefix keeps apart the channels of sites that share a Redis.
	Prefix string
}

// An announcement is a batch as it travels on the Bus.
type announcement struct {
	Batch

	SentMicros int64 `json:"sent"`
}

// Publish announces a batch that is already in the Log. Hubs repair a lost one from there.
func (b Bus) Publish(ctx context.Context, partition string, batch Batch) error {
	message, err := json.Marshal(announcement{Batch: batch, SentMicros: time.Now().UnixMicro()})
	if err != nil {
		return fmt.Errorf("encode a batch of %s: %w", partition, err)
	}
	return b.Redis.Publish(ctx, b.channel(partition), message).Err()
}

func (b Bus) channel(partition string) string { return b.Prefix + partition }
