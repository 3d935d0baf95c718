package rush

import (
	"context"
	"time"
)

// MinOutage and ExtensionsPerStep are the real ones.
const (
	MinOutage         = minOutage
	ExtensionsPerStep = extensionsPerStep
)

// SetMinOutage lets a test that runs no heartbeat wait for a deadline.
func (s *Service) SetMinOutage(gap time.Duration) { s.minOutage = gap }

// Beat is one heartbeat. It reports whether holds are left to extend.
func (s *Service) Beat(ctx context.Context, id int64) (bool, error) {
	after, err := s.beat(ctx, id)
	return after.Extending, err
}
